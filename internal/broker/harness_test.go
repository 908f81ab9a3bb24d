package broker

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

// bench is a broker on a fake clock, with real files and the real policy.
type bench struct {
	*Broker
	t       *testing.T
	project string
}

func configIn(dir string, store *prefs.Store) Config {
	return Config{
		Store: store, History: filepath.Join(dir, "state", "history.db"), Seen: filepath.Join(dir, "seen.json"),
		SavedFiles: filepath.Join(dir, "saved"), Home: dir,
		AgentTitle: func(id string) string { return id },
	}
}

func onBench(t *testing.T, settings string, test func(b *bench)) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		b := &bench{t: t, project: t.TempDir()}
		store := &prefs.Store{Path: filepath.Join(dir, "settings.json"), LastGood: filepath.Join(dir, "good.json")}
		if err := os.WriteFile(store.Path, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		b.Broker = New(configIn(dir, store))
		// Cleanups run once the test's context has ended, which withdraws what waits.
		t.Cleanup(func() {
			synctest.Wait()
			b.Close()
		})
		test(b)
	})
}

// pending is a call from an agent, which may not have its verdict yet.
type pending struct {
	t       *testing.T
	verdict chan action.Verdict
	leave   func()
}

func (b *bench) send(event action.Event) *pending {
	event.Action.Agent = "agent"
	event.Action.Workspace = cmp.Or(event.Action.Workspace, b.project)
	event.Can.OwnRules, event.Can.ReportsDone, event.Can.ReportsPrompts = true, true, true
	if event.Action.Session == "" {
		event.Action.Session = "s1"
	}
	ctx, leave := context.WithCancel(b.t.Context())
	p := &pending{b.t, make(chan action.Verdict, 1), leave}
	go func() { p.verdict <- b.Handle(ctx, event, func(time.Duration) {}) }()
	synctest.Wait()
	return p
}

func (b *bench) before(a action.Action) *pending {
	return b.send(action.Event{Stage: action.Before, Action: a})
}

func (b *bench) run(line string) *pending { return b.before(command(line)) }

func command(line string) action.Action { return action.Action{Kind: action.Command, Command: line} }

func edit() action.Action { return action.Action{Kind: action.Edit, Paths: []string{"a.txt"}} }

func read() action.Action { return action.Action{Kind: action.Read, Paths: []string{"a.txt"}} }

func (p *pending) gets(want action.Decision) action.Verdict {
	p.t.Helper()
	synctest.Wait()
	if len(p.verdict) == 0 {
		p.t.Fatalf("the request waits, want %s", want)
	}
	verdict := <-p.verdict
	if verdict.Decision != want {
		p.t.Fatalf("got %+v, want %s", verdict, want)
	}
	return verdict
}

func (p *pending) waits() *pending {
	p.t.Helper()
	synctest.Wait()
	if len(p.verdict) > 0 {
		p.t.Fatalf("got %+v, want the request to wait", <-p.verdict)
	}
	return p
}

// after checks that the verdict comes at exactly this time.
func (p *pending) after(d time.Duration, want action.Decision) action.Verdict {
	p.t.Helper()
	time.Sleep(d - time.Millisecond)
	p.waits()
	time.Sleep(time.Millisecond)
	return p.gets(want)
}

// newest is the latest request that the user can see.
func (b *bench) newest() surface.Request {
	b.t.Helper()
	synctest.Wait()
	waiting := b.Snapshot().Waiting
	if len(waiting) == 0 {
		b.t.Fatal("no request waits")
	}
	return waiting[len(waiting)-1]
}

func (b *bench) set(change prefs.Change) {
	b.Do(surface.Change{Change: change})
	synctest.Wait()
}

func (b *bench) summary() string { return new(b.Snapshot().Settings).Summary() }

// records are those of calls.
func (b *bench) records() []history.Record {
	b.t.Helper()
	return slices.DeleteFunc(b.allRecords(), func(r history.Record) bool { return r.Kind == action.Settings })
}

func (b *bench) allRecords() (records []history.Record) {
	b.t.Helper()
	synctest.Wait()
	if err := b.EachRecord(func(r history.Record) error {
		records = append(records, r)
		return nil
	}); err != nil {
		b.t.Fatal(err)
	}
	return records
}

func (b *bench) recorded(want ...history.Outcome) {
	b.t.Helper()
	records := b.records()
	for i, r := range records {
		if len(records) != len(want) || r.Outcome != want[i] {
			b.t.Fatalf("the history has %+v, want %v", records, want)
		}
	}
	if len(records) == 0 && len(want) > 0 {
		b.t.Fatalf("the history is empty, want %v", want)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Fatalf("%q is not in %q", want, text)
	}
}
