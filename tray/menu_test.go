package tray

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"sayso/assets"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

func waiting(id int, command string) surface.Request {
	return surface.Request{ID: surface.RequestID(id), Details: &surface.Details{
		Agent: "Codex", Summary: fmt.Sprint("Request ", id), Action: action.Action{Kind: action.Command, Command: command},
	}}
}

func snapshot(requests int) *surface.Snapshot {
	s := &surface.Snapshot{Settings: prefs.Default()}
	for id := range requests {
		s.Waiting = append(s.Waiting, waiting(id+1, "rm x"))
	}
	return s
}

func build(s *surface.Snapshot) []entry {
	var seated seats
	seated.assign(s.Waiting)
	return menu(s, &seated)
}

func labels(entries []entry) string {
	var shown []string
	for _, e := range entries {
		if e.checked {
			e.label = "✓" + e.label
		}
		if e.label != "" {
			shown = append(shown, e.label)
		}
	}
	return strings.Join(shown, "|")
}

func TestMenuOfANewInstall(t *testing.T) {
	const want = "Auto-approve: Read, Safe Commands|✓Enable auto-approve|✓Read project files|Edit project files|" +
		"✓Execute safe commands|All actions|Toggle all|Presets|Settings|History|Quit"
	if got := labels(build(snapshot(0))); got != want {
		t.Errorf("got %s", got)
	}
}

func shape(entries []entry) (s string) {
	for _, e := range entries {
		s += fmt.Sprint(e.separator, e.checkbox, "(", shape(e.children), ")")
	}
	return s
}

func TestABusyMenuKeepsItsShape(t *testing.T) {
	s := snapshot(1000)
	s.Settings, _ = s.Settings.With(prefs.SetAll{On: true}, prefs.SetFavourite{ID: prefs.MCP, On: true})
	s.Hold = surface.Hold{Preset: prefs.HandsOff, Until: time.Date(2030, 1, 1, 14, 5, 0, 0, time.Local)}
	s.Problems = []surface.Problem{{Kind: surface.WindowFailed, Text: "No display."}}
	entries := build(s)
	if shape(entries) != shape(build(snapshot(0))) {
		t.Error("the shape changed")
	}
	const want = "Auto-approve: All (until 14:05)|⚠ A Sayso window failed|Request 1|Request 2|Request 3|Request 4|Request 5|995 more waiting…|"
	if got := labels(entries); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
	if got := entries[len(entries)-1].intent; got != (surface.Quit{}) {
		t.Errorf("with no window to ask in, Quit sends %#v", got)
	}
}

func TestARequestShowsWholeOrCannotBeApproved(t *testing.T) {
	if got := labels(request(waiting(1, "rm x")).fresh); got != "rm x|Codex|Approve|Reject|Details" {
		t.Errorf("got %s", got)
	}
	fits := strings.Repeat("word ", exactRoom/5)
	if got := labels(request(waiting(1, fits)).fresh); !strings.HasPrefix(strings.ReplaceAll(got, "|", ""), fits+"CodexApprove") {
		t.Errorf("got %s", got)
	}
	if got := labels(request(waiting(1, fits+fits)).fresh); !strings.HasSuffix(got, "…|Codex|Review|Reject") {
		t.Errorf("got %s", got)
	}
}

func TestASeatNeverPassesStraightToAnotherRequest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var seated seats
		var list []surface.Request
		for id := 1; id < 100; {
			list = slices.DeleteFunc(list, func(surface.Request) bool { return rapid.Bool().Draw(t, "ends") })
			for range rapid.IntRange(1, 8).Draw(t, "new") {
				list = append(list, waiting(id, ""))
				id++
			}
			before := seated.ids
			seated.assign(list)
			for _, r := range listed(list) {
				was, is := slices.Index(before[:], r.ID), slices.Index(seated.ids[:], r.ID)
				if is < 0 || was >= 0 && was != is || was < 0 && before[is] != 0 {
					t.Fatalf("request %d: %v became %v", r.ID, before, seated.ids)
				}
			}
		}
	})
}

func TestIconFollowsTheSummary(t *testing.T) {
	for want, changes := range map[assets.Level][]prefs.Change{
		assets.Off:  {prefs.SetAll{On: true}, prefs.SetMaster{}},
		assets.None: {prefs.SetAll{}},
		assets.Read: {prefs.UsePreset{ID: prefs.Careful}},
		assets.Some: {prefs.UsePreset{ID: prefs.Careful}, prefs.SetSwitch{ID: prefs.ReadSecrets, On: true}},
		assets.All:  {prefs.SetAll{On: true}},
	} {
		s := snapshot(40)
		s.Settings, _ = s.Settings.With(changes...)
		if got := faceOf(s).icon; got != (assets.Tray{Level: want, Waiting: assets.MaxCount}) {
			t.Errorf("%s has the icon %+v", s.Settings.Summary(), got)
		}
	}
}

func TestShorten(t *testing.T) {
	got := []string{shorten("Read, Safe Commands", 20), shorten("Read, Edit, Safe Commands, MCP", 20), shorten("Safe Commands", 5)}
	if want := []string{"Read, Safe Commands", "Read, Edit +2", "Safe Commands"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkMenuWith1000Waiting(b *testing.B) {
	s := snapshot(1000)
	for b.Loop() {
		build(s)
	}
}
