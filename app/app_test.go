package app

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"sayso/internal/action"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/prefs"
)

func (d *desk) warn(id uint64, switches ...prefs.ID) {
	d.publish(func(s *surface.Snapshot) { s.Warning = &surface.Warning{ID: id, Switches: switches} })
	d.show(surface.Open{Window: surface.WarningWindow})
}

func TestOnlyTheWarningsButtonSaysYes(t *testing.T) {
	d := newDesk(t)
	d.warn(4, prefs.ReadSecrets)
	d.tap("Turn on") // the second half of a double click
	d.pause()
	d.press(fyne.KeyReturn)
	d.warn(5, prefs.AllCommands)
	d.tap("Turn on")
	d.expect()

	d.says(prefs.AllCommands.Switch().Warning)
	d.pause()
	d.tap("Turn on")
	d.publish(func(s *surface.Snapshot) { s.Warning = nil })
	d.expect(surface.Confirm{ID: 5, Yes: true})
	if len(d.views) > 0 {
		t.Error("the warning stayed open")
	}
}

func TestLeavingTheWarningSaysNo(t *testing.T) {
	d := newDesk(t)
	d.warn(1, prefs.EditAll)
	d.press(fyne.KeyEscape)
	d.warn(2, prefs.EditAll)
	d.window.Close()
	d.expect(surface.Confirm{ID: 1}, surface.Confirm{ID: 2})
}

func TestProcessEndsAfterItsLastWindow(t *testing.T) {
	d := newDesk(t)
	opens, ended := make(chan surface.Open, 1), false
	go func() {
		d.listen(nil, opens)
		d.do(func() { ended = true })
	}()
	opens <- surface.Open{Window: surface.QuitWindow}
	(<-d.queue)()
	d.idle.Reset(0)
	(<-d.queue)()
	opens <- surface.Open{Window: surface.QuitWindow}
	if (<-d.queue)(); ended {
		t.Fatal("it ended with a window open")
	}

	d.look(surface.QuitWindow)
	d.press(fyne.KeyEscape)
	d.idle.Reset(0)
	(<-d.queue)()
	opens <- surface.Open{Window: surface.QuitWindow}
	if d.until("the end", func() bool { return ended }); len(opens) == 0 {
		t.Error("it took a window that it could no longer show")
	}
	d.expect()
}

func TestProcessEndsWithItsParent(t *testing.T) {
	d := newDesk(t)
	d.show(surface.Open{Window: surface.QuitWindow})
	updates, ended := make(chan surface.Snapshot), false
	go func() {
		d.listen(updates, nil)
		d.do(func() { ended = true })
	}()
	close(updates)
	d.until("the end", func() bool { return ended })
}

func TestSampleRequestAsksUnlessEverythingIsOn(t *testing.T) {
	newDesk(t)
	changes := []prefs.Change{prefs.SetMaster{On: true}, prefs.SetSwitch{ID: prefs.Search, On: true}}
	for _, preset := range prefs.Presets {
		changes = append(changes, prefs.UsePreset{ID: preset.ID})
	}
	for _, change := range changes {
		settings, _ := prefs.Default().With(change)
		sample := sampleAction(&settings)
		if asks := policy.New(settings, nil).Judge(&sample, nil).Decision == action.Ask; asks == settings.AllOn() || sample.Validate() != nil {
			t.Errorf("after %+v, it asks: %v", change, asks)
		}
	}
}

func TestWelcome(t *testing.T) {
	d := newDesk(t)
	files := []string{d.installAgent(".claude", "{}"), d.installAgent(".gemini", "{}")}
	d.show(surface.Open{Window: surface.WelcomeWindow})
	d.await("Connect 2 agents")
	d.says("not a sandbox")
	d.tap("Balanced", "Connect")
	d.expect(changed(prefs.UsePreset{ID: prefs.Balanced}))
	d.await("not heard from yet")
	for _, file := range files {
		if text, _ := os.ReadFile(file); !strings.Contains(string(text), "saysoctl") {
			t.Errorf("%s has no hook", file)
		}
	}
	d.tap("Try it") // nothing listens in the scratch home
	d.await("did not get through")
}
