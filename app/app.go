// Package app is Sayso's windows: the approval card, the settings, Activity,
// the welcome, and the two that ask before a risky change or before quitting.
//
// They live in a child process and decide nothing. Each draws the latest
// [surface.Snapshot] and sends back what the user did. All of it runs on Fyne's
// goroutine; work that reads the disk goes through [frame.background].
package app

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"sayso/app/kit"
	"sayso/assets"
	"sayso/internal/surface"
	"sayso/internal/system"
	"sayso/prefs"
)

// linger keeps the process for a moment after its last window, as one request
// often follows another.
const linger = 3 * time.Second

var logo = fyne.NewStaticResource("sayso.png", assets.Icon)

// ErrNoScreen is the only way in which [Run] fails.
var ErrNoScreen = errors.New("there is no screen to show windows on")

// Run shows the windows that arrive on opens. Call it on the main goroutine. It
// returns when updates closes, or shortly after the last window has closed.
func Run(
	updates <-chan surface.Snapshot, opens <-chan surface.Open, send surface.Send, version string,
) error {
	describeApp(version)
	if err := findScreen(); err != nil {
		return err
	}
	app := fyneapp.New()
	first, ok := <-updates
	if !ok {
		return nil
	}
	u := newUI(app, send, fyne.Do, first)
	u.version = version
	u.workArea = workArea
	u.reviewing = func(upTo surface.RequestID) { send(surface.Reviewing{UpTo: upTo}) }
	// Fyne follows the system's dark theme only if no theme is set before it runs.
	app.Lifecycle().SetOnStarted(u.applyTheme)
	app.Lifecycle().SetOnEnteredForeground(func() { u.setInFront(true) })
	app.Lifecycle().SetOnExitedForeground(func() { u.setInFront(false) })
	app.NewWindow("Sayso") // never shown: Fyne would quit the moment it has no window
	go func() {
		u.listen(updates, opens)
		fyne.Do(app.Quit)
	}()
	app.Run()
	return nil
}

func describeApp(version string) {
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: system.AppID, Name: "Sayso", Version: version, Icon: logo,
		Migrations: map[string]bool{"fyneDo": true},
	})
	if runtime.GOOS == "linux" {
		// Fyne starts dark, and stays so on a desktop that states no preference.
		// One that does state it overrides this.
		_ = os.Setenv("FYNE_THEME", cmp.Or(os.Getenv("FYNE_THEME"), "light"))
		// GLFW makes this the windows' WM_CLASS, by which docks find the desktop entry.
		_ = os.Setenv("RESOURCE_NAME", system.AppID)
	}
}

// ui is what the windows share.
type ui struct {
	app     fyne.App
	send    surface.Send
	version string
	// do runs a function on Fyne's goroutine.
	do       func(func())
	now      func() time.Time
	workArea func() fyne.Size
	openURL  func(*url.URL) error
	// reviewing tells the notifications which requests the card has on show.
	reviewing func(upTo surface.RequestID)

	state   surface.Snapshot
	views   map[surface.Window]view
	inFront bool
	// jobs counts the background work that has yet to end.
	jobs int
	// idle ends the process, if nothing is going on when it fires.
	idle *time.Timer
}

// view is an open window.
type view interface {
	// update draws the latest state.
	update()
	Show()
	RequestFocus()
}

func newUI(app fyne.App, send surface.Send, do func(func()), state surface.Snapshot) *ui {
	return &ui{
		app:       app,
		send:      send,
		do:        do,
		now:       time.Now,
		workArea:  func() fyne.Size { return fyne.Size{} },
		openURL:   app.OpenURL,
		reviewing: func(surface.RequestID) {},
		state:     state,
		views:     map[surface.Window]view{},
		idle:      time.NewTimer(time.Minute),
	}
}

func (u *ui) applyTheme() { u.app.Settings().SetTheme(kit.Theme(u.state.Settings.Theme)) }

func (u *ui) setInFront(inFront bool) {
	u.inFront = inFront
	if c, isOpen := u.views[surface.CardWindow].(*card); isOpen {
		c.tellWhatShows()
	}
}

// busy reports whether ending the process would close a window or cut work short.
func (u *ui) busy() bool { return len(u.views) > 0 || u.jobs > 0 }

// listen feeds the windows until it is time to quit. It takes no Open after
// that, so the parent starts another process for one that comes too late.
func (u *ui) listen(updates <-chan surface.Snapshot, opens <-chan surface.Open) {
	for {
		select {
		case state, ok := <-updates:
			if !ok {
				return
			}
			u.doAndWait(func() { u.update(state) })
		case open := <-opens:
			u.doAndWait(func() { u.open(open) })
		case <-u.idle.C:
			var busy bool
			u.doAndWait(func() { busy = u.busy() })
			if !busy {
				return
			}
		}
	}
}

// doAndWait holds the link back, so the broker skips the snapshots that come meanwhile.
func (u *ui) doAndWait(f func()) {
	done := make(chan struct{})
	u.do(func() {
		f()
		close(done)
	})
	<-done
}

func (u *ui) update(state surface.Snapshot) {
	before := u.state
	u.state = state
	if state.Settings.Theme != before.Settings.Theme {
		u.applyTheme()
	}
	for _, v := range u.views {
		v.update()
	}
}

func (u *ui) open(open surface.Open) {
	defer u.idle.Reset(linger)
	v, shown := u.views[open.Window]
	if !shown {
		v = u.newView(open)
		if v == nil {
			return
		}
		u.views[open.Window] = v
	}
	if c, isCard := v.(*card); isCard {
		if shown && open.Unbidden && u.inFront {
			return // the user is at work in it
		}
		c.turnTo(open, shown)
	}
	if a, isActivity := v.(*activity); isActivity {
		a.turnTo(open)
	}
	v.update()
	if shown {
		v.RequestFocus()
	} else {
		v.Show()
	}
	system.RaiseWindow()
}

// newView returns nil for a window whose moment has passed.
func (u *ui) newView(open surface.Open) view {
	switch open.Window {
	case surface.SettingsWindow:
		return newSettings(u)
	case surface.ActivityWindow:
		return newActivity(u)
	case surface.WelcomeWindow:
		return newWelcome(u)
	case surface.HelpWindow:
		return newHelp(u)
	case surface.ImportWindow:
		return newImporter(u)
	case surface.QuitWindow:
		return newQuit(u)
	case surface.CardWindow:
		if len(u.state.Waiting) > 0 || !open.Unbidden {
			return newCard(u)
		}
	case surface.WarningWindow:
		if u.state.Warning != nil {
			return newWarning(u)
		}
	}
	return nil
}

func (u *ui) change(change prefs.Change) { u.send(surface.Change{Change: change}) }

// sender, changer and opener make what a control does when it is pressed.

func (u *ui) sender(intent surface.Intent) func() {
	return func() { u.send(intent) }
}

func (u *ui) changer(change prefs.Change) func() { return u.sender(surface.Change{Change: change}) }

func (u *ui) opener(window surface.Window) func() {
	return func() { u.open(surface.Open{Window: window}) }
}
