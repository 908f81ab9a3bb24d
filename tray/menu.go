package tray

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

const (
	// width is the longest line of the menu, in characters.
	width = 56
	// exactRoom is the longest command that can be approved from the menu.
	exactRoom    = 3 * width
	problemSeats = 5
)

// entry is a line of the menu. One with no label is hidden, and one with nothing
// to do is greyed out.
type entry struct {
	label             string
	separator         bool
	checkbox, checked bool
	intent            surface.Intent
	// children is a submenu whose shape never changes. A submenu holds no separator,
	// which systray cannot remove, and no submenu, which Xfce may leave empty.
	children []entry
	// fresh is a submenu that is made anew when any of it changes. A click in a
	// stale copy then finds no item, and does nothing.
	fresh []entry
}

// menu always has the same shape, because systray can add items only at the end.
func menu(s *surface.Snapshot, seated *seats) []entry {
	line := entry{separator: true}
	settings := &s.Settings
	return slices.Concat(
		[]entry{{label: heading(s)}},
		problems(s.Problems),
		requests(s.Waiting, seated),
		[]entry{line, check("Enable auto-approve", settings.Enabled, prefs.SetMaster{On: !settings.Enabled}), line},
		favourites(settings),
		[]entry{
			{label: "All actions", children: switches(settings)},
			check("Toggle all", settings.AllOn(), prefs.SetAll{On: !settings.AllOn()}),
			{label: "Presets", children: presets(s)},
			line,
			{label: "Settings", intent: surface.Open{Window: surface.SettingsWindow}},
			{label: "History", intent: surface.Open{Window: surface.HistoryWindow}},
			line,
			quit(s),
		},
	)
}

func heading(s *surface.Snapshot) string {
	text := "Auto-approve: " + shorten(s.Settings.Summary(), width-len("Auto-approve: "))
	if s.Hold.Preset != "" && s.Settings.Enabled {
		text += " (until " + s.Hold.Until.Format("15:04") + ")"
	}
	return text
}

// shorten keeps as many of a summary's names as fit, and counts the rest.
func shorten(summary string, room int) string {
	names := strings.Split(summary, ", ")
	for keep := len(names) - 1; keep > 0 && len(summary) > room; keep-- {
		summary = fmt.Sprintf("%s +%d", strings.Join(names[:keep], ", "), len(names)-keep)
	}
	return summary
}

func problems(list []surface.Problem) []entry {
	entries := make([]entry, problemSeats)
	for i, problem := range list[:min(len(list), problemSeats)] {
		lines := text(words.Short(problem.Text, 6*width))
		lines = append(lines, entry{label: "Open Settings", intent: surface.Open{Window: surface.SettingsWindow}})
		if problem.Kind != surface.SettingsBroken {
			lines = append(lines, entry{label: "Dismiss", intent: surface.Dismiss{Kind: problem.Kind}})
		}
		entries[i] = entry{label: "⚠ " + brief.Problem(problem.Kind), fresh: lines}
	}
	return entries
}

func requests(waiting []surface.Request, seated *seats) []entry {
	entries := make([]entry, len(seated.ids)+1)
	for _, r := range listed(waiting) {
		entries[slices.Index(seated.ids[:], r.ID)] = request(r)
	}
	if more := len(waiting) - maxListed; more > 0 {
		entries[len(seated.ids)] = entry{label: fmt.Sprintf("%d more waiting…", more), intent: brief.Card(0)}
	}
	return entries
}

func request(r surface.Request) entry {
	b := brief.Of(r, exactRoom)
	lines := text(b.Exact)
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
	return entry{label: words.Short(b.What, width), fresh: lines}
}

// text breaks a line of prose into entries, at spaces where it can.
func text(line string) []entry {
	var entries []entry
	for rest := []rune(line); len(rest) > 0; {
		end := min(len(rest), width)
		for i := end; end < len(rest) && i > width/2; i-- {
			if rest[i-1] == ' ' {
				end = i
				break
			}
		}
		entries = append(entries, entry{label: string(rest[:end])})
		rest = rest[end:]
	}
	return entries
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
	end := entry{}
	if s.Hold.Preset != "" {
		end = entry{label: "End " + s.Hold.Preset.Preset().Name + " now", intent: surface.HoldPreset{}}
	}
	return slices.Concat(entries, []entry{{label: "For a while"}, end}, timed("15 minutes", 15*time.Minute), timed("an hour", time.Hour))
}

func timed(words string, length time.Duration) []entry {
	var entries []entry
	for _, p := range prefs.Presets {
		entries = append(entries, entry{label: p.Name + " for " + words, intent: surface.HoldPreset{Preset: p.ID, For: length}})
	}
	return entries
}

// quit asks first, unless there can be no window to ask in.
func quit(s *surface.Snapshot) entry {
	if windowFailed(s) {
		return entry{label: "Quit", intent: surface.Quit{}}
	}
	return entry{label: "Quit", intent: surface.Open{Window: surface.QuitWindow}}
}

func windowFailed(s *surface.Snapshot) bool {
	return slices.ContainsFunc(s.Problems, func(p surface.Problem) bool { return p.Kind == surface.WindowFailed })
}
