package broker

import (
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

func question(suggestions ...string) action.Action {
	query := action.Query{Question: "Which?"}
	for _, label := range suggestions {
		query.Suggestions = append(query.Suggestions, action.Suggestion{Label: label})
	}
	return action.Action{Kind: action.Question, Questions: []action.Query{query}}
}

func TestQuestionCountdown(t *testing.T) {
	onBench(t, `{"allow": ["questions"], "question_timeout_seconds": 10}`, func(b *bench) {
		equal(b.t, strings.Join(b.before(question("A", "B")).after(10*time.Second, action.Allow).Answers, "|"), "A")

		p := b.before(question("A"))
		time.Sleep(4 * time.Second)
		b.Do(surface.SetCountdown{ID: b.newest().ID, State: surface.Paused})
		time.Sleep(time.Hour)
		b.Do(surface.SetCountdown{ID: b.newest().ID, State: surface.Running})
		p.after(6*time.Second, action.Allow)

		for _, stop := range []func(){
			func() { b.Do(surface.SetCountdown{ID: b.newest().ID, State: surface.Cancelled}) },
			func() { b.set(prefs.SetMaster{On: false}) },
		} {
			p = b.before(question("A"))
			stop()
			time.Sleep(time.Hour)
			b.Do(surface.Approve{ID: b.newest().ID})
			p.waits()
			b.Do(surface.Answer{ID: b.newest().ID, Answers: []string{"Neither"}})
			equal(b.t, p.gets(action.Allow).Answers[0], "Neither")
		}
		b.recorded(history.AutoApproved, history.AutoApproved, history.Answered, history.Answered)
	})
}

func TestAQuestionWithNoSuggestionWaits(t *testing.T) {
	onBench(t, `{"allow": ["questions"]}`, func(b *bench) {
		p := b.before(question())
		time.Sleep(time.Hour)
		p.waits()
	})
}

func TestRetriesBackOff(t *testing.T) {
	onBench(t, `{"allow": ["retry", "read"], "retry_delay_seconds": 100}`, func(b *bench) {
		retry := action.Action{Kind: action.Retry}
		for _, seconds := range []time.Duration{100, 200, 400, 600, 600} {
			b.before(retry).after(seconds*time.Second, action.Allow)
		}
		b.before(read()).gets(action.Allow)
		b.before(retry).after(100*time.Second, action.Allow)

		p := b.before(retry)
		b.Do(surface.Reject{ID: b.newest().ID})
		p.gets(action.Deny)
		b.set(prefs.SetSwitch{ID: prefs.Retry})
		p = b.before(retry)
		time.Sleep(time.Hour)
		p.waits()
	})
}

func TestTheWriteDelayFollowsOnlyAnAutoApprovedEdit(t *testing.T) {
	onBench(t, `{"allow": ["edit"], "write_delay_ms": 700}`, func(b *bench) {
		edit := action.Event{Stage: action.Before, Action: edit(), Call: "c"}
		done := action.Event{Stage: action.Done, Call: "c"}
		b.send(edit).gets(action.Allow)
		b.send(done).after(700*time.Millisecond, action.Pass)

		b.set(prefs.SetMaster{On: false})
		p := b.send(edit)
		b.Do(surface.Approve{ID: b.newest().ID})
		p.gets(action.Allow)
		b.send(done).gets(action.Pass)
	})
}

func TestATimedPresetEnds(t *testing.T) {
	for name, pass := range map[string]func(*bench){
		"awake": func(*bench) { time.Sleep(15 * time.Minute) },
		"clock set back": func(b *bench) {
			b.update(func() { b.wall = func() time.Time { return time.Now().Add(-time.Hour) } })
			time.Sleep(15 * time.Minute)
		},
		// Asleep, the wall clock moves and timers do not.
		"asleep": func(b *bench) {
			b.update(func() { b.wall = func() time.Time { return time.Now().Add(15 * time.Minute) } })
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, `{}`, func(b *bench) {
				p := b.before(edit()).waits()
				b.Do(surface.HoldPreset{Preset: prefs.Balanced, For: 15 * time.Minute})
				p.gets(action.Allow)
				equal(b.t, b.summary(), "Read, Edit, Safe Commands, Preview")
				b.set(prefs.SetSound{On: false})
				pass(b)
				b.before(edit()).waits()
				equal(b.t, b.summary(), "Read, Safe Commands")
			})
		})
	}
}

func TestATimedPresetOnlyLendsItsSwitches(t *testing.T) {
	onBench(t, `{}`, func(b *bench) {
		b.Do(surface.HoldPreset{Preset: prefs.Balanced, For: time.Hour})
		for _, id := range []prefs.ID{prefs.Edit, prefs.Read} {
			b.set(prefs.SetSwitch{ID: id})
			b.set(prefs.SetSwitch{ID: id, On: true})
		}
		b.set(prefs.SetSwitch{ID: prefs.SafeCommands})
		b.set(prefs.SetSwitch{ID: prefs.Search, On: true})
		equal(b.t, b.summary(), "Read, Edit, Preview, Search")
		time.Sleep(time.Hour)
		equal(b.t, b.summary(), "Read, Search")
		saved, err := prefs.Load(b.config.Store.Path)
		equal(b.t, err, nil)
		equal(b.t, saved.Summary(), "Read, Search")
	})
}

func TestChoosingSwitchesForGoodEndsATimedPreset(t *testing.T) {
	for _, choose := range []func(*bench){
		func(b *bench) { b.editSettings(`{"allow": ["read"]}`) },
		func(b *bench) { b.set(prefs.UsePreset{ID: prefs.Careful}) },
	} {
		onBench(t, `{}`, func(b *bench) {
			b.Do(surface.HoldPreset{Preset: prefs.Balanced, For: time.Hour})
			choose(b)
			b.before(edit()).waits()
			equal(b.t, b.Snapshot().Hold, surface.Hold{})
		})
	}
}
