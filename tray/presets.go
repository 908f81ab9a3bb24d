package tray

import (
	"math"
	"slices"
	"time"

	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// timedPresets are the usual ones. The settings have every preset for any time.
var timedPresets = []struct {
	preset prefs.PresetID
	length time.Duration
	label  words.Template
}{
	{prefs.Balanced, time.Hour, "%s for an hour"},
	{prefs.LongRun, time.Hour, "%s for an hour"},
	{prefs.HandsOff, 15 * time.Minute, "%s for 15 minutes"},
}

func nameOf(id prefs.PresetID) words.Own { return words.Own(id.Preset().Name) }

// option is one of several, of which one holds. systray has no radio items.
func option(label string, chosen bool, change prefs.Change) entry {
	mark := "○  "
	if chosen {
		mark = "●  "
	}
	return entry{label: mark + label, intent: surface.Change{Change: change}}
}

func presets(settings *prefs.Settings) []entry {
	var entries []entry
	current := settings.Preset()
	for _, p := range prefs.Presets {
		entries = append(entries, option(p.Name, p.ID == current, prefs.UsePreset{ID: p.ID}))
	}
	return slices.Concat(entries, []entry{{label: "For a while"}}, timed(surface.HoldScope{}))
}

func timed(scope surface.HoldScope) []entry {
	var entries []entry
	for _, t := range timedPresets {
		hold := surface.HoldPreset{Scope: scope, Preset: t.preset, For: t.length}
		entries = append(entries, entry{label: say(t.label, nameOf(t.preset)), intent: hold})
	}
	return entries
}

// presetInForce names the preset, and for a timed one offers to end it.
func presetInForce(s *surface.Snapshot, now time.Time) []entry {
	held, current := s.Hold.Preset, s.Settings.Preset()
	switch {
	case held != "":
		minutes := max(1, int(math.Ceil(s.Hold.Until.Sub(now).Minutes())))
		left := words.Count(minutes, "1 minute", "%s minutes")
		return []entry{
			{label: say("Preset: %s, for %s more", nameOf(held), left)},
			{label: "End now", intent: surface.HoldPreset{}},
		}
	case current != "" && s.Settings.Enabled:
		return []entry{{label: say("Preset: %s", nameOf(current))}, {}}
	}
	return []entry{{}, {}}
}

// scopedHolds offers to end each timed preset of a project or a session.
func scopedHolds(holds []surface.Hold) entry {
	if len(holds) == 0 {
		return emptySlot()
	}
	var lines []entry
	for _, hold := range holds {
		name, until := nameOf(hold.Preset), words.Own(hold.Until.Format("15:04"))
		about := say("%s for one session, until %s", name, until)
		if hold.Scope.Session == 0 {
			about = say("%s in %s, until %s", name, folderName(hold.Scope.Project), until)
		}
		end := entry{label: "End now", intent: surface.HoldPreset{Scope: hold.Scope}}
		lines = append(lines, entry{label: about}, end)
	}
	if len(holds) == 1 {
		return entry{label: lines[0].label, replaceable: lines[1:]}
	}
	label := say("%s timed presets for projects and sessions", words.Number(len(holds)))
	return entry{label: label, replaceable: lines}
}
