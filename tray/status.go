package tray

import (
	"slices"

	"sayso/assets"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// The most characters of the summary in each place.
const (
	// titleRoom is small, since macOS hides what does not fit in the menu bar.
	titleRoom = 20
	// tooltipRoom leaves enough of the 127 characters that Windows takes.
	tooltipRoom = 60
	headingRoom = 42
)

// status is what shows while the menu is closed.
type status struct {
	icon           assets.Tray
	title, tooltip string
}

func statusOf(s *surface.Snapshot) status {
	return status{
		icon:    assets.Tray{Level: level(s), Waiting: min(len(s.Waiting), assets.MaxCount)},
		title:   summary(&s.Settings, titleRoom).String(),
		tooltip: tooltip(s).String(),
	}
}

// ruleCount counts the rules that approve more than the summary says.
func ruleCount(s *surface.Snapshot) int {
	if !s.Settings.Enabled {
		return 0
	}
	return s.Settings.RuleCount() + len(s.SessionGrants)
}

func level(s *surface.Snapshot) assets.Level {
	settings := &s.Settings
	named := settings.Named()
	switch {
	case settings.Extent() == prefs.Off:
		return assets.Off
	case settings.InEffect(prefs.AllCommands) || settings.InEffect(prefs.EditAll):
		// Either reaches the whole computer, whatever the other switches say.
		return assets.All
	case slices.ContainsFunc(s.ScopedHolds, isHandsOff):
		return assets.All
	case ruleCount(s) > 0 || len(s.ScopedHolds) > 0:
		return assets.Some
	case settings.Extent() == prefs.None:
		return assets.None
	case len(named) == 1 && (named[0] == prefs.Read || named[0] == prefs.ReadAll):
		return assets.Read
	}
	return assets.Some
}

func isHandsOff(hold surface.Hold) bool { return hold.Preset == prefs.HandsOff }

func tooltip(s *surface.Snapshot) words.Sentence {
	state := summary(&s.Settings, tooltipRoom)
	if count := ruleCount(s); count > 0 {
		state = words.Say("%s, and %s", state, words.Count(count, "1 rule", "%s rules"))
	}
	if s.Paused {
		return words.Say("Sayso: all agents are paused")
	}
	if len(s.Waiting) == 0 {
		return words.Say("Sayso: %s", state)
	}
	return words.Say("Sayso: %s. %s.", state, words.Own(brief.Waiting(len(s.Waiting))))
}

// exceptions tells of what the summary leaves out, if it leaves out anything.
func exceptions(s *surface.Snapshot) words.Sentence {
	var all words.Series
	if count := ruleCount(s); count > 0 {
		all = append(all, words.Count(count, "1 rule of yours also approves", "%s rules of yours also approve"))
	}
	if count := s.Settings.ProjectsThatDiffer(); count > 0 && s.Settings.Enabled {
		all = append(all, words.Count(count, "1 project differs", "%s projects differ"))
	}
	return words.Say("%s", all)
}

// summary keeps as many of the switches' names as fit, and counts the rest.
func summary(settings *prefs.Settings, room int) words.Sentence {
	text := words.Say("%s", words.Own(settings.Summary()))
	if settings.Extent() != prefs.Some {
		return text
	}
	var names words.Series
	for _, id := range settings.Named() {
		names = append(names, words.Own(id.Switch().Short))
	}
	for kept := len(names) - 1; kept > 0 && len(text.String()) > room; kept-- {
		text = words.Say("%s +%s", names[:kept], words.Number(len(names)-kept))
	}
	return text
}
