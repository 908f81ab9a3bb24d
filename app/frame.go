package app

import (
	"reflect"
	"time"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/surface"
)

// guardTime is how long input is ignored after what it would answer has changed.
const guardTime = 500 * time.Millisecond

// frame is what every view has: a window, and a way to fill it.
type frame struct {
	*ui
	*kit.Window
	build  func() kit.Part
	closed bool
	// onClosed, if set, is called when the window closes.
	onClosed   func()
	drawnFor   []any
	fitted     fyne.Size
	guardUntil time.Time
}

func (u *ui) newFrame(id surface.Window, title string, least fyne.Size, build func() kit.Part) *frame {
	f := &frame{ui: u, Window: kit.NewWindow(u.app, title, least), build: build}
	f.Guarded = func() bool { return u.now().Before(f.guardUntil) }
	f.SetOnClosed(func() {
		f.closed = true
		delete(u.views, id)
		if f.onClosed != nil {
			f.onClosed()
		}
		u.idle.Reset(linger)
	})
	return f
}

func (f *frame) redraw() {
	if !f.closed {
		f.Draw(f.build())
	}
}

// changed reports whether what a drawing depends on differs from the last time.
// Drawing for no reason would drop a click that is half done.
func (f *frame) changed(state ...any) bool {
	same := reflect.DeepEqual(state, f.drawnFor)
	f.drawnFor = state
	return !same
}

// fitTo resizes the window, unless that is the size it was last given: the user
// may have chosen another since. It reports whether it did.
func (f *frame) fitTo(size fyne.Size) bool {
	if size == f.fitted || f.closed {
		return false
	}
	f.fitted = size
	f.Resize(size)
	return true
}

// every calls tick again and again, while the window is open.
func (f *frame) every(d time.Duration, tick func()) {
	time.AfterFunc(d, func() {
		f.do(func() {
			if !f.closed {
				tick()
				f.every(d, tick)
			}
		})
	})
}

// guard ignores input for a moment, so that nobody answers what they have not seen.
func (f *frame) guard() { f.guardUntil = f.now().Add(guardTime) }

// Show starts a guard again, since opening a window can outlast it.
func (f *frame) Show() {
	f.Window.Show()
	if !f.guardUntil.IsZero() {
		f.guard()
	}
}
