package system

import (
	"html"

	"github.com/gen2brain/beeep"
)

// AllowForeground lets the next window of another process come to the front.
// Only Windows needs it.
func AllowForeground() {}

// OnReopen calls open when the user launches the running app again. Only macOS
// needs it: elsewhere a second process starts.
func OnReopen(func()) {}

// Alert tells a user who may have no terminal why Sayso cannot go on.
func Alert(text string) {
	beeep.AppName = "Sayso"
	_ = beeep.Notify("Sayso", html.EscapeString(text), "dialog-error")
}
