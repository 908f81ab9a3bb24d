//go:build !windows

package mcpproxy

import "os/exec"

// KeepArguments makes sure that a server gets its arguments as they are, which here it does.
func KeepArguments(*exec.Cmd) error { return nil }
