package windows

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/e2e/rig"
)

// startCopy runs Sayso from a folder of its own, and returns the program's path.
func startCopy(t *testing.T, d *rig.Desktop) string {
	t.Helper()
	program := filepath.Join(d.Home, "sayso")
	d.Run("cp", rig.Bin("sayso"), program)
	d.WriteSettings(`{}`)
	d.Spawn(d.Command(program, "--background"))
	rig.Eventually(t, "Sayso to answer", func() bool { return d.Ctl("", "status").Exit == 0 })
	return program
}

// expectRefusal checks that a launch fails, and tells a user with no terminal why.
func expectRefusal(t *testing.T, d *rig.Desktop, launch *exec.Cmd, why string) {
	t.Helper()
	if result := d.Spawn(launch).Wait(); result.Exit == 0 || !strings.Contains(result.Stderr, why) {
		t.Fatalf("got %+v, want a refusal that says %q", result, why)
	}
	d.WaitNotification(why)
}

func TestALaunchOnAnotherDisplaySaysWhereSaysoIs(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray)
	other := rig.New(t, rig.NoTray)
	startCopy(t, d)
	launch := other.Command("sayso")
	launch.Env = append(launch.Env, "HOME="+d.Home)
	expectRefusal(t, other, launch, "another screen")
}

func TestALaunchBesideAnOlderSaysoSaysToQuitIt(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray)
	startCopy(t, d)
	// Version 0.1.0 leaves no such file.
	_ = os.Remove(d.StateFile(filepath.Join("run", "instance.json")))
	expectRefusal(t, d, d.Command("sayso"), "another version")
}

func TestARemovedSaysoSaysWhatToDo(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray)
	if err := os.Remove(startCopy(t, d)); err != nil {
		t.Fatal(err)
	}
	expectRefusal(t, d, d.Command("sayso"), "moved or removed")

	socket, err := net.Dial("unix", d.Socket())
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	fmt.Fprintln(socket, `{"version": 1, "op": "open"}`)
	d.WaitNotification("start it from its new place")
}

func TestWithNoDisplaySaysoSaysSoPlainly(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray, rig.NoNotifications)
	d.Env = slices.DeleteFunc(d.Env, func(v string) bool { return strings.HasPrefix(v, "DISPLAY=") })
	sayso := d.Start()
	rig.Eventually(t, "a message", func() bool { return strings.Contains(sayso.Output(), "no screen") })
	if strings.Contains(sayso.Output(), "goroutine") {
		t.Errorf("it printed a panic:\n%s", sayso.Output())
	}
}
