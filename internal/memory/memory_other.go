//go:build !linux

package memory

// releaseProgram leaves it to the system.
func releaseProgram() {}
