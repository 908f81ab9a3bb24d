package tray

import (
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/assets"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/undo"
	"sayso/prefs"
)

func entryWith(t *testing.T, entries []entry, label string) entry {
	t.Helper()
	i := slices.IndexFunc(entries, func(e entry) bool { return strings.Contains(e.label, label) })
	if i < 0 {
		t.Fatalf("no %q in %s", label, labels(entries))
	}
	return entries[i]
}

func TestASessionCanBeStoppedAndItsProjectGivenAPreset(t *testing.T) {
	root := t.TempDir()
	s := changed(t, prefs.SetProjectPreset{Project: root, Preset: prefs.Careful})
	s.Sessions = []surface.Session{
		{ID: 1, AgentTitle: "Codex", Root: root, Place: "shop", State: surface.Working},
		{ID: 2, AgentTitle: "Droid", State: surface.Finished, Stopped: true},
	}
	entries := build(s)
	entryWith(t, entries, "1 project differs")
	working, stopped := entryWith(t, entries, "Codex · shop: working"), entryWith(t, entries, "Droid: stopped")
	entryWith(t, working.replaceable, "●  Careful")
	entryWith(t, working.replaceable, "already running go on")
	pin := surface.Change{Change: prefs.SetProjectPreset{Project: root, Preset: prefs.LongRun}}
	hold := surface.HoldPreset{Scope: surface.HoldScope{Session: 2}, Preset: prefs.Balanced, For: time.Hour}
	for want, got := range map[surface.Intent]entry{
		surface.StopSession{ID: 1, Stopped: true}: entryWith(t, working.replaceable, "Stop"),
		surface.StopSession{ID: 2}:                entryWith(t, stopped.replaceable, "Resume"),
		pin:                                       entryWith(t, working.replaceable, "○  Long run"),
		hold:                                      entryWith(t, stopped.replaceable, "Balanced for"),
	} {
		if got.intent != want {
			t.Errorf("%s sends %+v", got.label, got.intent)
		}
	}
	if shape(entries) != shape(build(snapshot(0))) {
		t.Error("the shape changed")
	}
}

func TestFinishedSessionsMakeRoomForOneThatWorks(t *testing.T) {
	s := snapshot(0)
	s.Sessions = []surface.Session{{ID: 1, State: surface.Working}}
	for id := range surface.SessionID(8) {
		s.Sessions = append(s.Sessions, surface.Session{ID: id + 2, State: surface.Finished})
	}
	entryWith(t, build(s), "working")
	entryWith(t, build(s), "4 more")
}

func TestAProjectsTimedPresetShowsAndCanBeEnded(t *testing.T) {
	s := snapshot(0)
	scope := surface.HoldScope{Project: "/code/shop"}
	s.ScopedHolds = []surface.Hold{{Preset: prefs.HandsOff, Until: now, Scope: scope}}
	end := entryWith(t, build(s), "Hands-off in shop, until 13:50").replaceable[0]
	if end.intent != (surface.HoldPreset{Scope: scope}) || level(s) != assets.All {
		t.Errorf("got %+v at level %d", end, level(s))
	}
}

func TestUndoLeadsToThePreview(t *testing.T) {
	s := snapshot(0)
	s.SavedFiles.Latest = undo.Turn{ID: "t", Project: "/code/shop"}
	want := surface.Open{Window: surface.ActivityWindow, Turn: "t", PreviewUndo: true}
	if got := entryWith(t, build(s), "Undo the last changes in shop").intent; got != want {
		t.Errorf("got %+v", got)
	}
}

func TestWithNoWindowTheMenuAsksTheWarningAndExplainsADanger(t *testing.T) {
	s := snapshot(1)
	s.Waiting[0].Risk = action.Dangerous
	s.Warning = &surface.Warning{ID: 3, Switches: []prefs.ID{prefs.AllCommands}}
	if got := labels(build(s)); strings.Contains(got, "warning") {
		t.Errorf("the window would ask too: %s", got)
	}
	s.Problems = []surface.Problem{{Kind: surface.WindowFailed}}
	lines := entryWith(t, build(s), "warning").replaceable
	if got := entryWith(t, lines, "Turn on").intent; got != (surface.Confirm{ID: 3, Yes: true}) {
		t.Errorf("got %+v", got)
	}
	danger := entryWith(t, build(s), "Danger")
	got := strings.ReplaceAll(labels(danger.replaceable), "|", "")
	if !strings.HasSuffix(got, "Answer in the agent, or reject.ReviewReject") || danger.sign != assets.Danger {
		t.Errorf("got %s", got)
	}
}
