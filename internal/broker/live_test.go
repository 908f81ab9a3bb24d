package broker

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

func (b *bench) tellStage(stage action.Stage, message string) {
	b.send(action.Event{Stage: stage, Message: message}).gets(action.Pass)
}

func TestSessionsGoThroughTheirStates(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		var states []surface.SessionState
		for _, event := range []action.Event{
			{Stage: action.Prompted, Prompt: "Deploy with API_KEY=hunter2\nand more"},
			{Stage: action.Before, Action: command("rm -r a")},
			{Stage: action.TurnEnded},
			{Stage: action.Before, Action: read()},
			{Stage: action.NeedsUser},
			{Stage: action.Done},
			{Stage: action.TurnEnded, Subagent: "helper"},
			{Stage: action.TurnPaused},
			{Stage: action.TurnFailed},
		} {
			b.send(event)
			states = append(states, b.Snapshot().Sessions[0].State)
		}
		equal(b.t, fmt.Sprint(states), "[working waiting finished working waiting working working working failed]")
		equal(b.t, b.Snapshot().Sessions[0].Title, "Deploy with API_KEY=[secret]")
		b.send(action.Event{Stage: action.SessionEnded})
		equal(b.t, len(b.Snapshot().Sessions), 0)
	})
}

func TestASilentSessionAgesOut(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.tellStage(action.Prompted, "")
		time.Sleep(workingFor - time.Minute)
		b.tellStage(action.TurnEnded, "")
		time.Sleep(finishedFor - time.Minute)
		equal(b.t, len(b.Snapshot().Sessions), 1)
		time.Sleep(activeFor + time.Minute)
		equal(b.t, len(b.Snapshot().Sessions), 0)
		b.locked(func() { equal(b.t, b.ageing, nil) })
	})
}

func TestWhichTurnsAreNews(t *testing.T) {
	onBench(t, editing, func(b *bench) {
		turn := func(end action.Stage, message string, work func()) []surface.News {
			b.tellStage(action.Prompted, "")
			work()
			b.tellStage(end, message)
			return b.Snapshot().News
		}
		nothing := func() {}
		slow := func() { time.Sleep(longTurn + time.Second) }
		equal(b.t, turn(action.TurnEnded, "", func() { b.overwrite("new") })[0].FilesChanged, 1)
		equal(b.t, len(turn(action.TurnEnded, "Done.", nothing)), 0)
		equal(b.t, turn(action.TurnEnded, "Done.\n\n**Shall I go on?**\n", nothing)[0].AsksQuestion, true)
		equal(b.t, turn(action.TurnEnded, "Long.\n\nAll done.", slow)[0].Message, "All done.")
		equal(b.t, len(turn(action.TurnCancelled, "", slow)), 0)
		equal(b.t, turn(action.TurnFailed, "No credit", nothing)[0].Session.State, surface.Failed)
		equal(b.t, turn(action.NeedsUser, "", nothing)[0].Session.State, surface.Waiting)
		equal(b.t, len(turn(action.NeedsUser, "", func() { b.run("rm -r a") })), 0)

		turn(action.TurnEnded, "", slow)
		b.tellStage(action.SessionEnded, "")
		equal(b.t, len(b.Snapshot().News), 1)
		b.set(prefs.SetSessionNews{})
		equal(b.t, len(turn(action.TurnFailed, "", nothing)), 1)
	})
}

func TestStoppingAndPausing(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		other := read()
		other.Session = "s2"
		waiting := b.run("rm -r a")
		id := b.Snapshot().Sessions[0].ID
		b.Do(surface.StopSession{ID: id, Stopped: true})
		waiting.gets(action.Deny)
		b.before(read()).gets(action.Deny)
		b.before(other).gets(action.Allow)
		b.Do(surface.StopSession{ID: id})
		b.before(read()).gets(action.Allow)

		b.Do(surface.PauseAll{Paused: true})
		later := read()
		later.Session = "s3"
		b.before(other).gets(action.Deny)
		b.before(later).gets(action.Deny)
		b.tellStage(action.Prompted, "")
		b.before(read()).gets(action.Allow)
		b.Do(surface.PauseAll{})
		b.before(later).gets(action.Allow)
	})
}

func TestNamesakesAreToldApart(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		for _, parent := range []string{"work", "play"} {
			a := command("rm -r a")
			a.Session, a.Workspace = parent, filepath.Join(b.project, parent, "api")
			equal(b.t, os.MkdirAll(a.Workspace, 0o700), nil)
			b.before(a)
		}
		equal(b.t, filepath.ToSlash(b.newest().Place), "play/api")
		equal(b.t, filepath.ToSlash(b.Snapshot().Sessions[0].Place), "work/api")
	})
}

func TestAlwaysRejectDeniesWhatItShowedAndADangerHasNoAlways(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		p := b.run("git push --force")
		request := b.newest()
		equal(b.t, len(request.Offers), 0)
		b.Do(surface.Reject{ID: request.ID, Always: true})
		p.gets(action.Deny)
		contains(b.t, b.run("git push --force").gets(action.Deny).Reason, "“"+request.Deniable+"”")
	})
}
