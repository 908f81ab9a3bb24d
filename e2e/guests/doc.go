// Package guests tests the built programs on GNOME and Plasma, with the pointer and
// the keyboard. `make check-desktops` runs it. Without -guest, its tests are skipped.
package guests
