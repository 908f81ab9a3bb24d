package app

import (
	"time"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/history"
	"sayso/internal/places"
	"sayso/internal/surface"
)

const (
	historyPage = 100
	chartDays   = 14
)

// historyView is the window that shows what was decided.
type historyView struct {
	*frame
	filters *filters
	records *records
	habits  *habits
	// showHabits turns from the decisions to "Fewer prompts".
	showHabits bool
	// recorded is the snapshot's count when the history was last read.
	recorded uint64

	// reading is set while the disk is read, and again if that is out of date already.
	reading, again bool
	found          finding
	// message is the result of an export, or the question before clearing.
	message kit.Part
}

// finding is one reading of the history.
type finding struct {
	read             bool
	filter           history.Filter
	days             []history.Day
	agents, projects []string
	habits           []history.Habit
	err              error
}

func newHistory(u *ui) *historyView {
	h := &historyView{recorded: u.state.Recorded}
	h.frame = u.newFrame(surface.HistoryWindow, "Sayso History", fyne.NewSize(820, 620), h.build)
	h.filters, h.records, h.habits = newFilters(h.reload), newRecords(h), &habits{frame: h.frame, scroll: kit.NewScroll()}
	h.OnKey = h.records.key
	h.OnShortcut = func(key fyne.KeyName) bool {
		if key == fyne.KeyF {
			h.Canvas().Focus(h.filters.search)
		}
		return key == fyne.KeyF
	}
	h.fitTo(fyne.NewSize(940, 680))
	h.reload()
	return h
}

func (h *historyView) update() {
	if h.recorded != h.state.Recorded {
		h.recorded = h.state.Recorded
		h.reload()
	}
	h.redrawIfChanged()
}

func (h *historyView) redrawIfChanged() {
	f := &h.found
	if h.changed(h.state.Settings.Grants, h.state.Problems, f.read, f.filter, f.days, f.habits, f.err, len(h.records.rows) == 0, h.records.selected) {
		h.redraw()
	}
}

// reload reads the history again. One reading runs at a time, however fast the user types.
func (h *historyView) reload() {
	if h.again = h.reading; h.reading || h.closed() {
		return
	}
	h.reading = true
	found, limit := finding{read: true, filter: h.filters.filter()}, historyPage
	if found.filter == h.found.filter {
		limit = max(limit, len(h.records.rows))
	}
	h.background(func() func() {
		var rows []history.Record
		found.err = withReader(func(r *history.Reader) (err error) {
			rows, err = found.fill(r, limit)
			return err
		})
		return func() {
			fresh := found.filter != h.found.filter
			h.reading, h.found = false, found
			h.filters.offer(found.agents, found.projects)
			h.records.replace(rows, len(rows) == limit, fresh)
			h.redrawIfChanged()
			if h.again {
				h.reload()
			}
		}
	})
}

func (f *finding) fill(r *history.Reader, limit int) (rows []history.Record, err error) {
	if f.days, err = r.Days(f.filter, chartDays); err != nil {
		return nil, err
	}
	if f.agents, err = r.Agents(); err != nil {
		return nil, err
	}
	if f.projects, err = r.Projects(); err != nil {
		return nil, err
	}
	if f.habits, err = r.Habits(); err != nil {
		return nil, err
	}
	return r.Page(f.filter, 0, limit)
}

func withReader(read func(*history.Reader) error) error {
	r, err := history.OpenReader(places.History())
	if err != nil {
		return err
	}
	defer r.Close()
	return read(r)
}

func (h *historyView) build() kit.Part {
	offers := h.habits.open(h.found.habits)
	fewer := "Fewer prompts"
	if len(offers) > 0 {
		fewer += " · " + count(len(offers), "idea")
	}
	tabs := kit.Segments([]kit.Option[bool]{{Value: false, Label: "Decisions"}, {Value: true, Label: fewer}}, h.showHabits, func(show bool) {
		h.showHabits = show
		h.redraw()
	})
	top := kit.Row(10, kit.Title("History").Sized(22), kit.Row(0).Width(6), tabs, kit.Spacer(),
		kit.Button("Export…", kit.Plain, h.export), kit.Button("Clear…", kit.Plain, h.askToClear))
	content := kit.Column(12, top, h.problems(), h.message).Pad(24, 18)
	if err := h.found.err; err != nil {
		content.Add(alarming().banner("The history cannot be read", sentence(err), kit.Button("Try again", kit.Plain, h.reload)))
	}
	if h.showHabits {
		return content.Add(kit.Grow(h.habits.build(offers)))
	}
	return content.Add(kit.If(len(h.state.Problems) == 0, chart(h.found.days)), h.filters.build(), kit.Grow(h.records.build()), h.records.details())
}

func (h *historyView) say(message kit.Part) {
	h.message = message
	h.redraw()
}

func (h *historyView) dismissal(label string) kit.Part {
	return kit.Button(label, kit.Plain, func() { h.say(nil) })
}

func (h *historyView) askToClear() {
	h.say(alarming().banner("Delete the whole history?", "This cannot be undone. Your settings and grants stay.",
		h.dismissal("Keep it"),
		kit.Button("Delete history", kit.Dangerous, func() {
			h.send(surface.ClearHistory{})
			h.say(nil)
		})))
}

// when is a time as short as it can be said.
func when(t, now time.Time) string {
	t, now = t.Local(), now.Local()
	if t.Year() == now.Year() && t.YearDay() == now.YearDay() {
		return t.Format("15:04")
	}
	return t.Format("2 Jan 15:04")
}
