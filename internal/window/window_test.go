package window

import (
	"context"
	"os"
	"os/exec"
	"reflect"
	"sync/atomic"
	"testing"

	"sayso/internal/surface"
	"sayso/prefs"
)

// The test program stands in for the child. Each window does something that the
// parent can see.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "child" {
		os.Exit(m.Run())
	}
	updates, opens, send := Attach(os.Stdin, os.Stdout)
	latest := <-updates
	for ok := true; ok; {
		select {
		case latest, ok = <-updates:
		case open := <-opens:
			switch open.Window {
			case surface.CardWindow:
				request := latest.Waiting[len(latest.Waiting)-1]
				send(surface.Reject{ID: request.ID, Note: latest.Waiting[0].Summary + request.Summary})
			case surface.SettingsWindow:
				for _, intent := range everyIntent() {
					send(intent)
				}
			default:
				os.Exit(7)
			}
		}
	}
}

func everyIntent() []surface.Intent {
	intents := append([]surface.Intent{}, surface.Intents...)
	for _, change := range prefs.Changes {
		intents = append(intents, surface.Change{Change: change})
	}
	return intents
}

type link struct {
	// state reaches only new subscriptions, as if its update were still on the way.
	state    *atomic.Pointer[surface.Snapshot]
	opens    chan surface.Open
	intents  chan surface.Intent
	failures chan error
}

func start(t *testing.T) link {
	l := link{new(atomic.Pointer[surface.Snapshot]), make(chan surface.Open), make(chan surface.Intent), make(chan error, 1)}
	parent := Parent{
		Command: func(ctx context.Context) *exec.Cmd { return exec.CommandContext(ctx, os.Args[0], "child") },
		Subscribe: func() (<-chan surface.Snapshot, func()) {
			updates := make(chan surface.Snapshot, 1)
			updates <- *l.state.Load()
			return updates, func() {}
		},
		Send: func(intent surface.Intent) { l.intents <- intent },
		Working: func(err error) {
			if err != nil {
				l.failures <- err
			}
		},
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		parent.Run(t.Context(), l.opens)
	}()
	t.Cleanup(func() { <-done })
	return l
}

func waiting(summaries ...string) (snapshot surface.Snapshot) {
	for i, summary := range summaries {
		snapshot.Waiting = append(snapshot.Waiting, surface.Request{ID: surface.RequestID(i + 1), Details: &surface.Details{Summary: summary}})
	}
	return snapshot
}

func (l link) card(t *testing.T, snapshot surface.Snapshot, want surface.Reject) {
	t.Helper()
	l.state.Store(&snapshot)
	l.opens <- surface.Open{Window: surface.CardWindow}
	if got := <-l.intents; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryIntentCrosses(t *testing.T) {
	l := start(t)
	l.state.Store(&surface.Snapshot{Settings: prefs.Default()})
	l.opens <- surface.Open{Window: surface.SettingsWindow}
	for _, want := range everyIntent() {
		if got := <-l.intents; !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestDetailsCrossOnceForEachChild(t *testing.T) {
	l := start(t)
	l.card(t, waiting("a"), surface.Reject{ID: 1, Note: "aa"})
	l.card(t, waiting("not sent again", "b"), surface.Reject{ID: 2, Note: "ab"})

	l.opens <- surface.Open{Window: surface.QuitWindow}
	if err := <-l.failures; err.Error() != "exit status 7" {
		t.Errorf("the crash was reported as %v", err)
	}
	l.card(t, waiting("c", "d"), surface.Reject{ID: 2, Note: "cd"})
}
