//go:build !linux

package tray

import "fyne.io/systray"

// run gives the main thread to the system's event loop.
func run(first, rest func()) {
	systray.Run(func() {
		first()
		rest()
		systray.Quit()
	}, nil)
}
