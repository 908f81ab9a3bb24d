package faults

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/prefs"
)

func TestKillingTheTrayProcessApprovesNothing(t *testing.T) {
	d := running(t)
	asking, hooked := d.AskCommand("rm -rf one"), hook(d, "rm -rf two")
	waitPending(t, d, 2)
	d.Kill()
	if result := asking.Wait(); result.Exit != 3 || result.Stdout != "" {
		t.Errorf("ask ended with %+v", result)
	}
	output := hooked.Wait().Stdout
	contains(t, output, "Sayso stopped responding")
	if strings.Contains(output, `"allow"`) {
		t.Errorf("the hook printed %s", output)
	}

	// The socket is now stale.
	if result := hook(d, "echo hello").Wait(); result != (rig.Result{}) {
		t.Errorf("with Sayso gone the hook gave %+v, want no opinion", result)
	}
	d.Start("--background")
	waitLogged(t, d, "unanswered", "rm -rf two")
}

func TestAKillAtAnyMomentLosesNothing(t *testing.T) {
	d := running(t)
	d.WriteSettings(`{"denied_commands": ["git push"]} // mine`)
	random := rand.New(rand.NewPCG(7, 7))
	var approved []string
	for round := range 12 {
		// One agent is approved over and over, while the settings are saved over and over.
		var load sync.WaitGroup
		load.Go(func() {
			for i := 0; ; i++ {
				command := fmt.Sprintf("echo %d-%d.", round, i)
				ask := d.Command("saysoctl", "ask")
				ask.Stdin = strings.NewReader(`{"kind": "command", "command": "` + command + `"}`)
				if ask.Run() != nil {
					return
				}
				approved = append(approved, command)
			}
		})
		item := d.WaitMenu("Edit project files")
		for range 1 + random.IntN(20) {
			d.ClickAtOnce(item)
		}
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		d.Kill()
		load.Wait()

		settings, err := prefs.Load(d.SettingsFile())
		if err != nil || !slices.Equal(prefs.Prefixes(settings.DeniedCommands), []string{"git push"}) {
			t.Fatalf("the settings are now %+v, %v", settings, err)
		}
		d.Start("--background")
	}
	contains(t, content(t, d.SettingsFile()), "// mine")
	log := d.Ctl("", "log").Stdout
	for _, command := range approved {
		contains(t, log, command)
	}
	if problems := status(t, d).Problems; len(approved) == 0 || len(problems) > 0 {
		t.Errorf("%d approvals, and the problems %q", len(approved), problems)
	}
}

func TestKillingTheHookWithdrawsItsRequest(t *testing.T) {
	d := running(t)
	hooked := hook(d, "rm -rf build")
	d.WaitNotification("rm -rf build")
	hooked.Stop()
	d.WaitNoNotification()
	waitLogged(t, d, "withdrawn", "rm -rf build")
}

func TestKillingTheWindowProcessLosesNoRequest(t *testing.T) {
	d := running(t, rig.NoNotifications)
	asking := d.AskCommand("rm -rf build")
	child, err := strconv.Atoi(d.Run("xdotool", "getwindowpid", d.WaitWindow("Sayso Request")))
	check(t, err)
	if child == d.Pid() {
		t.Fatal("the tray process shows the window")
	}
	check(t, syscall.Kill(child, syscall.SIGKILL))
	waitProblem(t, d, "window could not be shown")
	d.ClickMenu("build", "Details")
	d.WaitWindow("Sayso Request")
	d.ClickMenu("build", "Reject")
	decides(t, asking, action.Deny)
}

func TestAStoppedTrayProcessApprovesNothing(t *testing.T) {
	d := running(t)
	check(t, syscall.Kill(d.Pid(), syscall.SIGSTOP))
	rig.Eventually(t, "Sayso is stopped", func() bool {
		return strings.Contains(content(t, fmt.Sprintf("/proc/%d/status", d.Pid())), "(stopped)")
	})
	output := hook(d, "echo hello").Wait().Stdout
	contains(t, output, "Sayso stopped responding")
	if strings.Contains(output, `"allow"`) {
		t.Errorf("the hook printed %s", output)
	}
	check(t, syscall.Kill(d.Pid(), syscall.SIGCONT))
	decides(t, d.AskCommand("echo again"), action.Allow)
	// The agent never heard a verdict, so the history must not claim one.
	if log := d.Ctl("", "log").Stdout; strings.Contains(log, "echo hello") && !strings.Contains(log, "withdrawn") {
		t.Errorf("the history says %s", log)
	}
}

func TestOfSeveralStartingAtOnceOneStays(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	d.WriteSettings(`{}`)
	var launches []*rig.Process
	for range 4 {
		launches = append(launches, d.Spawn(d.Command("sayso")))
	}
	rig.Eventually(t, "all but one have ended", func() bool {
		launches = slices.DeleteFunc(launches, func(p *rig.Process) bool { return !p.Running() && p.Wait().Exit == 0 })
		return len(launches) == 1
	})
	d.WaitWindow("Sayso Settings")
	decides(t, d.AskCommand("echo hello"), action.Allow)
	if windows := d.Windows("Sayso Settings"); len(windows) != 1 {
		t.Errorf("%d settings windows are open", len(windows))
	}
}

func TestWithNoGraphicsRequestsStillWait(t *testing.T) {
	for name, c := range map[string]struct{ env, problem string }{
		"no display": {"DISPLAY=", "found no screen"},
		"no GL":      {"__GLX_VENDOR_LIBRARY_NAME=none LIBGL_DRIVERS_PATH=/nonexistent", "window could not be shown"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := rig.New(t, rig.NoNotifications)
			d.Env = append(d.Env, strings.Fields(c.env)...)
			d.Start("--background")
			asking := d.AskCommand("rm -rf build")
			waitProblem(t, d, c.problem)
			decides(t, d.AskCommand("echo hello"), action.Allow)
			d.ClickMenu("build", "Approve")
			decides(t, asking, action.Allow)
		})
	}
}

func TestWithNoDesktopAtAllTheSocketStillWorks(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoNotifications, rig.NoTray)
	d.Env = []string{"HOME=" + d.Home}
	sayso := d.Start()
	decides(t, d.AskCommand("echo hello"), action.Allow)
	asking := d.AskCommand("rm -rf build")
	waitPending(t, d, 1)
	check(t, syscall.Kill(d.Pid(), syscall.SIGTERM))
	if quit, asked := sayso.Wait(), asking.Wait(); quit.Exit != 0 || asked.Exit != 3 {
		t.Errorf("Sayso ended with %+v, and ask with %+v", quit, asked)
	}
}
