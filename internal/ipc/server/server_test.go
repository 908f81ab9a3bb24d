package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"sayso/internal/action"
	"sayso/internal/ipc"
	"sayso/internal/relay"
)

// stub answers a command by what it says.
type stub struct {
	Handler
	waiting, left chan struct{}
	// listens has the result of each attempt to listen.
	listens chan error
}

func (s stub) Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict {
	switch a.Command {
	case "wait":
		waiting(time.Hour)
		s.waiting <- struct{}{}
		<-ctx.Done()
		s.left <- struct{}{}
	case "work":
		s.waiting <- struct{}{}
		<-ctx.Done()
		s.left <- struct{}{}
	case "slow":
		time.Sleep(2500 * time.Millisecond)
	case "panic":
		panic("a fault")
	}
	return action.Verdict{Decision: action.Allow, Reason: a.Command}
}

// Event sends back what it was given, as the note.
func (s stub) Event(_ context.Context, event action.Event, _ func(time.Duration)) action.Verdict {
	note, _ := json.Marshal(event)
	return action.Verdict{Decision: action.Deny, Note: string(note)}
}

func (s stub) Hook(_ context.Context, call relay.Call, _ func(time.Duration)) relay.Output {
	return relay.Output{Stdout: call.Agent + " " + call.Env[0] + " " + string(call.Payload)}
}

func useHome(t *testing.T, state string) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", state)
	t.Setenv("HOME", state)
	xdg.Reload()
}

func newSocket(t *testing.T) *Socket {
	if runtime.GOOS == "darwin" {
		t.Setenv("TMPDIR", "/tmp") // the usual one is too long for a socket
	}
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if runtime.GOOS == "linux" {
		dir = filepath.Join(dir, strings.Repeat("deep", 30))
	}
	useHome(t, dir)
	socket := NewSocket(relay.Folder())
	t.Cleanup(socket.Release)
	return socket
}

func start(t *testing.T) (s stub, stop func()) {
	s = stub{waiting: make(chan struct{}, 1), left: make(chan struct{}, 1), listens: make(chan error, 100)}
	socket := newSocket(t)
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { socket.Serve(ctx, s, func(err error) { s.listens <- err }) })
	t.Cleanup(serving.Wait)
	if err := <-s.listens; err != nil {
		t.Fatal(err)
	}
	return s, stop
}

// lastLine sends a line as any program might, and returns the answer to it.
func lastLine(t *testing.T, line string) string {
	conn, _ := dial(t)
	defer conn.Close()
	_, _ = io.WriteString(conn, strings.ReplaceAll(line, "\n", " ")+"\n")
	all, _ := io.ReadAll(conn)
	lines := strings.Split(strings.TrimSpace(string(all)), "\n")
	return lines[len(lines)-1]
}

func ask(ctx context.Context, command string) (action.Verdict, error) {
	return ipc.Ask(ctx, action.Action{Kind: action.Command, Command: command})
}

func TestAFaultIsNeverAVerdict(t *testing.T) {
	useHome(t, t.TempDir())
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, relay.ErrNotRunning) {
		t.Errorf("with no socket: %v", err)
	}
	silent := newSocket(t)
	if err := silent.listen(); err != nil {
		t.Fatal(err)
	}
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, relay.ErrLost) {
		t.Errorf("with a silent Sayso: %v", err)
	}
	silent.close()
	silent.Release()
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, relay.ErrNotRunning) {
		t.Errorf("with a stale socket: %v", err)
	}

	s, stop := start(t)
	if _, err := ask(t.Context(), "panic"); !errors.Is(err, relay.ErrLost) {
		t.Errorf("after a panic: %v", err)
	}
	go func() {
		<-s.waiting
		stop()
	}()
	if _, err := ask(t.Context(), "wait"); !errors.Is(err, relay.ErrLost) {
		t.Errorf("when Sayso quits mid-wait: %v", err)
	}
}

func TestLeavingWithdrawsARequest(t *testing.T) {
	s, _ := start(t)
	for _, stage := range []string{"wait", "work"} {
		ctx, leave := context.WithCancel(t.Context())
		go func() {
			<-s.waiting
			leave()
		}()
		if _, err := ask(ctx, stage); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", stage, err)
		}
		<-s.left
	}
}

func TestASlowVerdictArrives(t *testing.T) {
	start(t)
	if verdict, err := ask(t.Context(), "slow"); err != nil || verdict.Decision != action.Allow {
		t.Errorf("got %+v, %v", verdict, err)
	}
}

func TestTheHookLineOfTheFirstRelease(t *testing.T) {
	start(t)
	got := lastLine(t, `hook/1 "codex" "" "/p" "CI=true" :{}`)
	if want := `output "0" "codex CI=true {}" ""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadRequestsAreRefusedWithTheReason(t *testing.T) {
	start(t)
	for line, want := range map[string]string{
		"":                                "send one JSON object",
		"\x00\xff garbage\n":              "send one JSON object",
		`{"version": 1, "op": "as`:        "send one JSON object",
		strings.Repeat("[", 100_000):      "send one JSON object",
		`{"op": "status"}`:                "speaks version 1",
		`{"version": 1, "op": "approve"}`: "unknown request",
		`{"version": 1, "op": "ask"}`:     "unknown request",
		strings.Repeat(" ", maxLine+1):    "32 MB",

		`{"version": 1, "op": "ask", "action": {"kind": "fly"}}`: "unknown kind",
	} {
		conn, endRequest := dial(t)
		_, _ = io.WriteString(conn, line)
		endRequest()
		var err error
		var got ipc.Reply
		replies := json.NewDecoder(conn)
		for err == nil && got.Error == "" {
			err = replies.Decode(&got)
		}
		if !strings.Contains(got.Error, want) {
			t.Errorf("%.40q got %+v, want %q", line, got, want)
		}
		_ = conn.Close()
	}
	if _, err := ipc.Ask(t.Context(), action.Action{Kind: "é\n"}); err == nil ||
		!strings.HasPrefix(err.Error(), `unknown kind "é\n";`) {
		t.Errorf("the client got the error %v", err)
	}
	if verdict, err := ask(t.Context(), strings.Repeat("<", 5<<20)); err != nil || len(verdict.Reason) != 5<<20 {
		t.Errorf("a large request afterwards: %v", err)
	}
}
