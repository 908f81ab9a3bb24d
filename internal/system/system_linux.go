package system

import (
	"html"
	"os"
	"strings"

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

// Screen names the desktop on which this process's windows would show.
func Screen() string {
	// ":0.0" is the first screen of ":0", which is also its default.
	return strings.TrimSuffix(os.Getenv("DISPLAY"), ".0")
}
