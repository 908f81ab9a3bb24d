package ipc

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/places"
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
	listener, err := Listen(places.Socket())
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
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, ErrNotRunning) {
		t.Errorf("with no socket: %v", err)
	}
	silent := listen(t)
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, ErrLost) {
		t.Errorf("with a silent Sayso: %v", err)
	}
	_ = silent.Close()
	if _, err := ask(t.Context(), "ls"); !errors.Is(err, ErrNotRunning) {
		t.Errorf("with a stale socket: %v", err)
	}

	s, stop := start(t)
	if _, err := ask(t.Context(), "panic"); !errors.Is(err, ErrLost) {
		t.Errorf("after a panic: %v", err)
	}
	go func() {
		<-s.waiting
		stop()
	}()
	if _, err := ask(t.Context(), "wait"); !errors.Is(err, ErrLost) {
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
		conn, err := dial(places.Socket())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(conn, line)
		_ = conn.(*net.UnixConn).CloseWrite()
		var got reply
		text, _ := bufio.NewReader(conn).ReadBytes('\n')
		if json.Unmarshal(text, &got) != nil || !strings.Contains(got.Error, want) {
			t.Errorf("%.40q got %s, want %q", line, text, want)
		}
		_ = conn.Close()
	}
	if verdict, err := ask(t.Context(), strings.Repeat("<", 5<<20)); err != nil || len(verdict.Reason) != 5<<20 {
		t.Errorf("a large request afterwards: %v", err)
	}
}

func TestAHookCallCrossesUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	text := func() (s string) {
		for range random.IntN(6) {
			s += []string{`"`, `\`, " ", "\n", "\xff", "\x00", "é", "'", "a"}[random.IntN(9)]
		}
		return s
	}
	for range 2000 {
		payload := text()
		call := agents.Call{Agent: text(), Event: text(), Dir: text(), Payload: []byte(payload)}
		// Every field of Env is filled, so that a new one cannot be left behind.
		for _, field := range reflect.ValueOf(&call.Env).Elem().Fields() {
			if field.Kind() == reflect.Bool {
				field.SetBool(random.IntN(2) == 0)
			} else {
				field.SetString(text())
			}
		}
		line, _, _ := bytes.Cut(encodeCall(call), []byte("\n"))
		call.Payload = []byte(strings.ReplaceAll(payload, "\n", "\r"))
		if got, ok := decodeCall(line); !ok || !reflect.DeepEqual(got, call) {
			t.Fatalf("sent %#v, got %#v", call, got)
		}
		output := agents.Output{Stdout: text(), Stderr: text(), Exit: random.IntN(3)}
		if got, ok := decodeOutput(encodeOutput(output)); !ok || got != output {
			t.Fatalf("sent %#v, got %#v", output, got)
		}
	}
}
