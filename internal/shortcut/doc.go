// Package shortcut listens for Super+Y, whichever program has the keyboard. It only
// ever waits on a socket, so it costs no wake-ups.
package shortcut
