// Package app is Sayso's windows: the approval card, the settings, the history,
// the welcome, and the two that ask before a risky change or before quitting.
//
// They live in a child process and decide nothing. Each draws the latest
// [surface.Snapshot] and sends back what the user did. All of it runs on Fyne's
// goroutine; work that reads the disk goes through [ui.background].
package app

import (
	"os"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"sayso/app/kit"
	"sayso/assets"
	"sayso/internal/surface"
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
		ID: "app.sayso.Sayso", Name: "Sayso", Version: version, Icon: logo,
		Migrations: map[string]bool{"fyneDo": true},
	})
	if runtime.GOOS == "linux" && os.Getenv("FYNE_THEME") == "" {
		// Fyne starts dark, and stays so on a desktop that states no preference.
		// One that does state it overrides this.
		_ = os.Setenv("FYNE_THEME", "light")
	}
	app := fyneapp.New()
	first, ok := <-updates
	if !ok {
		return
	}
	u := newUI(app, send, fyne.Do, first)
	u.version, u.quit = version, app.Quit
	app.Lifecycle().SetOnEnteredForeground(func() { u.inFront = true })
	app.Lifecycle().SetOnExitedForeground(func() { u.inFront = false })
	app.NewWindow("Sayso") // never shown: Fyne would quit the moment it has no window
	go u.listen(updates, opens)
	app.Run()
}

// ui is what the windows share.
type ui struct {
	app     fyne.App
	send    surface.Send
	version string
	// do runs a function on Fyne's goroutine.
	do   func(func())
	now  func() time.Time
	quit func()

	state   surface.Snapshot
	views   map[surface.Window]view
	inFront bool
	// idle ends the process, while no window is open.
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
	return &ui{app: app, send: send, do: do, now: time.Now, quit: func() {}, state: state, views: map[surface.Window]view{}}
}

func (u *ui) listen(updates <-chan surface.Snapshot, opens <-chan surface.Open) {
	// Waiting for each lets the broker skip the snapshots that came meanwhile.
	done := make(chan struct{}, 1)
	for {
		select {
		case state, ok := <-updates:
			if !ok {
				u.do(u.quit)
				return
			}
			u.do(func() { u.update(state); done <- struct{}{} })
		case open := <-opens:
			u.do(func() { u.open(open); done <- struct{}{} })
		}
		<-done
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
	if state.Warning != nil && (before.Warning == nil || before.Warning.ID != state.Warning.ID) {
		u.open(surface.Open{Window: surface.WarningWindow})
	}
}

func (u *ui) open(open surface.Open) {
	defer u.quitWhenIdle()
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

func (u *ui) quitWhenIdle() {
	if u.idle != nil {
		u.idle.Stop()
	}
	u.idle = u.after(linger, func() {
		if len(u.views) == 0 {
			u.quit()
		}
	})
}

func (u *ui) after(d time.Duration, then func()) *time.Timer {
	return time.AfterFunc(d, func() { u.do(then) })
}

// background does work off Fyne's goroutine, and then runs what it returns on it.
func (u *ui) background(work func() (then func())) {
	go func() { u.do(work()) }()
}

func (u *ui) change(change prefs.Change) { u.send(surface.Change{Change: change}) }

func (u *ui) opener(window surface.Window) func() {
	return func() { u.open(surface.Open{Window: window}) }
}
