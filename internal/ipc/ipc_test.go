package ipc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"sayso/internal/action"
	"sayso/internal/relay"
)

// stub answers a command by what it says.
type stub struct {
	Handler
	waiting, left chan struct{}
}

func (s stub) Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict {
	switch a.Command {
	case "wait":
		waiting(time.Hour)
		s.waiting <- struct{}{}
		<-ctx.Done()
		s.left <- struct{}{}
	case "panic":
		panic("a fault")
	}
	return action.Verdict{Decision: action.Allow, Reason: a.Command}
}

func useHome(t *testing.T, state string) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", state)
	xdg.Reload()
}

func listen(t *testing.T) net.Listener {
	// The test's own folder can be too long for a socket on macOS.
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if runtime.GOOS == "linux" {
		dir = filepath.Join(dir, strings.Repeat("deep", 30))
	}
	useHome(t, dir)
	listener, err := Listen(relay.Folder())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func start(t *testing.T) (s stub, stop func()) {
	s = stub{waiting: make(chan struct{}, 1), left: make(chan struct{}, 1)}
	ctx, stop := context.WithCancel(t.Context())
	go Serve(ctx, listen(t), s)
	return s, stop
}

func ask(ctx context.Context, command string) (action.Verdict, error) {
	return Ask(ctx, action.Action{Kind: action.Command, Command: command})
}

func TestAFaultIsNeverAVerdict(t *testing.T) {
	useHome(t, t.TempDir())
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, relay.ErrNotRunning) {
		t.Errorf("with no socket: %v", err)
	}
	silent := listen(t)
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, relay.ErrLost) {
		t.Errorf("with a silent Sayso: %v", err)
	}
	_ = silent.Close()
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
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		<-s.waiting
		leave()
	}()
	if _, err := ask(ctx, "wait"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-s.left
}

func TestBadRequestsAreRefusedWithTheReason(t *testing.T) {
	start(t)
	name, release := relay.Address(relay.Folder())
	defer release()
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
		conn, err := net.Dial("unix", name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(conn, line)
		_ = conn.(*net.UnixConn).CloseWrite()
		var got reply
		replies := json.NewDecoder(conn)
		for err == nil && got.Error == "" {
			err = replies.Decode(&got)
		}
		if !strings.Contains(got.Error, want) {
			t.Errorf("%.40q got %+v, want %q", line, got, want)
		}
		_ = conn.Close()
	}
	if _, err := Ask(t.Context(), action.Action{Kind: "é\n"}); err == nil || !strings.HasPrefix(err.Error(), `unknown kind "é\n";`) {
		t.Errorf("the client got the error %v", err)
	}
	if verdict, err := ask(t.Context(), strings.Repeat("<", 5<<20)); err != nil || len(verdict.Reason) != 5<<20 {
		t.Errorf("a large request afterwards: %v", err)
	}
}
