package app

import (
	"errors"
	"net/url"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/places"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/internal/textfile"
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
	(<-d.queue)()
	if ended {
		t.Fatal("it ended with a window open")
	}

	d.look(surface.QuitWindow)
	d.press(fyne.KeyEscape)
	d.idle.Reset(0)
	(<-d.queue)()
	opens <- surface.Open{Window: surface.QuitWindow}
	d.until("the end", func() bool { return ended })
	if len(opens) == 0 {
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
		asks := policy.New(settings, nil).Judge(&sample, nil).Decision == action.Ask
		if asks == settings.AllOn() || sample.Validate() != nil {
			t.Errorf("after %+v, it asks: %v", change, asks)
		}
	}
}

func TestTheProcessWaitsForWorkThatAClosedWindowStarted(t *testing.T) {
	d := newDesk(t)
	d.show(surface.Open{Window: surface.QuitWindow})
	release := make(chan struct{})
	d.window.background(func() func() {
		<-release
		return func() { t.Error("a closed window took a result") }
	})
	d.window.Close()
	d.window.background(func() func() {
		t.Error("a closed window started work")
		return nil
	})
	if !d.busy() {
		t.Error("the process could end in the middle of the work")
	}
	close(release)
	d.until("the work to end", func() bool { return !d.busy() })
}

func TestWindowsFitASmallScreen(t *testing.T) {
	d := newDesk(t)
	screen := fyne.NewSize(1024, 570)
	d.workArea = func() fyne.Size { return screen }
	d.wait(edit(1), command(2, "ls"))
	d.record(decided("ls", history.Approved))
	for _, window := range []surface.Window{
		surface.SettingsWindow, surface.WelcomeWindow, surface.CardWindow, surface.ActivityWindow,
	} {
		d.show(surface.Open{Window: window})
		d.until("its content", func() bool { return d.jobs == 0 })
		d.press(fyne.KeyDown)
		if size := d.window.Canvas().Size(); size.Height+titleBar > screen.Height {
			t.Errorf("%s is %v", d.window.Title(), size)
		}
		d.inspect(d.window.Title())
	}
}

func TestGeneralOpensTheLog(t *testing.T) {
	d := newDesk(t)
	var opened []string
	d.openURL = func(u *url.URL) error {
		opened = append(opened, u.Scheme+":"+u.Path)
		return nil
	}
	d.page("General")
	d.tap("Open the log")
	d.finishWork()
	d.says("The log is empty")
	if err := textfile.Write(places.Log(), []byte("a fault\n")); err != nil {
		t.Fatal(err)
	}
	d.tap("Open the log")
	d.finishWork()
	d.omits("The log is empty")
	if !slices.Equal(opened, []string{"file:" + places.Log()}) {
		t.Errorf("opened %q", opened)
	}
	d.openURL = func(*url.URL) error { return errors.New("no program opens it") }
	d.tap("Open the log")
	d.finishWork()
	d.says("could not be opened", "no program opens it")
}
