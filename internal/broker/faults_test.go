package broker

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/prefs"
)

// slowIn makes each verdict in one workspace wait until the channel is closed.
func (b *bench) slowIn(workspace string) chan struct{} {
	answers := make(chan struct{})
	b.check = func(p *policy.Policy, r policy.Request) policy.Judgement {
		if r.Actions[0].Workspace == workspace {
			<-answers
		}
		return p.JudgeRequest(r)
	}
	return answers
}

func TestAHungDiskDelaysNoOtherProjectAndApprovesNothing(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		hung := read()
		hung.Workspace = b.t.TempDir()
		answers := b.slowIn(hung.Workspace)

		left, stays := b.before(hung).waits(), b.before(hung).waits()
		b.before(read()).gets(action.Allow)
		left.leave()
		left.gets(action.Deny)

		time.Sleep(slowDisk)
		contains(b.t, b.newest().Reason, "slow or not answering")
		close(answers)
		stays.waits()
		b.recorded(history.AutoApproved, history.Withdrawn, history.Waiting)
		equal(b.t, len(b.stuck), 0)
	})
}

func TestAHungDiskTiesUpOnlySoManyThreads(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		defer close(b.slowIn(b.project))
		for range maxStuck {
			b.before(read())
		}
		time.Sleep(slowDisk)
		synctest.Wait()
		b.before(read())
		equal(b.t, len(b.Snapshot().Waiting), maxStuck+1)
	})
}

func TestASlowVerdictIsStillGivenByTheRulesThenInForce(t *testing.T) {
	for _, on := range []bool{true, false} {
		onBench(t, `{}`, func(b *bench) {
			answers := b.slowIn(b.project)
			p := b.before(read())
			time.Sleep(5 * time.Second)
			b.set(prefs.SetMaster{On: on})
			close(answers)
			synctest.Wait()
			equal(b.t, len(p.verdict) == 1, on)
		})
	}
}

func TestAPanicInThePolicyAsks(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.check = func(*policy.Policy, policy.Request) policy.Judgement { panic("broken") }
		p := b.before(read()).waits()
		contains(b.t, b.newest().Reason, "Sayso failed")
		b.Do(surface.Reject{ID: b.newest().ID})
		p.gets(action.Deny)
	})
}

func TestAPanicUnderTheLockHangsNothing(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.Do(surface.HoldPreset{Preset: prefs.Balanced, For: time.Hour})
		clock := b.wall
		b.locked(func() { b.wall = func() time.Time { panic("broken") } })

		b.Do(surface.Change{Change: prefs.SetSound{}})
		time.Sleep(2 * time.Minute) // the timed preset's timer
		func() {
			defer func() { equal(b.t, recover() != nil, true) }()
			b.Ask(b.t.Context(), read(), func(time.Duration) {})
		}()

		b.locked(func() { b.wall = clock })
		b.before(read()).gets(action.Allow)
		equal(b.t, len(b.hooks), 0)
	})
}

func TestAChangeOfSettingsFreesOnlyWhatIsRoutine(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		prompt := func(call string, noAskRules bool) *pending {
			event := action.Event{Stage: action.Before, Action: edit(), Call: call, NoAskRules: noAskRules}
			event.Can.ForcesPrompt = true
			b.send(event).gets(action.Ask)
			event.Stage = action.Permission
			return b.send(event).waits()
		}
		editing, unruled, ruled := b.before(edit()), prompt("1", true), prompt("2", false)
		destroying := b.run("terraform destroy")
		b.Do(surface.HoldPreset{Preset: prefs.HandsOff, For: 15 * time.Minute})
		b.Do(surface.Confirm{ID: b.Snapshot().Warning.ID, Yes: true})
		editing.gets(action.Allow)
		unruled.gets(action.Allow)
		ruled.waits()
		destroying.waits()
		contains(b.t, b.newest().Reason, "still needs your answer")
	})
}

func TestAYesDoesNotCoverLeavingTheSandboxUnsaid(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		event := action.Event{Stage: action.Before, Action: command("rm a"), Call: "c"}
		p := b.send(event)
		b.Do(surface.Approve{ID: b.newest().ID})
		p.gets(action.Allow)
		event.Stage, event.LeavesSandbox = action.Permission, true
		b.send(event).waits()
		contains(b.t, b.newest().Reason, "without the agent's usual limits")
		b.recorded(history.Waiting)
	})
}

func TestMaxRequestsOutlastsOtherSessions(t *testing.T) {
	onBench(t, `{"max_requests": 1}`, func(b *bench) {
		b.before(read()).gets(action.Allow)
		for i := range 3 * idleSessions {
			time.Sleep(time.Millisecond)
			b.send(action.Event{Stage: action.Prompted, Action: action.Action{Session: fmt.Sprint(i)}})
		}
		b.before(read()).waits()
		equal(b.t, len(b.sessions) <= 2*idleSessions, true)
	})
}

func TestStopHoldsUntilTheUsersNextPrompt(t *testing.T) {
	onBench(t, `{"max_requests": 1}`, func(b *bench) {
		b.before(read()).gets(action.Allow)
		other, p := b.run("rm a"), b.before(read())
		b.Do(surface.Reject{ID: b.newest().ID, Stop: true})
		equal(b.t, p.gets(action.Deny).Stop, true)
		other.gets(action.Deny)
		b.send(action.Event{Stage: action.Prompted, Subagent: "helper"})
		contains(b.t, b.before(read()).gets(action.Deny).Reason, "stopped this session")
		b.send(action.Event{Stage: action.Prompted})
		b.before(read()).gets(action.Allow)
	})
}

func TestANoteWithAnApprovalReachesTheAgent(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		approve := func(call string) action.Verdict {
			p := b.send(action.Event{Stage: action.Before, Action: command("rm a"), Call: call})
			b.Do(surface.Approve{ID: b.newest().ID, Note: "Only this one"})
			return p.gets(action.Allow)
		}
		contains(b.t, approve("").Note, "Only this one")
		equal(b.t, approve("c").Note, "")
		contains(b.t, b.send(action.Event{Stage: action.Done, Call: "c"}).gets(action.Pass).Note, "Only this one")
		contains(b.t, b.records()[1].Reason, "Your note: Only this one")
	})
}
