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

	// lowScreen is set if the screen has no room for the chart.
	lowScreen bool

	// loading is set while the disk is read, and outdated if it must be read again then.
	loading, outdated bool
	found             reading
	// message is the result of an export, or the question before clearing.
	message kit.Part
}

// reading is what one look at the history found.
type reading struct {
	done             bool
	filter           history.Filter
	days             []history.Day
	agents, projects []string
	habits           []history.Habit
	err              error
}

func newHistory(u *ui) *historyView {
	h := &historyView{recorded: u.state.Recorded}
	h.frame = u.newFrame(surface.ActivityWindow, "Sayso Activity", fyne.NewSize(820, 500), h.build)
	h.filters = newFilters(h.reload)
	h.records = newRecords(h)
	h.habits = &habits{frame: h.frame, scroll: kit.NewScroll()}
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

// Show keeps room for the chart, or drops it if the screen turns out to be too low.
func (h *historyView) Show() {
	h.frame.Show()
	withChart := fyne.NewSize(820, 620)
	h.lowScreen = h.withinScreen(withChart).Height < withChart.Height
	if !h.lowScreen {
		h.SetLeast(withChart)
	}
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
	empty := len(h.records.rows) == 0
	if h.changed(h.state.Settings, h.state.Problems, *f, empty, h.records.selected) {
		h.redraw()
	}
}

// reload reads the history again. One reading runs at a time, however fast the user types.
func (h *historyView) reload() {
	if h.loading {
		h.outdated = true
		return
	}
	h.loading = true
	h.outdated = false
	found := reading{done: true, filter: h.filters.filter()}
	limit := historyPage
	if found.filter == h.found.filter {
		limit = max(limit, len(h.records.rows))
	}
	h.background(func() func() {
		var rows []history.Record
		found.err = withReader(func(r *history.Reader) (err error) {
			rows, err = found.fill(r, limit)
			return err
		})
		return func() { h.loaded(found, rows, len(rows) == limit) }
	})
}

func (h *historyView) loaded(found reading, rows []history.Record, more bool) {
	newFilter := found.filter != h.found.filter
	h.loading = false
	h.found = found
	h.filters.offer(found.agents, found.projects)
	h.records.replace(rows, more, newFilter)
	h.redrawIfChanged()
	if h.outdated {
		h.reload()
	}
}

func (f *reading) fill(r *history.Reader, limit int) (rows []history.Record, err error) {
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
	offered := h.habits.worthOffering(h.found.habits)
	content := kit.Column(12, h.header(len(offered)), h.problems(), h.message).Pad(24, 18)
	if err := h.found.err; err != nil {
		again := kit.Button("reload", "Try again", kit.Plain, h.reload)
		content.Add(alarming().banner("The history cannot be read", sentence(err), again))
	}
	if h.showHabits {
		return content.Add(kit.Grow(h.habits.build(offered)))
	}
	if len(h.state.Problems) == 0 && !h.lowScreen {
		content.Add(chart(h.found.days))
	}
	return content.Add(h.filters.build(), kit.Grow(h.records.build()), h.records.details())
}

func (h *historyView) header(ideas int) kit.Part {
	fewer := "Fewer prompts"
	if ideas > 0 {
		fewer = count(ideas, "Fewer prompts · 1 idea", "Fewer prompts · %s ideas")
	}
	options := []kit.Option[bool]{{Value: false, Label: "Decisions"}, {Value: true, Label: fewer}}
	tabs := kit.Segments("tab", options, h.showHabits, func(show bool) {
		h.showHabits = show
		h.redraw()
	})
	return kit.Row(10, kit.Title("Activity").Sized(22), kit.Row(0).Width(6), tabs, kit.Spacer(),
		kit.Button("export", "Export…", kit.Plain, h.export),
		kit.Button("clear", "Clear…", kit.Plain, h.askToClear))
}

func (h *historyView) showMessage(message kit.Part) {
	h.message = message
	h.redraw()
}

func (h *historyView) dismissal(label string) kit.Part {
	return kit.Button("dismiss", label, kit.Plain, func() { h.showMessage(nil) })
}

func (h *historyView) askToClear() {
	confirm := kit.Button("delete", "Delete history", kit.Dangerous, func() {
		h.send(surface.ClearHistory{})
		h.showMessage(nil)
	})
	const text = "This cannot be undone. Your settings and grants stay."
	h.showMessage(alarming().banner("Delete the whole history?", text, h.dismissal("Keep it"), confirm))
}

// when is a time as short as it can be said.
func when(t, now time.Time) string {
	t, now = t.Local(), now.Local()
	if t.Year() == now.Year() && t.YearDay() == now.YearDay() {
		return t.Format("15:04")
	}
	return t.Format("2 Jan 15:04")
}
