package broker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

func TestEachWayARequestEnds(t *testing.T) {
	onBench(t, `{"denied_commands": ["git push"]}`, func(b *bench) {
		b.run("git status").gets(action.Allow)
		b.run("git push").gets(action.Deny)

		p := b.run("rm -rf build").waits()
		b.recorded(history.AutoApproved, history.Denied, history.Waiting)
		first := b.newest().ID
		b.Do(surface.Approve{ID: first})
		p.gets(action.Allow)

		p = b.run("rm -rf docs")
		b.Do(surface.Approve{ID: first})
		p.waits()
		b.Do(surface.Reject{ID: b.newest().ID, Note: "Keep the docs"})
		equal(b.t, strings.HasSuffix(p.gets(action.Deny).Reason, "Keep the docs"), true)

		p = b.run("rm a")
		p.leave()
		p.gets(action.Deny)

		contains(b.t, b.run("rm b").after(action.AttendedWait, action.Deny).Reason, "not a rejection")
		unattended := action.Abilities{Wait: action.UnattendedWait}
		p = b.send(action.Event{Stage: action.Before, Action: command("rm c"), Can: unattended})
		p.after(action.UnattendedWait, action.Deny)
		b.recorded(history.AutoApproved, history.Denied, history.Approved, history.Rejected,
			history.Withdrawn, history.Unanswered, history.Unanswered)
	})
}

func TestWaitingRequestsAreJudgedAgain(t *testing.T) {
	onBench(t, `{"enabled": false}`, func(b *bench) {
		reading, removing, pushing := b.before(read()).waits(), b.run("rm a"), b.run("git push")
		b.set(prefs.SetMaster{On: true})
		reading.gets(action.Allow)
		b.set(prefs.SetPrefix{Prefix: "git push", Denied: true, On: true})
		pushing.gets(action.Deny)
		removing.waits()
	})
}

func TestMaxRequests(t *testing.T) {
	onBench(t, `{"max_requests": 2}`, func(b *bench) {
		twice := func() {
			b.before(read()).gets(action.Allow)
			b.before(action.Action{Kind: action.Bookkeeping}).gets(action.Pass)
			b.before(read()).gets(action.Allow)
		}
		twice()
		other := read()
		other.Session = "s2"
		b.before(other).gets(action.Allow)
		b.send(action.Event{Stage: action.Prompted, Subagent: "helper"})
		p := b.before(read()).waits()
		equal(b.t, b.newest().Limit, true)
		b.Do(surface.Approve{ID: b.newest().ID})
		p.gets(action.Allow)
		twice()
		b.send(action.Event{Stage: action.Prompted})
		twice()
		b.before(read()).waits()
	})
}

func TestTheAgentsOwnLimitsHold(t *testing.T) {
	onBench(t, `{"mcp_tools": {"gh": ["list"]}, "allow": ["read", "safe-commands", "mcp"]}`, func(b *bench) {
		b.send(action.Event{Stage: action.Before, Action: read(), AllowLiftsLimit: true}).gets(action.Pass)
		b.send(action.Event{Stage: action.Permission, Action: read()}).waits()
		always := action.Abilities{AlwaysSendsPermission: true}
		b.send(action.Event{Stage: action.Permission, Action: read(), Can: always}).gets(action.Allow)
		tool := action.Action{Kind: action.MCP, Server: "gh", Tool: "list"}
		b.send(action.Event{Stage: action.Permission, Action: tool}).gets(action.Allow)

		escape := action.Event{Stage: action.Permission, Action: command("ls"), LeavesSandbox: true}
		b.send(escape).waits()
		equal(b.t, strings.Contains(b.newest().Reason, "usual limits"), true)
		b.set(prefs.SetSwitch{ID: prefs.AllCommands, On: true})
		b.send(escape).waits()
		b.Do(surface.Confirm{ID: b.Snapshot().Warning.ID, Yes: true})
		b.send(escape).gets(action.Allow)
	})
}

func TestAnApprovalByHandAnswersTheAgentsPromptOnce(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		event := action.Event{Stage: action.Before, Action: command("rm a"), Call: "c"}
		p := b.send(event)
		b.Do(surface.Approve{ID: b.newest().ID})
		p.gets(action.Allow)
		event.Stage = action.Permission
		b.send(event).gets(action.Allow)
		b.recorded(history.Approved)
		b.send(event).waits()
	})
}

func TestAnAnswerInTheTerminalWithdrawsOnlyThatRequest(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		prompt := func(subagent string) *pending {
			event := action.Event{Stage: action.Before, Action: command("rm a"), Call: "c", Subagent: subagent}
			event.Can.ForcesPrompt = true
			b.send(event).gets(action.Ask)
			event.Stage = action.Permission
			return b.send(event).waits()
		}
		one, two := prompt("one"), prompt("two")
		b.send(action.Event{Stage: action.Done, Call: "c", Subagent: "one"})
		one.gets(action.Pass)
		b.send(action.Event{Stage: action.TurnEnded})
		two.waits()
		b.send(action.Event{Stage: action.SessionEnded})
		two.gets(action.Pass)
		b.recorded(history.Approved, history.Withdrawn)
	})
}

func TestOnlyWhenTheAgentWouldAsk(t *testing.T) {
	onBench(t, `{"agents": {"agent": {"only_when_asked": true}}, "denied_commands": ["sudo"]}`, func(b *bench) {
		b.run("rm a").gets(action.Pass)
		b.run("sudo ls").gets(action.Deny)
		b.send(action.Event{Stage: action.Permission, Action: command("rm a")}).waits()
		b.set(prefs.SetMaster{On: false})
		b.run("ls").waits()
	})
}

func TestAnEditShowsAsADiff(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		if err := os.WriteFile(filepath.Join(b.project, "a.txt"), []byte("one\ntwo\n"), 0o600); err != nil {
			b.t.Fatal(err)
		}
		a := edit()
		a.Rewrites = []action.Rewrite{{Path: "a.txt", Old: "two", New: "2\n3"}}
		b.before(a)
		shown := b.newest()
		equal(b.t, strings.HasSuffix(shown.Action.Diff, " one\n-two\n+2\n+3\n"), true)
		equal(b.t, [2]int{shown.Added, shown.Removed}, [2]int{2, 1})
		equal(b.t, filepath.IsAbs(shown.Action.Paths[0]), true)
	})
}

func TestTooManyWaitingAreRefused(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		for range maxWaiting {
			b.before(action.Action{Kind: action.Other})
		}
		equal(b.t, strings.Contains(b.run("rm a").gets(action.Deny).Reason, "1,000"), true)
		b.run("ls").gets(action.Allow)
		equal(b.t, len(b.Snapshot().Waiting), maxWaiting)
	})
}
