package broker

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

func TestEveryWayToARiskySwitchWarnsFirst(t *testing.T) {
	allCommands := action.Rule{Kind: action.SwitchRule, Value: "all-commands"}
	for _, intent := range []surface.Intent{
		surface.Change{Change: prefs.SetAll{On: true}},
		surface.Change{Change: prefs.UsePreset{ID: prefs.HandsOff}},
		surface.Change{Change: prefs.SetSwitch{ID: prefs.AllCommands, On: true}},
		surface.Change{Change: prefs.SetPrefix{Prefix: "*", On: true}},
		surface.Change{Change: prefs.SetGrant{Grant: prefs.Grant{Rule: allCommands}, On: true}},
		surface.HoldPreset{Preset: prefs.HandsOff, For: time.Hour},
	} {
		onBench(t, `{}`, func(b *bench) {
			b.Do(intent)
			if b.Snapshot().Warning == nil {
				b.t.Fatalf("%+v came with no warning", intent)
			}
			declined := b.Snapshot().Warning.ID
			b.Do(surface.Confirm{ID: declined})
			b.Do(intent)
			b.Do(surface.Confirm{ID: declined, Yes: true})
			b.run("rm a").waits()
			b.Do(surface.Confirm{ID: b.Snapshot().Warning.ID, Yes: true})
			b.run("rm a").gets(action.Allow)
		})
	}
}

func TestGrantsReachAsFarAsTheirScope(t *testing.T) {
	for scope, want := range map[surface.Scope][3]bool{
		surface.Once: {}, surface.ForSession: {true},
		surface.ForProject: {true, true}, surface.Always: {true, true, true},
	} {
		onBench(t, `{}`, func(b *bench) {
			fetch := action.Action{
				Kind: action.Browser, URL: "https://example.com/a",
				Agent: "agent", Session: "s1", Workspace: b.project,
			}
			p := b.before(fetch)
			b.Do(surface.Approve{ID: b.newest().ID, Scope: scope, Offer: b.newest().Offers[0]})
			p.gets(action.Allow)

			session, project := fetch, fetch
			session.Session, project.Session, project.Workspace = "s2", "s3", b.t.TempDir()
			for i, a := range []action.Action{fetch, session, project} {
				equal(b.t, b.Ask(b.t.Context(), a, func(time.Duration) {}).Decision == action.Allow, want[i])
			}
			b.send(action.Event{Stage: action.SessionEnded})
			equal(b.t, len(b.Snapshot().SessionGrants), 0)
		})
	}
}

func TestOnlyAnOfferedRuleIsGranted(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.run("rm a")
		sudo := action.Offer{{Kind: action.PrefixRule, Value: "sudo"}}
		b.Do(surface.Approve{ID: b.newest().ID, Scope: surface.Always, Offer: sudo})
		equal(b.t, len(b.Snapshot().Settings.Grants), 0)
	})
}

func (b *bench) editSettings(text string) {
	if err := os.WriteFile(b.config.Store.Path, []byte(text), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.Reload()
}

func (b *bench) problem(kind surface.ProblemKind) string {
	problems := b.Snapshot().Problems
	if i := slices.IndexFunc(problems, func(p surface.Problem) bool { return p.Kind == kind }); i >= 0 {
		return problems[i].Text
	}
	return ""
}

func TestEditsFromOutside(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.editSettings(`{"allow": ["read"], "denied_commands": ["ls"]}`)
		equal(b.t, strings.HasSuffix(b.Snapshot().Notice.Text, ": Read"), true)

		b.editSettings("{\n\n  oops")
		b.set(prefs.SetMaster{On: true})
		equal(b.t, b.summary(), "Off")
		equal(b.t, strings.Contains(b.problem(surface.SettingsBroken), "line 3"), true)
		b.run("ls").gets(action.Deny)

		b.Do(surface.ResetSettings{})
		equal(b.t, b.problem(surface.SettingsBroken), "")
		_ = os.Remove(b.config.Store.Path)
		b.Reload()
		equal(b.t, b.summary(), "Off")
		b.run("ls").gets(action.Deny)
	})
}

func TestNothingIsAutoApprovedWithoutARecord(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		// A file stands where the history's folder should be.
		b.journal.Close()
		folder := filepath.Dir(b.config.History)
		equal(b.t, errors.Join(os.RemoveAll(folder), os.WriteFile(folder, nil, 0o600)), nil)
		p := b.before(read()).waits()
		equal(b.t, b.problem(surface.HistoryFailed) != "", true)
		b.Do(surface.Approve{ID: b.newest().ID})
		p.gets(action.Allow)

		equal(b.t, os.Remove(folder), nil)
		b.before(read()).gets(action.Allow)
		time.Sleep(time.Minute)
		b.recorded(history.AutoApproved, history.Approved)
		equal(b.t, b.problem(surface.HistoryFailed), "")
	})
}

func TestARequestOutlivesClearingTheHistory(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.run("rm a")
		b.Do(surface.ClearHistory{})
		b.run("ls").gets(action.Allow)
		b.Do(surface.Reject{ID: b.newest().ID})
		b.recorded(history.AutoApproved, history.Rejected)
	})
}

func TestOffOutlastsATypoInTheSettings(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.editSettings(`{"enabled": true oops}`)
		equal(b.t, b.Off(), nil)
		b.editSettings(`{"enabled": true}`)
		equal(b.t, b.summary(), "Off")
		b.set(prefs.SetMaster{On: true})
		b.run("ls").gets(action.Allow)
	})
}

func TestWhatDoesNothingInTheFileIsNamed(t *testing.T) {
	onBench(t, `{"denied_comands": ["git push"]}`, func(b *bench) {
		contains(b.t, b.problem(surface.SettingsIgnored), "denied_comands")
		b.Do(surface.Dismiss{Kind: surface.SettingsIgnored})
		b.set(prefs.SetSound{})
		equal(b.t, b.problem(surface.SettingsIgnored), "")
	})
}

func TestTheHookFilesOfOneAgentAreGuardedFromAll(t *testing.T) {
	onBench(t, `{"allow": ["edit", "edit-all", "edit-protected"]}`, func(b *bench) {
		unhook := edit()
		unhook.Paths = []string{filepath.Join(b.t.TempDir(), "settings.json")}
		b.before(unhook).gets(action.Allow)
		b.send(action.Event{Action: action.Action{Session: "other"}, HookFiles: unhook.Paths})
		b.before(unhook).waits()
	})
}
