package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/internal/places"
	"sayso/internal/surface"
	"sayso/prefs"
)

// installAgent makes an agent's folder in the scratch home, and a hook for it to call.
func (d *desk) installAgent(folder, settings string) string {
	path := filepath.Join(d.folder(folder), "settings.json")
	for file, text := range map[string]string{path: settings, places.Hook(): ""} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			d.t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			d.t.Fatal(err)
		}
	}
	return path
}

func TestConnectingAnAgent(t *testing.T) {
	d := newDesk(t)
	file := d.installAgent(".claude", "{}")
	hooked := func() bool {
		text, _ := os.ReadFile(file)
		return strings.Contains(string(text), "saysoctl")
	}
	d.page("Agents")
	d.await("Found")
	d.tap("connection/claude-code")
	d.await("not heard from yet")
	if !hooked() {
		t.Fatal("the agent's settings have no hook")
	}
	d.publish(func(s *surface.Snapshot) {
		s.Seen.Agents = map[string]time.Time{"claude-code": d.clock.Add(-5 * time.Minute)}
	})
	d.says("\nConnected", "Last heard from 5 minutes ago")

	d.tap("Only when the agent would ask")
	d.expect(changed(prefs.SetAgent{ID: "claude-code", Agent: prefs.Agent{OnlyWhenAsked: true}}))
	d.tap("connection/claude-code")
	d.await("Found")
	if hooked() {
		t.Fatal("the hook stayed")
	}
}

func TestAnAgentsBrokenSettingsAreNamed(t *testing.T) {
	d := newDesk(t)
	d.installAgent(".claude", "{\n\n oops")
	d.page("Agents")
	d.await("Needs attention")
	d.says("line 3")
}
