package broker

import (
	"context"
	"maps"
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/words"
)

// Agents do not always say when a session or a call ends, so the oldest are
// forgotten. That costs at most a prompt or a fresh count.
const (
	maxSessions = 512
	maxCalls    = 32
)

// sessionKey tells sessions apart. The workspace stands in for a missing id.
type sessionKey struct{ agent, id, workspace string }

func keyOf(event *action.Event) sessionKey {
	key := sessionKey{agent: event.Action.Agent, id: event.Action.Session}
	if key.id == "" {
		key.workspace = event.Action.Workspace
	}
	return key
}

type session struct {
	// approvals counts auto-approvals in a row, and failures API errors in a row.
	approvals, failures int
	// calls are those that Sayso has answered and that may still come back.
	calls []call
	used  time.Time
}

// call is how an earlier stage of a tool call ended.
type call struct {
	id, subagent string
	stage        action.Stage
	kind         action.Kind
	ending       ending
	record       history.Row
	at           time.Time
}

func (b *Broker) session(key sessionKey) *session {
	s := b.sessions[key]
	if s == nil {
		if len(b.sessions) >= maxSessions {
			b.forgetSessions()
		}
		s = &session{}
		b.sessions[key] = s
	}
	s.used = time.Now()
	return s
}

// forgetSessions drops the quarter that was used longest ago.
func (b *Broker) forgetSessions() {
	keys := slices.SortedFunc(maps.Keys(b.sessions), func(x, y sessionKey) int {
		return b.sessions[x].used.Compare(b.sessions[y].used)
	})
	for _, key := range keys[:len(keys)/4] {
		delete(b.sessions, key)
	}
}

// resetCount starts Max requests afresh, and frees what waited only for that.
func (b *Broker) resetCount(s *session) {
	if limit := b.saved.MaxRequests; limit > 0 && s.approvals >= limit {
		b.renew()
	}
	s.approvals = 0
}

func (s *session) remember(c call) {
	if c.id == "" {
		return
	}
	if len(s.calls) >= maxCalls {
		s.calls = slices.Delete(s.calls, 0, 1)
	}
	s.calls = append(s.calls, c)
}

// take returns and forgets what is known of a call, so it serves only once.
func (s *session) take(event *action.Event) call {
	i := slices.IndexFunc(s.calls, func(c call) bool { return c.id == event.Call && c.subagent == event.Subagent })
	if i < 0 {
		return call{}
	}
	found := s.calls[i]
	s.calls = slices.Delete(s.calls, i, i+1)
	return found
}

// done takes note that a call ran.
func (b *Broker) done(ctx context.Context, event *action.Event, waiting func(time.Duration)) {
	key := keyOf(event)
	inAgent := ending{
		Verdict: action.Verdict{Decision: action.Pass, Reason: "Approved in the agent's own prompt."},
		outcome: history.Approved, by: byUser,
	}
	b.mu.Lock()
	s := b.session(key)
	earlier := s.take(event)
	twin := slices.IndexFunc(b.waiting, func(r *request) bool {
		return r.event.Stage == action.Permission && keyOf(&r.event) == key &&
			event.Call != "" && r.event.Call == event.Call && r.event.Subagent == event.Subagent
	})
	// If Sayso let a call like this one run, that is the one that has finished.
	if twin >= 0 && earlier.ending.Decision != action.Allow {
		b.resetCount(s)
		b.end(b.waiting[twin], inAgent)
	}
	delay := time.Duration(b.saved.WriteDelay) * time.Millisecond
	b.mu.Unlock()

	switch {
	case earlier.stage == action.Permission && (earlier.ending.outcome == history.Rejected || earlier.ending.outcome == history.Withdrawn):
		// The user had said yes in the terminal, where Sayso could not see it.
		b.journal.Amend(earlier.record, history.Approved, byUser, words.Own(inAgent.Reason))
	case earlier.kind == action.Edit && earlier.ending.counted && delay > 0:
		waiting(delay)
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
}

// moveOn withdraws what a session has left behind.
func (b *Broker) moveOn(event *action.Event) {
	key := keyOf(event)
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, r := range slices.Clone(b.waiting) {
		// Subagents work on in the background, and a retry outlives its turn.
		stale := event.Stage == action.SessionEnded ||
			r.event.Subagent == event.Subagent && (event.Stage == action.Prompted || r.event.Action.Kind != action.Retry)
		if stale && keyOf(&r.event) == key {
			b.end(r, r.withdrawn("The agent moved on before anyone answered."))
		}
	}
	s := b.session(key)
	s.calls = slices.DeleteFunc(s.calls, func(c call) bool { return c.subagent == event.Subagent })
	switch {
	case event.Stage == action.SessionEnded:
		delete(b.sessions, key)
		b.revoke(func(g sessionGrant) bool { return g.session == key })
		b.publish()
	case event.Subagent != "":
	case event.Stage == action.Prompted:
		s.failures = 0
		b.resetCount(s)
	default:
		s.failures = 0
	}
}
