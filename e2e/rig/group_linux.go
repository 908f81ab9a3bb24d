package rig

import (
	"os/exec"
	"syscall"
)

func ownGroup(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = !cmd.SysProcAttr.Setsid
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// killGroup leaves alone an id that has since gone to another process.
func killGroup(cmd *exec.Cmd, running bool) {
	if pid := cmd.Process.Pid; running || syscall.Kill(pid, 0) == syscall.ESRCH {
		_ = syscall.Kill(-pid, syscall.SIGKILL)
	}
}
