package brief

import (
	"sync/atomic"
	"time"

	"sayso/internal/surface"
	"sayso/prefs"
)

// SettleTime is how long a click may still be meant for what was under the pointer before.
const SettleTime = 500 * time.Millisecond

// Guard ignores the clicks that follow too soon after things have moved on screen.
// The zero value is ready, and safe from any goroutine.
type Guard struct{ moved atomic.Pointer[time.Time] }

// Moved notes that something has appeared, gone or changed its place.
func (g *Guard) Moved() { g.moved.Store(new(time.Now())) }

// Ignores reports whether a click that came just now must not count.
func (g *Guard) Ignores(intent surface.Intent) bool {
	moved := g.moved.Load()
	return moved != nil && time.Since(*moved) < SettleTime && !harmless(intent)
}

// harmless intents only open a window or turn something off.
func harmless(intent surface.Intent) bool {
	switch intent := intent.(type) {
	case surface.Open:
		return true
	case surface.Change:
		return turnsOff(intent.Change)
	}
	return false
}

func turnsOff(change prefs.Change) bool {
	switch change := change.(type) {
	case prefs.SetMaster:
		return !change.On
	case prefs.SetSwitch:
		return !change.On
	case prefs.SetAll:
		return !change.On
	}
	return false
}
