//go:build !linux

package tray

import (
	"time"

	"fyne.io/systray"
)

// newPanels never fires, since the system itself keeps the menu.
func newPanels() <-chan time.Time { return nil }

// run gives the main thread to the system's event loop.
func run(first, rest func()) {
	systray.Run(func() {
		first()
		rest()
		systray.Quit()
	}, nil)
}
