package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// hang mounts a file system that never answers, like a share whose server has gone.
func hang(t *testing.T, folder string) {
	device, err := os.OpenFile("/dev/fuse", os.O_RDWR, 0)
	if err != nil {
		t.Skip("this machine has no FUSE:", err)
	}
	t.Cleanup(func() { _ = device.Close() })
	options := fmt.Sprintf("fd=%d,rootmode=40000,user_id=%d,group_id=%d", device.Fd(), os.Getuid(), os.Getgid())
	if err := syscall.Mount("hung", folder, "fuse", 0, options); err != nil {
		t.Skip("this machine does not let FUSE be mounted:", err)
	}
	t.Cleanup(func() { check(t, syscall.Unmount(folder, syscall.MNT_DETACH|syscall.MNT_FORCE)) })
}

func TestAHungMountDelaysNoOtherProject(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	share := t.TempDir()
	hung := filepath.Join(share, "shop")
	d.WriteSettings(fmt.Sprintf(`{"version": 2, "allow": ["read", "edit", "safe-commands"],
		"grants": [{"kind": "prefix", "value": "make deploy", "project": %[1]q},
			{"kind": "edit-folder", "value": %[1]q}],
		"extra_folders": {%[1]q: [%[2]q]}, "projects": {%[1]q: {"denied_commands": ["git push"]}}}`, hung, share))
	hang(t, share)
	sayso := d.Start("--background")

	inHung := d.Command("saysoctl", "hook", "claude-code")
	inHung.Env = append(inHung.Env, "CLAUDE_CONFIG_DIR="+filepath.Join(hung, "config"))
	const prompt = `{"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": %q}`
	inHung.Stdin = strings.NewReader(fmt.Sprintf(prompt, hung))
	d.Spawn(inHung).Wait()
	stuck := d.Ask(action.Action{Kind: action.Command, Command: "cat stuck.txt", Workspace: hung})

	decides(t, d.AskCommand("ls"), action.Allow)
	decides(t, d.Ask(action.Action{Kind: action.Edit, Paths: []string{"a.txt"}}), action.Allow)
	asking := d.AskCommand("rm -rf build")
	d.WaitNotification("rm -rf build")
	asking.Stop()

	stuck.Stop()
	waitLogged(t, d, "withdrawn", "cat stuck.txt")
	check(t, syscall.Kill(d.Pid(), syscall.SIGTERM))
	if result := sayso.Wait(); result.Exit != 0 {
		t.Errorf("Sayso ended with %+v", result)
	}
}
