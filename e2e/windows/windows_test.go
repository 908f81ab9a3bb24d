package windows

import (
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// Points in the windows as they first open.
var (
	toggleAll = image.Pt(850, 338)
	lastGroup = image.Pt(500, 508)
	// todoStar is in sight at the end of the Actions page, with the last group open.
	todoStar     = image.Pt(870, 568)
	cardHeadline = image.Pt(300, 24)
)

func waitSummary(t *testing.T, d *rig.Desktop, summary string) {
	t.Helper()
	rig.Eventually(
		t,
		"the tray to say "+summary,
		func() bool { return strings.HasSuffix(d.Menu()[0].Label, ": "+summary) },
	)
}

// repeat gives input until it has had its effect, as a window ignores it at first.
func repeat(t *testing.T, input func(), done func() bool) {
	t.Helper()
	rig.Eventually(t, "the input to count", func() bool {
		if done() {
			return true
		}
		input()
		return false
	})
}

func ended(p *rig.Process) func() bool { return func() bool { return !p.Running() } }

func TestToggleAllAndAStarReachTheTrayAndSurviveARestart(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	d.WriteSettings(`{}`)
	d.Start()
	settings := waitWindow(t, d, "Sayso Settings")
	waitSummary(t, d, "Read, Safe Commands")
	if _, starred := d.Menu().Find("Update todo list"); starred {
		t.Fatal("it is a favourite already")
	}

	settings.click(toggleAll)
	warning := waitWindow(t, d, "Sayso Warning")
	waitSummary(t, d, "Read, Safe Commands")
	turnOn := warning.lastButton()
	repeat(t, func() { warning.click(turnOn) }, func() bool { return len(d.Windows("Sayso Warning")) == 0 })
	waitSummary(t, d, "All")

	d.Run("xdotool", "windowactivate", "--sync", settings.id)
	settings.click(lastGroup)
	settings.settle()
	d.Keys("End")
	settings.settle()
	settings.click(todoStar)
	d.WaitMenu("Update todo list")
	rig.Eventually(t, "the star to be saved", func() bool {
		saved, _ := os.ReadFile(d.SettingsFile())
		return strings.Count(string(saved), `"todos"`) == 2
	})

	d.Kill()
	d.WaitNoWindow("Sayso Settings")
	d.Start("--background")
	waitSummary(t, d, "All")
	if !d.WaitMenu("Update todo list").Checked || !d.WaitMenu("Toggle all").Checked {
		t.Errorf("after a restart the menu is %+v", d.Menu())
	}
}

func TestWithoutNotificationsTheCardDecides(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoNotifications)
	d.WriteSettings(`{}`)
	d.Start("--background")
	ask := func(command string) (*rig.Process, window) {
		d.WaitNoWindow("Sayso Request")
		return d.AskCommand(command), waitWindow(t, d, "Sayso Request")
	}
	expect := func(p *rig.Process, decision action.Decision, reason string) {
		t.Helper()
		if v := p.Verdict(); v.Decision != decision || !strings.Contains(v.Reason, reason) {
			t.Fatalf("got %+v, want %s", v, decision)
		}
	}

	asked, card := ask("rm -rf build")
	approve := card.lastButton()
	repeat(t, func() { card.click(approve) }, ended(asked))
	expect(asked, action.Allow, "by the user")

	// Enter, pressed well past the guard, would approve if the card took keys unclicked.
	asked, card = ask("git push")
	for start := time.Now(); time.Since(start) < 1500*time.Millisecond; {
		d.Keys("Return")
	}
	card.click(cardHeadline)
	repeat(t, func() { d.Keys("Escape") }, ended(asked))
	expect(asked, action.Deny, "rejected")

	asked, card = ask("git push --tags")
	card.click(cardHeadline)
	repeat(t, func() { d.Keys("Return") }, ended(asked))
	expect(asked, action.Allow, "by the user")
}

func TestHoldingEnterApprovesOneRequest(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoNotifications)
	d.WriteSettings(`{}`)
	d.Start("--background")
	first := d.Ask(
		action.Action{
			Kind:  action.Edit,
			Paths: []string{"big.txt"},
			Diff:  strings.Repeat("+a line of a 10 MB edit\n", 440_000),
		},
	)
	d.WaitWindow("Sayso Request")
	second := d.AskCommand("rm -rf " + strings.Repeat("build/100KB ", 8500))
	var card window
	rig.Eventually(t, "the list of requests", func() bool {
		card = waitWindow(t, d, "Sayso Request")
		return card.settle().Bounds().Dx() > 800
	})
	card.click(cardHeadline)

	repeat(t, func() { d.Run("xdotool", "keyup", "Return", "keydown", "Return", "sleep", "3") }, ended(first))
	d.Run("xdotool", "keyup", "Return")
	repeat(t, func() { d.Keys("Escape") }, ended(second))
	if a, b := first.Verdict().Decision, second.Verdict().Decision; a != action.Allow || b != action.Deny {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestWithoutATrayALaunchLeadsToAWaitingRequest(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray)
	d.WriteSettings(`{}`)
	d.Start("--background")
	asked := d.AskCommand("git push")
	d.Dismiss(d.WaitNotification("git push"))

	d.Run("sayso")
	waitWindow(t, d, "Sayso Request")
	repeat(t, func() { d.Keys("Return") }, ended(asked))
	if v := asked.Verdict(); v.Decision != action.Allow {
		t.Errorf("got %+v", v)
	}
}
