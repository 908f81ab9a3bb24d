package app

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/agents/known"
	"sayso/internal/history"
	"sayso/internal/words"
)

const recordHeight = 54

// records is the list of decisions. It reads another page when its end is reached.
type records struct {
	view *historyView
	list *kit.List
	rows []history.Record
	// more is set if there may be older rows, and fetching while they are read.
	more, fetching bool
	// selected has no ID if no row is.
	selected history.Record
}

func newRecords(h *historyView) *records {
	r := &records{view: h}
	r.list = kit.NewList(recordHeight, r.row)
	r.list.OnEnd = r.fetch
	return r
}

func (r *records) indexOf(id int64) int {
	return slices.IndexFunc(r.rows, func(record history.Record) bool { return record.ID == id })
}

// replace takes a new reading. Under the same filter, the rows in sight stay where they are.
func (r *records) replace(rows []history.Record, more, newFilter bool) {
	before := r.rows
	r.rows = rows
	r.more = more
	if i := r.indexOf(r.selected.ID); i >= 0 {
		r.selected = rows[i]
	} else {
		r.selected = history.Record{}
	}
	if reflect.DeepEqual(rows, before) {
		return
	}
	r.list.Reset(len(rows))
	switch offset := r.list.Offset(); {
	case newFilter:
		r.list.ScrollTo(0)
	case offset > 0 && len(before) > 0:
		r.list.ScrollTo(offset + recordHeight*float32(max(0, r.indexOf(before[0].ID))))
	}
}

func (r *records) fetch() {
	if !r.more || r.fetching {
		return
	}
	r.fetching = true
	h := r.view
	filter := h.found.filter
	last := r.rows[len(r.rows)-1].ID
	h.background(func() func() {
		var older []history.Record
		err := withReader(func(reader *history.Reader) (err error) {
			older, err = reader.Page(filter, last, historyPage)
			return err
		})
		return func() {
			r.fetching = false
			if filter == h.found.filter && r.indexOf(last) == len(r.rows)-1 && len(r.rows) > 0 {
				r.rows = append(r.rows, older...)
				r.more = len(older) == historyPage
				h.found.err = err
			}
			r.list.Reset(len(r.rows))
			h.redrawIfChanged()
		}
	})
}

func (r *records) choose(record history.Record) {
	r.selected = record
	r.view.redrawIfChanged()
	r.list.Reset(len(r.rows))
	if i := r.indexOf(record.ID); i >= 0 {
		r.list.Reveal(i)
	}
}

func (r *records) key(key fyne.KeyName) bool {
	switch i := r.indexOf(r.selected.ID); {
	case r.view.showHabits || len(r.rows) == 0:
		return false
	case key == fyne.KeyDown:
		r.choose(r.rows[min(i+1, len(r.rows)-1)])
	case key == fyne.KeyUp:
		r.choose(r.rows[max(i-1, 0)])
	case key == fyne.KeyEscape:
		r.closeDetails()
	default:
		return false
	}
	return true
}

func (r *records) build() kit.Part {
	var empty string
	switch found := &r.view.found; {
	case len(r.rows) > 0:
		return kit.Grow(r.list).Pad(1, 4).Fill(kit.Panel).Border(kit.Line).Round(10)
	case !found.done || found.err != nil:
	case found.filter != history.Filter{}:
		empty = "Nothing matches. Try fewer words, or another filter."
	default:
		empty = "Nothing yet. Every action that an agent asks about is listed here, " +
			"with who decided and why."
	}
	return kit.Row(0, kit.Grow(kit.Note(empty).Centre())).Pad(24, 12).Border(kit.Line).Round(10)
}

func outcomeMood(outcome history.Outcome) mood {
	switch outcome {
	case history.AutoApproved:
		return pleased()
	case history.Approved, history.Answered:
		return informing()
	case history.Rejected, history.Denied:
		return alarming()
	case history.Waiting:
		return cautioning()
	default:
		return quiet()
	}
}

func recordAgent(record history.Record) string {
	return words.Short(known.Title(record.Agent), nameRoom)
}

func (r *records) row(i int) kit.Part {
	record := r.rows[i]
	content := r.columns(record).Pad(10, 0).Round(7)
	onTap := func() { r.choose(record) }
	if record.ID == r.selected.ID {
		content.Fill(kit.Well)
		onTap = r.closeDetails
	}
	tile := kit.Grow(kit.NewTile(content, onTap))
	return kit.Column(0, tile, kit.If(i < len(r.rows)-1, kit.Rule())).Pad(4, 0)
}

func (r *records) columns(record history.Record) *kit.Box {
	subject := kit.Note(words.Short(record.Subject, 200)).Mono().Sized(12).Lines(1)
	what := kit.Column(1,
		kit.Body(words.Short(record.Summary, 200)).Lines(1),
		kit.If(record.Subject != "", subject))
	who := kit.Column(1,
		kit.Note(dotted(recordAgent(record), projectName(record.Project))).Tone(kit.Ink).Lines(1),
		kit.Note(when(record.Time, r.view.now())).Sized(12).Lines(1))
	by := kit.Row(0, kit.Note(words.Short(record.By, 80)).Sized(12).Lines(1)).Pad(8, 0)
	how := kit.Column(1,
		outcomeMood(record.Outcome).pill(record.Outcome.Label()),
		kit.If(record.By != "", by))
	icon := kit.Icon(kindIcon(record.Kind), kit.Muted, 18)
	return kit.Row(12, icon, kit.Grow(what), who.Width(170), how.Leading().Width(165))
}

func (r *records) closeDetails() { r.choose(history.Record{}) }

// details is all of the selected record, or nothing.
func (r *records) details() kit.Part {
	record := r.selected
	if record.ID == 0 {
		return nil
	}
	copyButton := kit.IconButton("copy", theme.ContentCopyIcon(), kit.Muted, func() {
		r.view.app.Clipboard().SetContent(words.Safe(record.Subject))
	})
	top := kit.Row(4,
		kit.Grow(kit.Body(record.Summary).Bold().Lines(2)),
		kit.If(record.Subject != "", copyButton),
		kit.IconButton("close-details", theme.CancelIcon(), kit.Muted, r.closeDetails))
	decided := record.Outcome.Label()
	if record.By != "" {
		decided = say("%s: %s", words.Own(decided), words.Name(record.By))
	}
	date := record.Time.Local().Format("2 January 2006, 15:04:05")
	about := dotted(decided, recordAgent(record), shortPath(record.Project), date)
	details := kit.Column(6, top,
		kit.If(record.Subject != "", kit.NewCode(record.Subject).Lines(4)),
		kit.Body(record.Reason).Sized(13).Lines(3),
		kit.Note(about).Sized(12).Lines(2))
	return details.Pad(14, 10).Fill(kit.Well).Round(10)
}
