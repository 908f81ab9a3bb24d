package broker

import (
	"context"
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
)

// Handle answers a hook's event. If that takes a while it first calls announce,
// with the longest it will take. When ctx ends, the request is withdrawn.
func (b *Broker) Handle(ctx context.Context, e action.Event, announce func(time.Duration)) action.Verdict {
	b.observe(&e)
	switch e.Stage {
	case action.Before, action.Permission:
		return b.gate(ctx, &e, nil, announce)
	case action.Done:
		return b.done(ctx, &e, announce)
	case action.Prompted, action.TurnEnded, action.TurnFailed, action.SessionEnded:
		b.noteUnreported(keyOf(&e))
		b.amendAll(b.moveOn(&e))
		if e.Stage == action.Prompted && e.Subagent == "" {
			return b.prompted(&e)
		}
	case action.Heard:
	}
	return action.Verdict{Decision: action.Pass}
}

// Ask is Handle for a caller with no rules or prompt of its own to fall back
// on. The verdict is Allow or Deny.
func (b *Broker) Ask(ctx context.Context, a action.Action, announce func(time.Duration)) action.Verdict {
	return b.Handle(ctx, action.Event{Stage: action.Before, Action: a}, announce)
}

// prompted gets ready for a turn, and tells the agent of any undo since its last.
func (b *Broker) prompted(e *action.Event) action.Verdict {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refreshPicture(e.Action.Workspace)
	return action.Verdict{Decision: action.Pass, Note: b.takeUndone(keyOf(e)).sentence().String()}
}

// done takes note that a call ran.
func (b *Broker) done(ctx context.Context, e *action.Event, announce func(time.Duration)) action.Verdict {
	verdict := action.Verdict{Decision: action.Pass}
	var ended []ending
	var delay time.Duration
	b.locked(func() {
		c := b.session(e).finished(e)
		if c == nil {
			return
		}
		ended = b.tellAll([]*call{c}, ran)
		verdict.Note = c.note
		if c.kind == action.Edit && c.counted {
			delay = time.Duration(b.saved.WriteDelay) * time.Millisecond
		}
	})
	b.amendAll(ended)
	if delay > 0 {
		announce(delay)
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
	return verdict
}

// moveOn ends what a session has left behind, at the start or the end of a turn.
func (b *Broker) moveOn(e *action.Event) []ending {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.session(e)
	left := slices.DeleteFunc(slices.Clone(s.calls), func(c *call) bool { return !leftBehind(c, e) })
	ended := b.tellAll(left, movedOn)
	switch {
	case e.Stage == action.SessionEnded:
		delete(b.sessions, s.key)
		b.revoke(func(g sessionGrant) bool { return g.session == s.key })
		b.publish()
	case e.Subagent != "":
	case e.Stage == action.Prompted:
		s.beginTurn(e.Prompt)
	default:
		s.endTurn(e.Stage == action.TurnFailed)
	}
	return ended
}

// leftBehind spares subagents, which work on in the background, and a retry, which
// outlives its turn.
func leftBehind(c *call, e *action.Event) bool {
	if e.Stage == action.SessionEnded {
		return true
	}
	return c.name.subagent == e.Subagent && (e.Stage == action.Prompted || c.kind != action.Retry)
}

// ending is the last step of a call that has no hook to write it down.
type ending struct {
	row  history.Row
	step step
	// savedAs is the call's id, if its files were saved.
	savedAs string
}

// tellAll applies an event to some calls. The caller passes the result to
// amendAll once it has let go of the lock.
func (b *Broker) tellAll(calls []*call, what happening) []ending {
	var ended []ending
	for _, c := range calls {
		s := b.tell(c, event{what: what})
		if c.open != nil {
			continue
		}
		last := ending{row: c.row, step: s}
		if c.saved {
			last.savedAs = c.id
		}
		ended = append(ended, last)
	}
	return ended
}

func (b *Broker) amendAll(ended []ending) {
	for _, e := range ended {
		b.amend(e.row, e.step)
		if e.savedAs != "" {
			b.closeFiles(e.savedAs, false)
		}
	}
}
