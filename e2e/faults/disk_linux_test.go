package faults

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// smallDisk mounts 4 MB of memory on a folder, in the mount namespace that
// `make e2e` gives the tests.
func smallDisk(t *testing.T, dir string) {
	check(t, os.MkdirAll(dir, 0o700))
	check(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=4m"))
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
}

func fill(t *testing.T, dir string) (free func()) {
	filler := filepath.Join(dir, "filler")
	if os.WriteFile(filler, make([]byte, 5<<20), 0o600) == nil {
		t.Fatal("the disk did not fill")
	}
	return func() { check(t, os.Remove(filler)) }
}

func TestAFullDiskApprovesNothingUnrecorded(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	smallDisk(t, d.StateFile(""))
	d.Start("--background")
	decides(t, d.AskCommand("echo before"), action.Allow)

	free := fill(t, d.StateFile(""))
	asking := d.AskCommand("echo during")
	waitProblem(t, d, "cannot write its history")
	d.Press(d.WaitNotification("echo during"), "Approve")
	decides(t, asking, action.Allow)

	free()
	decides(t, d.AskCommand("echo after"), action.Allow)
	for _, command := range []string{"echo before", "echo during", "echo after"} {
		waitLogged(t, d, "approved", command)
	}
}

func TestASaveThatFailsLeavesTheFileWhole(t *testing.T) {
	for name, spoil := range map[string]func(*testing.T, string){
		"full": func(t *testing.T, dir string) { fill(t, dir) },
		"read-only": func(t *testing.T, dir string) {
			check(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const settings = `{"denied_commands": ["git push"]}`
			d := rig.New(t)
			smallDisk(t, filepath.Dir(d.SettingsFile()))
			d.WriteSettings(settings)
			d.Start("--background")
			spoil(t, filepath.Dir(d.SettingsFile()))
			d.ClickMenu("Read project files")
			waitProblem(t, d, "could not be saved")
			// Off is kept in the state folder instead, and so outlasts a restart.
			if result := d.Ctl("", "off"); result.Exit != 0 {
				t.Errorf("off ended with %+v", result)
			}
			d.Kill()
			d.Start("--background")
			d.WaitMenu("Auto-approve: Off")
			if got := content(t, d.SettingsFile()); got != settings {
				t.Errorf("the file now holds %q", got)
			}
		})
	}
}

func TestAReadOnlyHomeIsExplained(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	smallDisk(t, d.StateFile(""))
	check(t, syscall.Mount("", d.StateFile(""), "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	contains(t, d.Spawn(d.Command("sayso")).Wait().Stderr, "can be written to")
	contains(t, d.Ctl(listing, "ask").Stderr, "not running")
}

func TestADamagedHistoryIsSetAside(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	damaged := strings.Repeat("not a database ", 1000)
	d.WriteFile(d.StateFile("history.db"), damaged)
	d.Start("--background")
	waitProblem(t, d, "was damaged")
	decides(t, d.AskCommand("echo hello"), action.Allow)
	waitLogged(t, d, "approved", "echo hello")
	if aside, _ := filepath.Glob(d.StateFile("history*damaged*")); len(aside) == 0 || content(t, aside[0]) != damaged {
		t.Errorf("set aside: %v", aside)
	}
}

func TestSettingsEditedFromOutside(t *testing.T) {
	d := running(t)
	d.WriteSettings("\ufeff{\r\n  // Notepad\r\n  \"allow\": [\"safe-commands\",],\r\n" +
		"  \"denied_commands\": [\"git push\"]\r\n}")
	d.WaitNotification("Auto-approved now: Safe Commands")

	broken := map[string]string{"{\n\"allow\": [oops": "line 2", `{"version": 99}`: "install the latest Sayso"}
	for text, want := range broken {
		d.WriteSettings(text)
		waitProblem(t, d, want)
		d.Kill()
		d.Start("--background")
		d.ClickMenu("Enable auto-approve")
		asking := d.AskCommand("echo hello")
		waitPending(t, d, 1)
		decides(t, d.AskCommand("git push"), action.Deny)
		asking.Stop()
		if got := content(t, d.SettingsFile()); got != text || status(t, d).Summary != "Off" {
			t.Errorf("the file now holds %q, and Sayso is %+v", got, status(t, d))
		}
	}
}

func TestSecretsAreNotKept(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	sayso := d.Start("--background")
	const secret = "Zq81xKp0Lm42Vn77Rt55Yw39Bc61Df08Gh24"
	commands := []string{
		"echo ghp_" + secret, "curl -H 'Authorization: Bearer " + secret + "' https://example.com",
		"API_TOKEN=" + secret + " ./deploy", "git clone https://me:" + secret + "@example.com/a.git",
		"mysql --password=" + secret,
	}
	for _, command := range commands {
		d.AskCommand(command)
	}
	d.Ask(action.Action{Kind: action.Edit, Paths: []string{"a.txt"}, Diff: "+" + secret})
	rig.Eventually(t, "all are recorded", func() bool {
		return strings.Count(d.Ctl("", "log").Stdout, "\n") == len(commands)+1
	})
	d.Kill()
	kept := sayso.Output()
	files, _ := filepath.Glob(d.StateFile("*.*"))
	for _, file := range files {
		kept += content(t, file)
	}
	contains(t, kept, "example.com")
	if strings.Contains(kept, secret) {
		t.Error("the secret is on the disk or in Sayso's output")
	}
}
