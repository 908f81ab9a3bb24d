// Package tray is Sayso's icon and menu.
//
// The menu is a function of the snapshot (menu.go). Drawing it changes only the
// items that differ from what is shown (items.go).
package tray

import (
	"sync/atomic"
	"time"

	"fyne.io/systray"

	"sayso/assets"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/prefs"
)

const (
	// breath follows each redraw, so that a flood of requests cannot swamp the panel.
	breath = 50 * time.Millisecond
	// quitPatience is how long after a click on Quit a failed window still means "quit".
	quitPatience = 10 * time.Second
)

// Run shows the tray until updates closes. Call it on the main goroutine.
func Run(updates <-chan surface.Snapshot, send surface.Send) {
	first, ok := <-updates
	if !ok {
		return
	}
	t := &tray{send: send, icons: map[assets.Tray][]byte{}}
	run(func() { t.draw(&first) }, func() { t.follow(updates) })
}

type tray struct {
	send  surface.Send
	seats seats
	items []*item
	face  face
	icons map[assets.Tray][]byte
	// quitAsked is when Quit was last clicked.
	quitAsked atomic.Pointer[time.Time]
}

// face is what shows while the menu is closed.
type face struct {
	icon             assets.Tray
	summary, tooltip string
}

func (t *tray) follow(updates <-chan surface.Snapshot) {
	panels := watchSession(func() { t.send(surface.Quit{}) })
	for {
		select {
		case snapshot, ok := <-updates:
			if !ok {
				return
			}
			if t.draw(&snapshot) {
				time.Sleep(breath)
			}
		case <-panels:
			for _, it := range t.items {
				if it != nil {
					it.remake()
				}
			}
		}
	}
}

// draw reports whether anything changed.
func (t *tray) draw(s *surface.Snapshot) bool {
	if asked := t.quitAsked.Load(); asked != nil && time.Since(*asked) < quitPatience && windowFailed(s) {
		t.quitAsked.Store(nil)
		t.send(surface.Quit{})
	}
	changed := t.drawFace(faceOf(s))
	t.seats.assign(s.Waiting)
	entries := menu(s, &t.seats)
	if t.items == nil {
		t.items = add(nil, entries, t.clicked)
		return true
	}
	return update(t.items, entries) || changed
}

func (t *tray) clicked(intent surface.Intent) {
	if open, ok := intent.(surface.Open); ok && open.Window == surface.QuitWindow {
		t.quitAsked.Store(new(time.Now()))
	}
	t.send(intent)
}

func (t *tray) drawFace(next face) bool {
	shown, first := t.face, t.items == nil
	t.face = next
	if first || next.summary != shown.summary {
		setSummary(next.summary)
	}
	if first || next.icon != shown.icon {
		if t.icons[next.icon] == nil {
			t.icons[next.icon] = encode(next.icon)
		}
		setIcon(t.icons[next.icon])
	}
	if next.tooltip != shown.tooltip {
		systray.SetTooltip(next.tooltip)
	}
	return next != shown
}

func faceOf(s *surface.Snapshot) face {
	f := face{summary: s.Settings.Summary()}
	f.icon = assets.Tray{Level: level(f.summary), Waiting: min(len(s.Waiting), assets.MaxCount)}
	// Windows has room for 127 characters.
	f.tooltip = "Sayso: " + shorten(f.summary, 80)
	if len(s.Waiting) > 0 {
		f.tooltip += ". " + brief.Waiting(len(s.Waiting)) + "."
	}
	return f
}

func level(summary string) assets.Level {
	switch summary {
	case "Off":
		return assets.Off
	case "None":
		return assets.None
	case prefs.Read.Switch().Short, prefs.ReadAll.Switch().Short:
		return assets.Read
	case "All":
		return assets.All
	default:
		return assets.Some
	}
}
