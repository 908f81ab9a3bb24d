package system

import (
	"errors"
	"html"
	"os"
	"strings"

	"github.com/gen2brain/beeep"
)

// AllowForeground lets the next window of another process come to the front.
// Only Windows needs it.
func AllowForeground() {}

// NotificationsOff says how to get notifications. It takes the cause.
const NotificationsOff = "Requests open in a window instead. Start your desktop's notification service, " +
	"or install one such as dunst or mako. (%s)"

// ShowNotificationSettings has no page to open here.
func ShowNotificationSettings() error { return errors.ErrUnsupported }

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
