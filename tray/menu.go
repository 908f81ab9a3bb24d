package tray

import (
	"slices"
	"time"

	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

const (
	// lineLength and lineWidth bound a line of the menu, in characters and on screen.
	lineLength = 56
	lineWidth  = 44 * brief.Em
	// exactRoom is the longest command that can be approved from the menu.
	exactRoom    = 3 * lineLength
	problemSlots = 5
)

// entry is a line of the menu.
type entry struct {
	label             string
	separator         bool
	checkbox, checked bool
	intent            surface.Intent
	// children is a submenu whose shape never changes. A submenu holds no separator,
	// which systray cannot remove, and no submenu, which Xfce may leave empty.
	children []entry
	// replaceable is a submenu that is made anew when any of it changes. A click in a
	// stale copy then finds no item, and does nothing.
	replaceable []entry
}

func (e *entry) hidden() bool { return e.label == "" }

// active reports whether the entry does anything. If not, it is greyed out.
func (e *entry) active() bool { return e.intent != nil || e.children != nil || e.replaceable != nil }

// emptySlots are hidden entries that can later get a submenu. Plasma draws one
// only for an item that had a child from the start.
func emptySlots(count int) []entry {
	return slices.Repeat([]entry{{replaceable: []entry{{}}}}, count)
}

// menu always has the same shape, because systray can add items only at the end.
func menu(s *surface.Snapshot, slots *requestSlots) []entry {
	line := entry{separator: true}
	settings := &s.Settings
	master := check("Enable auto-approve", settings.Enabled, prefs.SetMaster{On: !settings.Enabled})
	return slices.Concat(
		[]entry{{label: heading(s).String()}, {label: rulesNote(s).String()}},
		problems(s.Problems),
		requests(s.Waiting, slots),
		[]entry{line, master, line},
		favourites(settings),
		[]entry{
			{label: "All actions", children: switches(settings)},
			check("Toggle all", settings.AllOn(), prefs.SetAll{On: !settings.AllOn()}),
			{label: "Presets", children: presets(s)},
			line,
			opens("Settings", surface.SettingsWindow),
			opens("Activity", surface.ActivityWindow),
			line,
			quit(s),
		},
	)
}

func opens(label string, window surface.Window) entry {
	return entry{label: label, intent: surface.Open{Window: window}}
}

func problems(list []surface.Problem) []entry {
	entries := emptySlots(problemSlots)
	for i, problem := range list[:min(len(list), problemSlots)] {
		lines := wrap(words.Short(problem.Text, 6*lineLength))
		lines = append(lines, remedy(problem.Kind))
		if problem.Kind != surface.SettingsBroken {
			lines = append(lines, entry{label: "Dismiss", intent: surface.Dismiss{Kind: problem.Kind}})
		}
		entries[i] = entry{label: "⚠ " + brief.Problem(problem.Kind), replaceable: lines}
	}
	return entries
}

func remedy(kind surface.ProblemKind) entry {
	if kind.InSystemSettings() {
		return entry{label: "Open system settings", intent: surface.OpenSystemSettings{Kind: kind}}
	}
	return opens("Open Settings", surface.SettingsWindow)
}

func requests(waiting []surface.Request, slots *requestSlots) []entry {
	entries := emptySlots(len(slots.ids))
	listed := slots.listed(waiting)
	for _, r := range listed {
		entries[slices.Index(slots.ids[:], r.ID)] = request(r)
	}
	var more entry
	if count := len(waiting) - len(listed); count > 0 {
		label := words.Say("%s more waiting…", words.Number(count))
		more = entry{label: label.String(), intent: brief.Card(0)}
	}
	return append(entries, more)
}

func request(r surface.Request) entry {
	b := brief.Of(r, brief.Room{Bytes: exactRoom})
	lines := wrap(b.Exact)
	for i := range lines {
		// Grey would be too faint for the very thing to be approved.
		lines[i].intent = brief.Card(r.ID)
	}
	lines = append(lines, entry{label: b.Who})
	opensCard := false
	for _, choice := range b.Choices {
		lines = append(lines, entry{label: choice.Label, intent: choice.Intent})
		_, opens := choice.Intent.(surface.Open)
		opensCard = opensCard || opens
	}
	if !opensCard {
		lines = append(lines, entry{label: "Details", intent: brief.Card(r.ID)})
	}
	return entry{label: words.Short(b.What, lineLength), replaceable: lines}
}

// wrap breaks a text into entries.
func wrap(text string) []entry {
	var entries []entry
	for rest := []rune(text); len(rest) > 0; {
		end := lineEnd(rest)
		entries = append(entries, entry{label: string(rest[:end])})
		rest = rest[end:]
	}
	return entries
}

// lineEnd is where the first line ends: after a space, if there is one in its second half.
func lineEnd(text []rune) int {
	end := min(len(text), lineLength)
	for brief.Width(string(text[:end])) > lineWidth {
		end--
	}
	if end == len(text) {
		return end
	}
	for i := end; i > end/2; i-- {
		if text[i-1] == ' ' {
			return i
		}
	}
	return end
}

func check(label string, checked bool, change prefs.Change) entry {
	return entry{label: label, checkbox: true, checked: checked, intent: surface.Change{Change: change}}
}

func toggle(settings *prefs.Settings, id prefs.ID) entry {
	on := settings.On(id)
	return check(id.Switch().Label, on, prefs.SetSwitch{ID: id, On: !on})
}

func favourites(settings *prefs.Settings) []entry {
	entries := slices.Repeat([]entry{{checkbox: true}}, len(prefs.Switches))
	for i, id := range settings.Favourites[:min(len(settings.Favourites), len(entries))] {
		entries[i] = toggle(settings, id)
	}
	return entries
}

func switches(settings *prefs.Settings) []entry {
	var entries []entry
	for _, sw := range prefs.Switches {
		e := toggle(settings, sw.ID)
		if sw.Parent != "" {
			e.label = "     " + e.label
		}
		entries = append(entries, e)
	}
	return entries
}

func presets(s *surface.Snapshot) []entry {
	var entries []entry
	current := s.Settings.Preset()
	for _, p := range prefs.Presets {
		entries = append(entries, check(p.Name, p.ID == current, prefs.UsePreset{ID: p.ID}))
	}
	var end entry
	if s.Hold.Preset != "" {
		label := words.Say("End %s now", words.Own(s.Hold.Preset.Preset().Name))
		end = entry{label: label.String(), intent: surface.HoldPreset{}}
	}
	return slices.Concat(
		entries,
		[]entry{{label: "For a while"}, end},
		timed("%s for 15 minutes", 15*time.Minute),
		timed("%s for an hour", time.Hour),
	)
}

func timed(label words.Template, length time.Duration) []entry {
	var entries []entry
	for _, p := range prefs.Presets {
		entries = append(entries, entry{
			label:  words.Say(label, words.Own(p.Name)).String(),
			intent: surface.HoldPreset{Preset: p.ID, For: length},
		})
	}
	return entries
}

// quit asks first, unless there can be no window to ask in.
func quit(s *surface.Snapshot) entry {
	if windowFailed(s) {
		return entry{label: "Quit", intent: surface.Quit{}}
	}
	return opens("Quit", surface.QuitWindow)
}

func windowFailed(s *surface.Snapshot) bool {
	return slices.ContainsFunc(s.Problems, func(p surface.Problem) bool { return p.Kind == surface.WindowFailed })
}
