package broker

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// agree says yes to the warning, which must be about a switch.
func (b *bench) agree(about prefs.ID) {
	b.t.Helper()
	warning := b.Snapshot().Warning
	if warning == nil || !slices.Contains(warning.Switches, about) {
		b.t.Fatalf("got the warning %v, want one about %s", warning, about)
	}
	b.Do(surface.Confirm{ID: warning.ID, Yes: true})
}

// root is the bench's project as Sayso names it.
func (b *bench) root() string {
	root, err := filepath.EvalSymlinks(b.project)
	equal(b.t, err, nil)
	return root
}

func editIn(workspace, session string) action.Action {
	a := edit()
	a.Workspace = workspace
	a.Session = session
	return a
}

func TestNothingElseRaisesAPinnedProject(t *testing.T) {
	onBench(t, `{"agents": {"agent": {"only_when_asked": true}}}`, func(b *bench) {
		b.set(prefs.SetProjectPreset{Project: b.root(), Preset: prefs.Careful})
		for _, scope := range []surface.HoldScope{{}, {Project: b.root()}} {
			b.Do(surface.HoldPreset{Scope: scope, Preset: prefs.HandsOff, For: time.Hour})
			b.agree(prefs.AllCommands)
			b.before(edit()).waits()
		}
		contains(b.t, b.Snapshot().Notice.Text, "switches of its own")
		b.before(editIn(b.t.TempDir(), "s2")).gets(action.Allow)
	})
}

func TestATimedPresetForOneProjectOrSession(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		other := b.t.TempDir()
		project := surface.HoldScope{Project: b.root()}
		b.Do(surface.HoldPreset{Scope: project, Preset: prefs.Balanced, For: time.Hour})
		b.before(edit()).gets(action.Allow)
		held := b.before(editIn(other, "s2")).waits()
		equal(b.t, b.summary(), "Read, Safe Commands")

		var session surface.HoldScope
		b.locked(func() { session.Session = b.waiting[0].session.id })
		b.Do(surface.HoldPreset{Scope: session, Preset: prefs.Balanced, For: 2 * time.Hour})
		held.gets(action.Allow)
		b.before(editIn(other, "s3")).waits()
		equal(b.t, len(b.Snapshot().ScopedHolds), 2)

		time.Sleep(time.Hour)
		b.before(edit()).waits()
		b.before(editIn(other, "s2")).gets(action.Allow)
		b.send(action.Event{Stage: action.SessionEnded, Action: editIn(other, "s2")})
		equal(b.t, len(b.Snapshot().ScopedHolds), 0)
	})
}

func TestRiskyChangesInAProjectWarn(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.set(prefs.SetProjectSwitch{Project: b.project, ID: prefs.Scripts, On: true})
		equal(b.t, len(b.Snapshot().Settings.Projects), 0)
		b.agree(prefs.Scripts)
		b.set(prefs.AddRules{Rules: []prefs.Rule{{Kind: prefs.AllowedCommand, Value: "*", Project: b.project}}})
		b.agree(prefs.AllCommands)

		b.set(prefs.SetProjectPreset{Project: b.project, Preset: prefs.Careful})
		b.set(prefs.UsePreset{ID: prefs.HandsOff})
		b.agree(prefs.EditAll)
		b.set(prefs.RemoveProject{Project: b.project})
		b.agree(prefs.EditAll)
	})
}

func TestAGrantGoesToTheProjectsRoot(t *testing.T) {
	for _, scope := range []surface.Scope{surface.ForProject, surface.Always} {
		onBench(t, `{}`, func(b *bench) {
			equal(b.t, os.Mkdir(filepath.Join(b.project, ".git"), 0o700), nil)
			equal(b.t, os.WriteFile(filepath.Join(b.project, ".git", "HEAD"), nil, 0o600), nil)
			b.set(prefs.SetProjectPreset{Project: b.root(), Preset: prefs.Careful})
			below := command("frob")
			below.Workspace = filepath.Join(b.project, "src")
			b.before(below).waits()
			b.Do(surface.Approve{ID: b.newest().ID, Scope: scope, Offer: b.newest().Offers[0]})
			equal(b.t, b.Snapshot().Settings.Grants[0].Project, b.root())
			b.run("frob").gets(action.Allow)
		})
	}
}

func TestTheAgentsOwnPromptIsForwarded(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		event := action.Event{Stage: action.Before, Action: command("frob"), Call: "c"}
		event.Can.ForcesPrompt = true
		event.OwnRules.Complete = true
		b.send(event).gets(action.Ask) // in a mode in which it asks nothing

		event.Call = "d"
		event.Can.Prompts.Commands = true
		b.send(event).gets(action.Pass)
		event.Stage = action.Permission
		b.send(event).waits()
		equal(b.t, len(b.newest().Offers), 1)

		// The user chose "don't ask again" in the agent.
		event.Stage = action.Before
		event.OwnRules.Users.Prefixes = []string{"frob"}
		b.send(event).gets(action.Allow)
	})
}

func TestARequestTellsOfAHabit(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		for range 3 {
			p := b.run("frob")
			equal(b.t, b.newest().Habit.Times, 0)
			b.Do(surface.Approve{ID: b.newest().ID})
			p.gets(action.Allow)
		}
		b.run("frob")
		equal(b.t, b.newest().Habit.Times, 3)
		equal(b.t, b.newest().Habit.Offer[0].Value, "frob")
		b.run("other")
		equal(b.t, b.newest().Habit.Times, 0)
	})
}

func TestAProjectsOwnMaxRequests(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.editSettings(`{"projects": {"` + filepath.ToSlash(b.project) + `": {"max_requests": 1}}}`)
		b.before(read()).gets(action.Allow)
		b.before(read()).waits()
		equal(b.t, b.newest().Limit, true)
	})
}
