package app

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/history"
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
