package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"sayso/internal/agents/known"
	"sayso/internal/broker"
	"sayso/internal/gateway"
	"sayso/internal/ipc/server"
	"sayso/prefs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"saysoctl": main})
}

func TestScripts(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Setenv("TMPDIR", "/tmp")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// A short path, since a socket's is limited.
			state, err := os.MkdirTemp("", "")
			env.Defer(func() { _ = os.RemoveAll(state) })
			env.Setenv("XDG_STATE_HOME", state)
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("USERPROFILE", env.Getenv("HOME"))
			if runtime.GOOS == "darwin" {
				// A Mac's socket lies under the home folder, which must then be short.
				env.Setenv("HOME", state)
				env.Setenv("XDG_STATE_HOME", filepath.Join(state, "Library", "Application Support"))
			}
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"serve": serve, "exits": exits},
	})
}

// serve runs the real broker behind the socket, for the rest of the script.
func serve(ts *testscript.TestScript, _ bool, _ []string) {
	state := filepath.Join(ts.Getenv("XDG_STATE_HOME"), "sayso")
	socket := server.NewSocket(filepath.Join(state, "run"))
	b := broker.New(broker.Config{
		Store: &prefs.Store{
			Path: ts.MkAbs("config/sayso/settings.json"), LastGood: filepath.Join(state, "good.json"),
		},
		History: filepath.Join(state, "history.db"), Seen: filepath.Join(state, "seen.json"),
		SavedFiles: filepath.Join(state, "saved"), AgentTitle: known.Title,
	})
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	listening := make(chan error, 10)
	go func() {
		defer close(stopped)
		socket.Serve(ctx, gateway.New(b, func(bool) {}), func(err error) { listening <- err })
	}()
	ts.Defer(func() {
		stop()
		<-stopped
		socket.Release()
		b.Close()
	})
	ts.Check(<-listening)
}

// exits CODE ARGS... runs saysoctl and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err, ok := ts.Exec("saysoctl", args[1:]...).(interface{ ExitCode() int }); ok {
		got = err.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", got, args[0])
	}
}
