package mcpproxy

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// KeepArguments makes sure that a server gets its arguments as they are.
func KeepArguments(server *exec.Cmd) error {
	if ending := strings.ToLower(filepath.Ext(server.Path)); ending != ".cmd" && ending != ".bat" {
		return nil
	}
	line, err := batchLine(filepath.FromSlash(server.Path), server.Args[1:])
	if err != nil {
		return err
	}
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return err
	}
	server.Path = filepath.Join(system, "cmd.exe")
	server.SysProcAttr = &syscall.SysProcAttr{CmdLine: line}
	return nil
}
