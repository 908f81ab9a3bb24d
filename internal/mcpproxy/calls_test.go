package mcpproxy

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
)

// forwarded sends calls at once, each of which takes Sayso as many milliseconds
// as its tool's name says, and returns what they are and what the server gets.
func forwarded(t *testing.T, delays []int) (sent []string, got string) {
	for i, delay := range delays {
		sent = append(sent, fmt.Sprintf(`{"id":%d,"method":"tools/call","params":{"name":"%d"}}`, i, delay))
	}
	ask := func(_ context.Context, c Call) (action.Verdict, error) {
		delay, _ := strconv.Atoi(c.Action.Tool)
		time.Sleep(time.Duration(delay) * time.Millisecond)
		return action.Verdict{Decision: action.Allow}, nil
	}
	synctest.Test(t, func(*testing.T) {
		var client, server lines
		fromClient, input := io.Pipe()
		fromServer, output := io.Pipe()
		defer input.Close()
		defer output.Close()
		gate := Gate{Ask: ask, Done: func(Call) {}, Wait: time.Hour}
		go Run(gate, Peer{fromClient, &client}, Peer{fromServer, &server})
		_, _ = io.WriteString(input, strings.Join(sent, "\n")+"\n")
		time.Sleep(time.Minute)
		got = server.take()
	})
	return sent, got
}

func TestABurstArrivesWholeAndInOrder(t *testing.T) {
	delays := make([]int, 1000)
	for i := range delays {
		delays[i] = 1 + i*7%20
	}
	if sent, got := forwarded(t, delays); got != strings.Join(sent, "\n") {
		t.Errorf("the server got %d calls, starting with\n%.400s", strings.Count(got, "\n")+1, got)
	}
}

func TestACallThatWaitsHoldsUpNoOther(t *testing.T) {
	if sent, got := forwarded(t, []int{10_000, 1}); got != sent[1]+"\n"+sent[0] {
		t.Errorf("the server got\n%s", got)
	}
}
