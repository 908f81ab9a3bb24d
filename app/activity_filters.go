package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/widget"

	"sayso/app/kit"
	"sayso/internal/agents/known"
	"sayso/internal/history"
	"sayso/internal/words"
)

// filters is the search field and the three menus above the decisions.
type filters struct {
	search                  *kit.Field
	agent, project, outcome *menu
}

// menu picks one of some values, or all of them.
type menu struct {
	*widget.Select
	all    string
	label  func(value string) string
	values []string
	chosen string
}

// maxMenu is as many entries as a menu can draw at once without a pause.
const maxMenu = 100

func newFilters(changed func()) *filters {
	f := &filters{
		search:  kit.NewField("Search"),
		agent:   newMenu("All agents", known.Title, changed),
		project: newMenu("All projects", projectName, changed),
		outcome: newMenu("All outcomes", outcomeLabel, changed),
	}
	f.search.OnChanged = func(string) { changed() }
	var outcomes []string
	for _, outcome := range history.Outcomes {
		outcomes = append(outcomes, string(outcome))
	}
	f.outcome.offer(outcomes)
	return f
}

func outcomeLabel(value string) string { return history.Outcome(value).Label() }

func newMenu(all string, label func(string) string, changed func()) *menu {
	m := &menu{Select: widget.NewSelect([]string{all}, nil), all: all, label: label, values: []string{""}}
	m.Selected = all
	m.OnChanged = func(string) {
		m.chosen = m.values[max(0, m.SelectedIndex())]
		changed()
	}
	return m
}

// offer sets the values. The chosen one stays, so the menu never hides a filter.
func (m *menu) offer(values []string) {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	values = append([]string{""}, values[:min(len(values), maxMenu)]...)
	if !slices.Contains(values, m.chosen) {
		values = append(values, m.chosen)
	}
	if slices.Equal(values, m.values) {
		return
	}
	labels := []string{m.all}
	for _, value := range values[1:] {
		// Fyne tells entries apart by their labels, and two projects can share a name.
		label := words.Short(m.label(value), nameRoom)
		if slices.Contains(labels, label) {
			label = fmt.Sprintf("%s (%d)", words.Short(shortPath(value), 2*nameRoom), len(labels))
		}
		labels = append(labels, label)
	}
	m.values = values
	m.Selected = labels[slices.Index(values, m.chosen)]
	m.SetOptions(labels)
}

func (f *filters) offer(agents, projects []string) {
	f.agent.offer(agents)
	f.project.offer(projects)
}

func (f *filters) filter() history.Filter {
	return history.Filter{
		Search:  f.search.Text,
		Agent:   f.agent.chosen,
		Project: f.project.chosen,
		Outcome: history.Outcome(f.outcome.chosen),
	}
}

func (f *filters) menus() []*menu { return []*menu{f.agent, f.project, f.outcome} }

// repaint makes the menus anew, since refreshing one leaves its arrow in the old colour.
func (f *filters) repaint() {
	f.search.Refresh()
	for _, m := range f.menus() {
		selected := m.Selected
		m.Select = widget.NewSelect(m.Options, m.OnChanged)
		m.Selected = selected
	}
}

func (f *filters) build() kit.Part {
	row := kit.Row(8, kit.Grow(f.search))
	for _, m := range f.menus() {
		row.Add(kit.Column(0, m.Select).Width(140).Fill(kit.Panel).Border(kit.Outline).Pad(1, 1).Round(8))
	}
	return row
}
