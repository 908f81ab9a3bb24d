package desktop

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

func TestApproveAndRejectFromANotification(t *testing.T) {
	d := start(t)
	build, dist := d.AskCommand("rm -rf build"), d.AskCommand("rm -rf dist")
	first, second := d.WaitNotification("rm -rf build"), d.WaitNotification("rm -rf dist")
	wantButtons(t, first, "Always", "Approve", "Reject", "Details")
	who, _, _ := strings.Cut(first.Body, "\n")
	if who != "Claude Code · project" || !strings.HasPrefix(first.Title, "Delete") {
		t.Errorf("it reads %q, %q", first.Title, first.Body)
	}
	d.Press(second, "Reject")
	wantDecision(t, dist, action.Deny)
	d.Press(first, "Approve")
	wantDecision(t, build, action.Allow)
	d.WaitNoNotification()
}

func TestAnEditShowsItsPathAndSize(t *testing.T) {
	d := start(t)
	const diff = "--- a\n+++ b\n@@ -1 +1,2 @@\n-a\n+b\n+c\n"
	d.Ask(action.Action{Kind: action.Edit, Paths: []string{"README.md"}, Diff: diff})
	n := d.WaitNotification("./README.md  (+2 −1 lines)")
	wantButtons(t, n, "Always", "Approve", "Reject", "Details")
}

func TestALongCommandMustBeReviewed(t *testing.T) {
	d := start(t)
	ask := d.AskCommand("rm " + strings.Repeat("a", 200) + " secret")
	n := d.WaitNotification("rm aaa")
	wantButtons(t, n, "Review", "Reject")
	d.Press(n, "Review")
	d.WaitWindow(card)
	if !ask.Running() {
		t.Errorf("Review answered: %s", ask.Output())
	}
}

func TestClosingAnswersNothing(t *testing.T) {
	d := start(t)
	ask := d.AskCommand("rm -rf build")
	d.Dismiss(d.WaitNotification("rm -rf build"))
	wantUnanswered(t, d, ask, "rm -rf build")
}

func TestANotificationGoesWithItsAgentOrWithSayso(t *testing.T) {
	d := start(t)
	ask := d.AskCommand("rm one")
	d.WaitNotification("rm one")
	ask.Stop()
	d.WaitNoNotification()

	d.AskCommand("rm two")
	d.WaitNotification("rm two")
	d.Run("sh", "-c", fmt.Sprint("kill -TERM ", d.Pid()))
	d.WaitNoNotification()
}

func TestMoreThanThreeShareOne(t *testing.T) {
	d := start(t)
	var asks []*rig.Process
	for i := range 7 {
		asks = append(asks, d.AskCommand(fmt.Sprint("rm file", i)))
	}
	wantButtons(t, d.WaitNotification("7 requests are waiting"), "Review")
	rig.Eventually(t, "one notification", func() bool { return len(d.Notifications()) == 1 })
	d.WaitMenu("2 more waiting")
	for _, ask := range asks[1:] {
		ask.Stop()
	}
	d.Press(d.WaitNotification("rm file0"), "Approve")
	wantDecision(t, asks[0], action.Allow)
	d.WaitNoNotification()
}

func TestAQuestionIsAnsweredWithAButton(t *testing.T) {
	d := start(t)
	ask := d.Ask(action.Action{Kind: action.Question, Questions: []action.Query{
		{Question: "Which colour?", Suggestions: []action.Suggestion{{Label: "Red"}, {Label: "<b>_Blue</b> & co"}}},
	}})
	d.Press(d.WaitNotification("Which colour?"), "<b>_Blue</b> & co")
	if got := ask.Verdict(); !slices.Equal(got.Answers, []string{"<b>_Blue</b> & co"}) {
		t.Errorf("got %+v", got)
	}
}

func TestMaxRequestsAsksToGoOn(t *testing.T) {
	d := rig.New(t)
	d.WriteSettings(`{"sound": false, "max_requests": 1}`)
	d.Start("--background")
	wantDecision(t, d.AskCommand("git status"), action.Allow)
	ask := d.AskCommand("git log")
	d.Press(d.WaitNotification("Max requests"), "Go on")
	wantDecision(t, ask, action.Allow)
}

func TestAgentTextStaysText(t *testing.T) {
	d := start(t)
	ask := d.Ask(action.Action{
		Kind: action.Command, Agent: "<i>a</i>\u202e", Workspace: filepath.Join(d.Home, "<u>_p\n"),
		Command: "rm '<b>x</b>&amp;_y\x1b[2J\u202etxt\x00\nz'",
	})
	const shown = "rm '<b>x</b>&amp;_y<U+001B>[2J<U+202E>txt<U+0000> ↵ z'"
	n := d.WaitNotification(shown)
	if !strings.Contains(n.Title+"\n"+n.Body, "<i>a</i><U+202E> · <u>_p ↵ \n") {
		t.Errorf("it reads %q, %q", n.Title, n.Body)
	}
	requestItem(t, d, shown)
	// Press finds a notification by the text that the server really drew.
	d.Press(n, "Reject")
	wantDecision(t, ask, action.Deny)
}

func TestAProblemIsAnnouncedUntilItIsMended(t *testing.T) {
	d := start(t)
	d.WriteSettings(`{"allow": ["<b>$(x)"]}`)
	if n := d.WaitNotification("The settings file cannot be read"); !strings.Contains(n.Body, "<b>$(x)") {
		t.Errorf("it reads %q", n.Body)
	}
	d.WaitMenu("The settings file cannot be read", "Open Settings")
	d.WaitMenu("Auto-approve: Off")
	d.WriteSettings(`{"allow": ["read"]}`)
	rig.Eventually(t, "the problem to go", func() bool {
		_, listed := d.Menu().Find("cannot be read")
		return !listed && !slices.ContainsFunc(d.Notifications(), func(n rig.Notification) bool {
			return strings.Contains(n.Title, "cannot")
		})
	})
}
