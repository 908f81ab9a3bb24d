// Package app is Sayso's windows: the approval card, the settings, the history,
// the welcome, and the two that ask before a risky change or before quitting.
//
// They live in a child process and decide nothing. Each draws the latest
// [surface.Snapshot] and sends back what the user did. All of it runs on Fyne's
// goroutine; work that reads the disk goes through [ui.background].
package app

import (
	"cmp"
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

// Run shows the windows that arrive on opens. Call it on the main goroutine. It
// returns when updates closes, or shortly after the last window has closed.
func Run(updates <-chan surface.Snapshot, opens <-chan surface.Open, send surface.Send, version string) {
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
	app := fyneapp.New()
	first, ok := <-updates
	if !ok {
		return
	}
	u := newUI(app, send, fyne.Do, first)
	u.version = version
	app.Lifecycle().SetOnEnteredForeground(func() { u.inFront = true })
	app.Lifecycle().SetOnExitedForeground(func() { u.inFront = false })
	app.NewWindow("Sayso") // never shown: Fyne would quit the moment it has no window
	go func() {
		u.listen(updates, opens)
		fyne.Do(app.Quit)
	}()
	app.Run()
}

// ui is what the windows share.
type ui struct {
	app     fyne.App
	send    surface.Send
	version string
	// do runs a function on Fyne's goroutine.
	do  func(func())
	now func() time.Time

	state   surface.Snapshot
	views   map[surface.Window]view
	inFront bool
	// idle ends the process, if no window is open when it fires.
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
	app.Settings().SetTheme(kit.Theme(state.Settings.Theme))
	return &ui{app: app, send: send, do: do, now: time.Now, state: state, views: map[surface.Window]view{}, idle: time.NewTimer(time.Minute)}
}

// listen feeds the windows until it is time to quit. It takes no Open after
// that, so the parent starts another process for one that comes too late.
func (u *ui) listen(updates <-chan surface.Snapshot, opens <-chan surface.Open) {
	// Waiting for each step lets the broker skip the snapshots that came meanwhile.
	done := make(chan struct{}, 1)
	step := func(f func()) {
		u.do(func() { f(); done <- struct{}{} })
		<-done
	}
	for wanted := true; wanted; {
		select {
		case state, ok := <-updates:
			if wanted = ok; ok {
				step(func() { u.update(state) })
			}
		case open := <-opens:
			step(func() { u.open(open) })
		case <-u.idle.C:
			step(func() { wanted = len(u.views) > 0 })
		}
	}
}

func (u *ui) update(state surface.Snapshot) {
	before := u.state
	u.state = state
	if state.Settings.Theme != before.Settings.Theme {
		u.app.Settings().SetTheme(kit.Theme(state.Settings.Theme))
	}
	for _, v := range u.views {
		v.update()
	}
}

func (u *ui) open(open surface.Open) {
	defer u.idle.Reset(linger)
	v, shown := u.views[open.Window]
	if !shown {
		if v = u.newView(open); v == nil {
			return
		}
		u.views[open.Window] = v
	}
	if c, ok := v.(*card); ok && !c.turnTo(open, shown) {
		return
	}
	v.update()
	if shown {
		v.RequestFocus()
	} else {
		v.Show()
	}
}

// newView returns nil for a window whose moment has passed.
func (u *ui) newView(open surface.Open) view {
	switch open.Window {
	case surface.SettingsWindow:
		return newSettings(u)
	case surface.HistoryWindow:
		return newHistory(u)
	case surface.WelcomeWindow:
		return newWelcome(u)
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

// background does work off Fyne's goroutine, and then runs what it returns on it.
func (u *ui) background(work func() (then func())) {
	go func() { u.do(work()) }()
}

func (u *ui) change(change prefs.Change) { u.send(surface.Change{Change: change}) }

func (u *ui) opener(window surface.Window) func() {
	return func() { u.open(surface.Open{Window: window}) }
}
