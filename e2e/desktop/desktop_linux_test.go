package desktop

import (
	"slices"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

const (
	card     = "Sayso Request"
	service  = "org.freedesktop.Notifications"
	path     = "/org/freedesktop/Notifications"
	settings = `{"sound": false}`
)

func start(t testing.TB, options ...rig.Option) *rig.Desktop {
	t.Helper()
	d := rig.New(t, options...)
	d.WriteSettings(settings)
	d.Start("--background")
	return d
}

func wantDecision(t testing.TB, ask *rig.Process, want action.Decision) {
	t.Helper()
	if got := ask.Verdict(); got.Decision != want {
		t.Fatalf("got %+v, want %s", got, want)
	}
}

func wantButtons(t *testing.T, n rig.Notification, want ...string) {
	t.Helper()
	if !slices.Equal(n.Buttons, want) {
		t.Fatalf("%q has the buttons %q, want %q", n.Body, n.Buttons, want)
	}
}

// requestItem waits for the menu's line for a command.
func requestItem(t *testing.T, d *rig.Desktop, command string) (item rig.Item) {
	t.Helper()
	rig.Eventually(t, command+" in the menu", func() bool {
		for _, item = range d.Menu() {
			_, named := item.Items.Find(command)
			if _, complete := item.Items.Find("Details"); named && complete {
				return true
			}
		}
		return false
	})
	return item
}

func choice(t *testing.T, d *rig.Desktop, command, label string) rig.Item {
	t.Helper()
	item, ok := requestItem(t, d, command).Items.Find(label)
	if !ok {
		t.Fatalf("%s has no %s", command, label)
	}
	return item
}

// wantUnanswered rejects a request, which shows that nothing had approved it.
func wantUnanswered(t *testing.T, d *rig.Desktop, ask *rig.Process, command string) {
	t.Helper()
	if !ask.Running() {
		t.Fatalf("%s was answered: %s", command, ask.Output())
	}
	d.ClickItem(choice(t, d, command, "Reject"))
	wantDecision(t, ask, action.Deny)
}
