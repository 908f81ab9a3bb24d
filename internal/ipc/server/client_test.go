package server

import (
	"context"
	"encoding/json"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/ipc"
)

// stuck waits for the user for an hour, if at all, and then never finishes.
type stuck struct {
	Handler
	waits bool
}

func (s stuck) Ask(ctx context.Context, _ action.Action, waiting func(time.Duration)) action.Verdict {
	if s.waits {
		waiting(time.Hour)
	}
	<-ctx.Done()
	return action.Verdict{Decision: action.Allow}
}

// The clock here is synctest's, so a busy machine changes nothing.
func TestEveryPromiseIsKeptUntilSaysoGivesUp(t *testing.T) {
	for waits, wantEnd := range map[bool]time.Duration{false: longestWork, true: time.Hour + longestWork} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			go (&server{handler: stuck{waits: waits}}).serve(t.Context(), far)
			_ = ipc.Lines(near).Encode(ipc.Request{Version: 1, Op: ipc.OpAsk, Action: &action.Action{Kind: "todo"}})

			began := time.Now()
			due := began.Add(200 * time.Millisecond)
			var last ipc.Reply
			for replies := json.NewDecoder(near); replies.More(); {
				last = ipc.Reply{}
				if err := replies.Decode(&last); err != nil || time.Now().After(due) {
					t.Fatalf("after %v came %+v, %v", time.Since(began), last, err)
				}
				due = time.Now().Add(time.Duration(last.Waiting) * time.Second)
			}
			took := time.Since(began)
			if last.Error != errTooSlow.Error() || took < wantEnd || took > wantEnd+2*heartbeat {
				t.Errorf("the last line, after %v, is %+v", took, last)
			}
		})
	}
}
