// Package autostart has the system run `sayso --background` when the user logs in.
package autostart

import (
	"fmt"
	"os"
)

const flag = "--background"

// Enabled reports whether Sayso starts at login.
func Enabled() bool { return enabled() }

// Set makes the running program start at login, or stops it doing so.
func Set(on bool) error {
	program, err := os.Executable()
	switch {
	case !on:
		err = disable()
	case err == nil:
		err = enable(program)
	}
	if err != nil {
		return fmt.Errorf("cannot change whether Sayso starts at login: %w", err)
	}
	return nil
}
