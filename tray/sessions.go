package tray

import (
	"path/filepath"
	"slices"

	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

const stillRunning = "Commands that are already running go on."

func sessions(s *surface.Snapshot, seats *seating) []entry {
	entries := emptySlots(len(seats.sessions.ids))
	listed := seats.listedSessions(s)
	for _, each := range listed {
		entries[seats.sessions.of(each.ID)] = session(s, each)
	}
	var heading, more, undo entry
	if len(listed) > 0 {
		heading.label = "Sessions"
	}
	if count := len(s.Sessions) - len(listed); count > 0 && len(listed) > 0 {
		more = opens(say("%s more…", words.Number(count)), surface.ActivityWindow)
	}
	if !seats.crowded(s) {
		undo = undoLatest(s)
	}
	return slices.Concat([]entry{heading}, entries, []entry{more}, pauseAll(s.Paused), []entry{undo})
}

func pauseAll(paused bool) []entry {
	if paused {
		return []entry{{label: "Resume all agents", intent: surface.PauseAll{}}, {label: stillRunning}}
	}
	return []entry{{label: "Pause all agents", intent: surface.PauseAll{Paused: true}}, {}}
}

// undoLatest leads to the preview, where the user decides.
func undoLatest(s *surface.Snapshot) entry {
	turn := &s.SavedFiles.Latest
	if turn.ID == "" {
		return entry{}
	}
	label := "Undo the last changes…"
	switch {
	case turn.IsUndo:
		label = "Take back the last undo…"
	case turn.Project != "":
		label = say("Undo the last changes in %s…", folderName(turn.Project))
	}
	preview := surface.Open{Window: surface.ActivityWindow, Turn: turn.ID, PreviewUndo: true}
	return entry{label: label, intent: preview}
}

func folderName(path string) words.Name { return brief.ShortName(filepath.Base(path)) }

func session(s *surface.Snapshot, session surface.Session) entry {
	var lines []entry
	if session.Title != "" {
		lines = []entry{{label: say("“%s”", words.Note(words.Short(session.Title, lineLength)))}}
	}
	stop := entry{label: "Stop", intent: surface.StopSession{ID: session.ID, Stopped: true}}
	if session.Stopped {
		stop = entry{label: "Resume", intent: surface.StopSession{ID: session.ID}}
	}
	lines = append(lines, stop, entry{label: stillRunning})

	scope := surface.HoldScope{Project: session.Root}
	if session.Root == "" {
		scope.Session = session.ID
		lines = append(lines, entry{label: "Preset for this session"})
	} else {
		lines = append(lines, entry{label: say("Preset for %s", folderName(session.Root))})
		lines = append(lines, projectPresets(&s.Settings, session.Root)...)
	}
	who := words.Note(brief.AgentIn(session.AgentTitle, session.Place))
	return entry{label: say(stateLine(session), who), replaceable: append(lines, timed(scope)...)}
}

func stateLine(session surface.Session) words.Template {
	switch {
	case session.Stopped:
		return "%s: stopped"
	case session.State == surface.Waiting:
		return "%s: waiting for you"
	case session.State == surface.Finished:
		return "%s: finished"
	case session.State == surface.Failed:
		return "%s: failed"
	}
	return "%s: working"
}

func projectPresets(settings *prefs.Settings, root string) []entry {
	there, pinnedBy := settings.In(root)
	var entries []entry
	for _, p := range prefs.Presets {
		chosen := pinnedBy != "" && there.Preset() == p.ID
		entries = append(entries, option(p.Name, chosen, prefs.SetProjectPreset{Project: root, Preset: p.ID}))
	}
	return append(entries, option("None of its own", pinnedBy == "", prefs.SetProjectPreset{Project: root}))
}
