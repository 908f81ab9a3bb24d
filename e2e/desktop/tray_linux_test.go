package desktop

import (
	"fmt"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// pick works the open menu by keyboard, through the real panel.
func pick(t *testing.T, d *rig.Desktop, keys ...string) {
	t.Helper()
	d.OpenMenu()
	d.Keys("Down", "Right")
	rig.Eventually(t, "the submenu", func() bool { return d.OpenMenus() == 2 })
	d.SettleMenu()
	d.Keys(append(keys, "Return")...)
}

func TestApproveAndRejectFromThePanel(t *testing.T) {
	d := start(t)
	for _, c := range []struct {
		command string
		keys    []string
		want    action.Decision
	}{{"rm one", []string{"Down"}, action.Allow}, {"rm two", []string{"Down", "Down"}, action.Deny}} {
		ask := d.AskCommand(c.command)
		requestItem(t, d, c.command)
		if got := d.Tooltip(); got != "Sayso: Read, Safe Commands. 1 request is waiting." {
			t.Errorf("the tooltip is %q", got)
		}
		pick(t, d, c.keys...)
		wantDecision(t, ask, c.want)
		d.WaitNoNotification()
	}
}

func TestAStaleMenuAnswersNothing(t *testing.T) {
	d := start(t)
	// There are more rounds than the menu has places for requests.
	var stale []rig.Item
	for i := range 12 {
		command := fmt.Sprint("rm file", i, ".txt")
		ask := d.AskCommand(command)
		approve := choice(t, d, command, "Approve")
		d.SettleMenu()
		for _, item := range stale {
			d.ClickAtOnce(item)
		}
		wantUnanswered(t, d, ask, command)
		stale = append(stale, approve)
	}
}

func TestSwitchesAndPresets(t *testing.T) {
	d := start(t)
	ask := d.Ask(action.Action{Kind: action.Search, Query: "go generics"})
	d.WaitNotification("go generics")
	d.ClickMenu("All actions", "Search the web")
	wantDecision(t, ask, action.Allow)
	d.WaitNoNotification()
	d.WaitMenu("Auto-approve: Read, Safe Commands, Search")

	d.ClickMenu("Presets", "Careful")
	rig.Eventually(t, "Careful", func() bool { return d.WaitMenu("Presets", "Careful").Checked })
	d.ClickMenu("Presets", "Balanced for an hour")
	d.WaitMenu("Auto-approve: Read, Edit, Safe Commands, Preview")
	d.WaitMenu("Preset: Balanced, for 60 minutes more")
	d.ClickMenu("End now")
	rig.Eventually(t, "the hold to end", func() bool { return d.Menu()[0].Label == "Auto-approve: Read" })

	d.ClickMenu("Enable auto-approve")
	d.WaitMenu("Auto-approve: Off")
	d.Ask(action.Action{Kind: action.Read, Paths: []string{"README.md"}})
	d.WaitNotification("README.md")
}

func TestThePanelRestartsWhileARequestWaits(t *testing.T) {
	d := start(t)
	d.WaitIcon()
	// A notice that has been shown and closed must not stop Sayso watching for the panel.
	d.WriteSettings(`{"sound": false, "allow": ["read"]}`)
	d.Dismiss(d.WaitNotification("Sayso"))
	ask := d.AskCommand("rm one")
	before := choice(t, d, "rm one", "Details")
	d.StopPanel()
	d.StartPanel()
	rig.Eventually(t, "the submenus to be made anew", func() bool {
		return choice(t, d, "rm one", "Details").ID != before.ID
	})
	pick(t, d, "Down")
	wantDecision(t, ask, action.Allow)
}

func TestADesktopWithNoTray(t *testing.T) {
	d := start(t, rig.NoTray)
	ask := d.AskCommand("rm one")
	d.Press(d.WaitNotification("rm one"), "Approve")
	wantDecision(t, ask, action.Allow)
	d.Run("sayso")
	d.WaitWindow("Sayso Settings")
	d.StartPanel()
	d.WaitIcon()
}

func TestADesktopWithNoSessionBus(t *testing.T) {
	d := rig.New(t, rig.NoTray, rig.NoNotifications)
	d.WriteSettings(settings)
	d.Env = append(d.Env, "DBUS_SESSION_BUS_ADDRESS=unix:path="+d.Home+"/no-bus")
	sayso := d.Start("--background")
	d.AskCommand("rm one")
	d.WaitWindow(card)
	d.Run("sh", "-c", fmt.Sprint("kill -TERM ", d.Pid()))
	if result := sayso.Wait(); result.Exit != 0 || strings.Contains(result.Stderr, "panic") {
		t.Errorf("got %+v", result)
	}
}

func TestSaysoEndsWithTheSession(t *testing.T) {
	d := rig.New(t)
	d.WriteSettings(settings)
	sayso := d.Start("--background")
	ask := d.AskCommand("rm one")
	requestItem(t, d, "rm one")
	d.StopBus()
	if result := sayso.Wait(); result.Exit != 0 {
		t.Errorf("sayso: %+v", result)
	}
	if result := ask.Wait(); result.Exit == 0 {
		t.Errorf("the request was approved: %+v", result)
	}
}

func TestQuitAsksFirst(t *testing.T) {
	d := start(t)
	d.ClickMenu("Quit")
	d.WaitWindow("Quit Sayso")
	wantDecision(t, d.AskCommand("git status"), action.Allow)
}

func TestQuitNeedsNoWindow(t *testing.T) {
	d := rig.New(t)
	d.WriteSettings(settings)
	d.Env = append(d.Env, "DISPLAY=")
	sayso := d.Start("--background")
	d.ClickMenu("Quit")
	if result := sayso.Wait(); result.Exit != 0 {
		t.Errorf("got %+v", result)
	}
}
