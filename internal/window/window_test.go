package window

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sayso/internal/surface"
	"sayso/prefs"
)

// The parent's version, and that of a child from before the link had one.
const version, unversioned = "2.0", "0.1.0"

// The test program stands in for the child. Each window does something that the
// parent can see.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "child" {
		os.Exit(m.Run())
	}
	if os.Args[2] == unversioned {
		_ = gob.NewEncoder(os.Stdout).Encode(struct{ Opened bool }{true})
		time.Sleep(time.Hour)
	}
	child, err := Attach(os.Stdin, os.Stdout, os.Args[2])
	if err != nil {
		os.Exit(1)
	}
	updates, opens, send := child.Updates, child.Opens, child.Send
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
			case surface.WelcomeWindow:
				os.Exit(ExitNoScreen)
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

func start(t *testing.T) link { return startWith(t, os.Args[0], version) }

func startWith(t *testing.T, program, childVersion string) link {
	l := link{
		state:    new(atomic.Pointer[surface.Snapshot]),
		opens:    make(chan surface.Open),
		intents:  make(chan surface.Intent),
		failures: make(chan error, 1),
	}
	parent := Parent{
		Version: version,
		Command: func(ctx context.Context) *exec.Cmd {
			return exec.CommandContext(ctx, program, "child", childVersion)
		},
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
		request := surface.Request{ID: surface.RequestID(i + 1), Details: &surface.Details{Summary: summary}}
		snapshot.Waiting = append(snapshot.Waiting, request)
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

func TestAWindowThatCannotShowSaysWhy(t *testing.T) {
	for _, c := range []struct {
		program, version string
		want             error
	}{
		{os.Args[0], "3.0", ErrOtherVersion},
		{os.Args[0], unversioned, ErrOtherVersion},
		{filepath.Join(t.TempDir(), "removed"), version, ErrRemoved},
		{os.Args[0], version, ErrNoScreen},
	} {
		l := startWith(t, c.program, c.version)
		l.state.Store(&surface.Snapshot{})
		l.opens <- surface.Open{Window: surface.WelcomeWindow}
		if err := <-l.failures; !errors.Is(err, c.want) || strings.Contains(Explain(err), "OpenGL") {
			t.Errorf("version %s: got %v (%s), want %v", c.version, err, Explain(err), c.want)
		}
	}
}

func TestAChildRefusesAParentThatNamesNoVersion(t *testing.T) {
	var in bytes.Buffer
	_ = gob.NewEncoder(&in).Encode(struct{ Snapshot *surface.Snapshot }{&surface.Snapshot{}})
	if _, err := Attach(&in, io.Discard, version); !errors.Is(err, ErrOtherVersion) {
		t.Errorf("got %v", err)
	}
}

// sizes keeps the length of each write.
type sizes []int

func (s *sizes) Write(data []byte) (int, error) {
	*s = append(*s, len(data))
	return len(data), nil
}

func TestLargeDetailsCrossOnceAndOneAtATime(t *testing.T) {
	const size, requests = 1 << 20, 8
	snapshot := waiting(slices.Repeat([]string{strings.Repeat("x", size)}, requests)...)
	var written sizes
	child := feed{encoder: gob.NewEncoder(&written)}
	for range 10 {
		child.snapshot(snapshot)
	}
	total := 0
	for _, n := range written {
		total += n
	}
	if largest := slices.Max(written); largest > 2*size || total > (requests+1)*size {
		t.Errorf("%d bytes crossed, %d of them in one message", total, largest)
	}
}
