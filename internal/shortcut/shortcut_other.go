//go:build !linux

package shortcut

// Listen does nothing: Sayso has no global shortcut on this system.
func Listen(bool, func()) error { return nil }
