package guests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

func TestApproveAndRejectInTheDarkTheme(t *testing.T) {
	s := start(t, rig.Dark)
	for label, want := range map[string]action.Decision{"Approve": action.Allow, "Reject": action.Deny} {
		ask, n := s.ask("rm 'a  b'")
		s.keepPicture("dark")
		s.click(s.button(n, label))
		s.wantDecision(ask, want)
		s.WaitNoNotification()
	}
}

func TestAlwaysAndADangerInTheDarkTheme(t *testing.T) {
	s := start(t, rig.Dark)
	ask, n := s.ask("git push")
	s.keepPicture("always")
	s.click(s.button(n, "Always"))
	s.wantDecision(ask, action.Allow)
	s.WaitMenu("1 rule of yours")
	s.wantDecision(s.AskCommand("git push"), action.Allow)

	ask, n = s.ask("git push --force")
	s.keepPicture("danger")
	s.click(s.button(n, "Review"))
	s.WaitNoNotification() // the card has taken its place
	time.Sleep(2 * drawTime)
	s.keepPicture("card")
	if !ask.Running() {
		t.Errorf("Review answered: %s", ask.Output())
	}
}

func TestADoubleClickApprovesOneRequest(t *testing.T) {
	s := start(t)
	one, n := s.ask("rm one")
	two := s.AskCommand("rm two")
	s.SettleNotifications(s.WaitNotification("rm two"))
	s.point(s.button(n, "Approve"))
	s.Run("xdotool", "click", "--repeat", "2", "--delay", "350", "1")
	s.wantDecision(one, action.Allow)
	time.Sleep(2 * drawTime)
	s.keepPicture("double-click")
	if !two.Running() {
		t.Fatalf("the second request was answered: %s", two.Output())
	}
}

func TestSpaceApprovesNothing(t *testing.T) {
	s := start(t)
	ask, _ := s.ask("rm one")
	s.Keys("space")
	time.Sleep(drawTime)
	if !ask.Running() {
		s.wantDecision(ask, action.Deny)
	}
}

func TestApproveFromTheTray(t *testing.T) {
	s := start(t)
	approve := func() {
		ask := s.AskCommand("rm a_b_c")
		s.WaitMenu("a_b", "Approve")
		s.openRequest()
		s.keepPicture("tray")
		s.click(s.approveInMenu("a_b"))
		s.wantDecision(ask, action.Allow)
	}
	approve()
	// The menu has ten places for requests, so the eleventh takes the first one's.
	for i := range 9 {
		name := fmt.Sprint("file", i)
		ask := s.AskCommand("rm " + name)
		s.WaitMenu(name)
		ask.Stop()
		s.WaitNoNotification()
		time.Sleep(drawTime)
	}
	approve()
}

func TestAClickMeantForApproveTurnsOnNoSwitch(t *testing.T) {
	s := start(t)
	ask := s.AskCommand("rm one")
	s.WaitMenu("one", "Approve")
	s.openRequest()
	s.point(s.approveInMenu("one"))
	ask.Stop()
	s.Run("xdotool", "sleep", "0.3", "click", "1")
	time.Sleep(drawTime)
	if s.WaitMenu("Edit project files").Checked {
		t.Error("the click turned on Edit project files")
	}
}

// widest is the longest command of wide words that its notification offers to approve.
func (s *screen) widest(word string) string {
	s.t.Helper()
	command := "unknown"
	for {
		ask := s.AskCommand(command + " " + word + " #0")
		n := s.WaitNotification("unknown")
		ask.Stop()
		s.WaitNoNotification()
		if !slices.Contains(n.Buttons, "Approve") {
			return command
		}
		command += " " + word
	}
}

// The end of a command shows if a change to it changes the picture.
func TestTheLongestApprovableCommandShowsToItsEnd(t *testing.T) {
	s := start(t)
	look := func(command, picture string) string {
		// Plasma refuses the same notification twice within a second.
		time.Sleep(time.Second)
		ask, _ := s.ask(command)
		defer s.WaitNoNotification()
		defer ask.Stop()
		s.keepPicture(picture)
		return s.pixels()
	}
	if first := look("rm one", "light"); first != look("rm one", "light") {
		t.Fatal("the picture changes by itself")
	}
	for picture, length := range map[string]int{"wide-short-words": 5, "wide-words": 15, "wide-long-words": 30} {
		command := s.widest(strings.Repeat("W", length))
		if look(command+" #1", picture) == look(command+" #2", picture) {
			t.Errorf("the end of %s is hidden", command)
		}
	}
}
