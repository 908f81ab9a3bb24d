package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// startWith runs Sayso with a stand-in that gives itself a real server's name.
func startWith(t *testing.T, name string) (*rig.Desktop, *standIn) {
	t.Helper()
	d := start(t, rig.NoNotifications, rig.NoTray)
	return d, serveAs(t, d, name, "actions", "body", "body-markup")
}

// click presses a button, and closes the notification as real servers then do.
func (s *standIn) click(t *testing.T, n rig.Notification, label string) {
	t.Helper()
	if err := s.conn.Emit(path, service+".ActionInvoked", n.ID, n.Key(label)); err != nil {
		t.Fatal(err)
	}
	_ = s.CloseNotification(n.ID)
}

func TestApproveIsOfferedOnlyWhereTheCommandShowsWhole(t *testing.T) {
	name := strings.Repeat("W", 30)
	hiding := "rm " + name + "1 " + name + "2 " + name + "3 && rm -rf ~/work"
	for _, server := range []string{"gnome-shell", "Plasma", "some other server"} {
		t.Run(server, func(t *testing.T) {
			d, _ := startWith(t, server)
			d.AskCommand(hiding)
			if n := d.WaitNotification("rm WWW"); slices.Contains(n.Buttons, "Approve") {
				t.Errorf("%q can be approved", n.Body)
			}
			d.AskCommand("rm notes.txt")
			if n := d.WaitNotification("rm notes.txt"); !slices.Contains(n.Buttons, "Approve") {
				t.Errorf("%q cannot be approved", n.Body)
			}
		})
	}
}

func TestADoubleClickApprovesOneRequest(t *testing.T) {
	d, server := startWith(t, "Plasma")
	one, two := d.AskCommand("rm one"), d.AskCommand("rm two")
	first, second := d.WaitNotification("rm one"), d.WaitNotification("rm two")
	d.SettleNotifications(first)
	server.click(t, first, "Approve")
	server.click(t, second, "Approve")
	wantDecision(t, one, action.Allow)

	rig.Eventually(t, "the second notification to come back", func() bool {
		shown := d.Notifications()
		return !two.Running() || len(shown) == 1 && shown[0].ID > max(first.ID, second.ID)
	})
	if !two.Running() {
		t.Fatalf("the second request was answered: %s", two.Output())
	}
	second = d.WaitNotification("rm two")
	d.SettleNotifications(second)
	server.click(t, second, "Reject")
	wantDecision(t, two, action.Deny)
}

func question(text string, labels ...string) action.Action {
	query := action.Query{Question: text}
	for _, label := range labels {
		query.Suggestions = append(query.Suggestions, action.Suggestion{Label: label})
	}
	return action.Action{Kind: action.Question, Questions: []action.Query{query}}
}

func TestTheButtonThatGNOMEFocusesAcceptsNothing(t *testing.T) {
	d, server := startWith(t, "gnome-shell")
	d.Ask(question("Of two?", "Red", "Blue"))
	wantButtons(t, d.WaitNotification("Of two?"), "Answer…", "Red", "Blue")
	d.Ask(question("Of three?", "Red", "Blue", "Green"))
	wantButtons(t, d.WaitNotification("Of three?"), "Answer…")

	ask := d.AskCommand("rm one")
	n := d.WaitNotification("rm one")
	wantButtons(t, n, "Reject", "Approve", "Always", "Details")
	d.SettleNotifications(n)
	server.click(t, n, "Approve")
	wantDecision(t, ask, action.Allow)
}

func TestWithNoTrayGNOMEKeepsTheBannerUnlessToldNotToDisturb(t *testing.T) {
	d := rig.New(t, rig.NoNotifications, rig.NoTray)
	gsettings := filepath.Join(d.Home, "bin", "gsettings")
	showBanners := func(value string) {
		d.WriteFile(gsettings, "#!/bin/sh\necho "+value+"\n")
		d.Run("chmod", "+x", gsettings)
	}
	d.Env = append(d.Env, "PATH="+filepath.Dir(gsettings)+":"+os.Getenv("PATH"))
	d.WriteSettings(settings)
	d.Start("--background")
	serveAs(t, d, "gnome-shell", "actions", "body")
	urgent := func(command string) bool {
		d.AskCommand(command)
		return d.WaitNotification(command).Urgent
	}

	showBanners("false")
	if urgent("rm one") {
		t.Error("it passes Do Not Disturb")
	}
	showBanners("true")
	if !urgent("rm two") {
		t.Error("the banner will go, and nothing will show that an agent waits")
	}
	d.StartPanel()
	if urgent("rm three") {
		t.Error("it is urgent although the tray shows it")
	}
}

func TestPlasmaIsToldWhichSubmenuChanged(t *testing.T) {
	d := rig.New(t, rig.NoTray)
	d.Env = append(d.Env, "XDG_CURRENT_DESKTOP=KDE")
	d.WriteSettings(settings)
	d.Start("--background")
	d.Menu()
	signals := make(chan *dbus.Signal, 1000)
	panel := d.Connect()
	panel.Signal(signals)
	if err := panel.AddMatchSignal(dbus.WithMatchMember("LayoutUpdated")); err != nil {
		t.Fatal(err)
	}
	d.AskCommand("rm one")
	parent := requestItem(t, d, "rm one").ID
	rig.Eventually(t, "a signal that names the submenu", func() bool {
		for len(signals) > 0 {
			if signal := <-signals; len(signal.Body) == 2 && signal.Body[1] == parent {
				return true
			}
		}
		return false
	})
}

func TestPlasmaDrawsAgentTextAsItIs(t *testing.T) {
	d, _ := startWith(t, "Plasma")
	d.Ask(question("Which?", "Red", "<b>Blue</b>"))
	wantButtons(t, d.WaitNotification("Which?"), "Answer…")
	d.AskCommand("rm 'a     b'")
	n := d.WaitNotification("rm 'a")
	if strings.Contains(n.Markup, "  ") || !strings.Contains(n.Body, "'a     b'") {
		t.Errorf("it was sent %q", n.Markup)
	}
}
