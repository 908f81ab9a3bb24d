package rig

import (
	"os"
	"path/filepath"
	"testing"
)

// Guest is a whole desktop that runs from a system of its own. It needs root, and
// scripts/desktop-root to have made that system.
type Guest string

// The guests. The older of each pair runs on X11, and the newer on Wayland.
const (
	GNOME43 Guest = "gnome-43"
	GNOME48 Guest = "gnome-48"
	Plasma5 Guest = "plasma-5"
	Plasma6 Guest = "plasma-6"
)

// NewGuest is New for a guest, of whose options it takes only Dark. Its buttons and
// its icon are for the test to find.
func NewGuest(t testing.TB, guest Guest, options ...Option) *Desktop {
	t.Helper()
	d := newUser(t, options)
	theme := "light"
	if d.has(Dark) {
		theme = "dark"
	}
	script := filepath.Join(Root(), "scripts", "desktop-session")
	session := d.Command(script, string(guest), d.dir, theme)
	session.Env = append(session.Env, "SAYSO_DESKTOPS="+os.Getenv("SAYSO_DESKTOPS"))
	d.panel = d.Spawn(session)
	d.Env = append(d.Env, "DISPLAY=:"+d.firstLine(d.panel))
	name := "KDE"
	if guest == GNOME43 || guest == GNOME48 {
		name = "GNOME"
	}
	d.Env = append(d.Env, "XDG_CURRENT_DESKTOP="+name)
	d.joinBus()
	return d
}
