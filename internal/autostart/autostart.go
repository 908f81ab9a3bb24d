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
	if err := set(on); err != nil {
		return fmt.Errorf("cannot change whether Sayso starts at login: %w", err)
	}
	return nil
}

func set(on bool) error {
	if !on {
		return disable()
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	return enable(program)
}
