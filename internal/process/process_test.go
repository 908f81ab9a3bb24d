package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// TestMain lets this program stand in for an agent, which runs until its input ends.
func TestMain(m *testing.M) {
	if os.Getenv("STAND_IN") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	os.Exit(m.Run())
}

func TestAwaitEndsWithTheProcessOrTheContext(t *testing.T) {
	agent := exec.Command(os.Args[0])
	agent.Env = append(os.Environ(), "STAND_IN=1")
	input, err := agent.StdinPipe()
	if err := errors.Join(err, agent.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = agent.Wait() }()

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := Await(ctx, agent.Process.Pid); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("while it runs: %v", err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = input.Close() })
	if err := Await(t.Context(), agent.Process.Pid); err != nil {
		t.Errorf("when it ends: %v", err)
	}
}
