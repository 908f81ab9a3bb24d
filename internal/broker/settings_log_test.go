package broker

import (
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

func TestChangesOfSettingsAreRecordedWithWhoMadeThem(t *testing.T) {
	onBench(t, `{"allow": ["read", "edit", "safe-commands", "preview"]}`, func(b *bench) {
		b.set(prefs.SetSound{})
		b.set(prefs.SetSwitch{ID: prefs.Edit})
		b.Do(surface.HoldPreset{Preset: prefs.Balanced, For: time.Hour})
		b.set(prefs.SetSwitch{ID: prefs.Edit})
		time.Sleep(time.Hour + time.Minute)
		equal(t, b.Off(), nil)

		var rows []string
		for _, r := range b.allRecords() {
			equal(t, r.Outcome, history.SettingsChanged)
			summary, _, _ := strings.Cut(r.Summary, ", until")
			rows = append(rows, r.By+": "+summary)
		}
		equal(t, strings.Join(rows, "\n"), `You: Turned off “Edit project files”.
You: Started the timed preset “Balanced”
You: Turned off “Edit project files”.
The timer: Ended the timed preset “Balanced”.
A program: Turned off auto-approve.`)
	})
}

func TestARecordHasItsPromptWithoutSecrets(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.send(action.Event{Stage: action.Prompted, Prompt: "Log in with API_KEY=hunter2hunter2\nand go on"})
		b.run("ls")
		equal(t, b.records()[0].Title, "Log in with API_KEY=[secret]")
	})
}
