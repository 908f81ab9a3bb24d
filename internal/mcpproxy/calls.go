package mcpproxy

import (
	"context"
	"errors"
	"strconv"
	"time"

	"sayso/internal/action"
)

// hold has a call decided while other messages flow on. Calls that are approved
// at once reach the server in the order in which they came.
func (p *proxy) hold(ctx context.Context, m *message, line []byte) {
	previous := p.latest
	if p.isFull() {
		awaitEnd(previous) // in a burst of calls that need no person, this makes room
	}
	wait := p.Wait
	if m.token != nil {
		wait = p.WaitAlive
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	key := keyOf(m.id)
	p.mu.Lock()
	room := p.waiting[key] == nil && len(p.waiting) < maxWaiting
	if room {
		p.waiting[key] = cancel
	}
	p.mu.Unlock()
	if !room {
		cancel()
		tell(p, m.refusal(tooManyCalls))
		return
	}
	turn, endTurn := context.WithTimeout(context.Background(), headStart)
	p.latest = turn
	call, isRepeat := p.repeatOf(m)
	if !isRepeat {
		p.count++
		call = Call{ID: strconv.Itoa(p.count), Action: *m.action}
		call.Action.Server = p.Server
	}
	p.calls.Go(func() {
		defer cancel()
		defer endTurn()
		verdict := action.Verdict{Decision: action.Allow}
		if !isRepeat {
			verdict = p.decide(ctx, m, call)
		}
		awaitEnd(previous)
		if verdict.Decision == action.Allow {
			p.forward(parcel{line, key, call, ctx})
		}
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			verdict.Reason = notAnswered
		}
		if !errors.Is(ctx.Err(), context.Canceled) && p.release(key) {
			tell(p, m.refusal(verdict.Reason))
		}
	})
}

func (p *proxy) isFull() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting) >= maxWaiting
}

func awaitEnd(turn context.Context) {
	if turn != nil {
		<-turn.Done()
	}
}

// forward returns once the call's wait is over: it has started, or never will.
func (p *proxy) forward(call parcel) {
	select {
	case p.toServer <- call:
		<-call.wait.Done()
	case <-call.wait.Done():
	}
}

// start checks for a cancellation at the last moment: once it is a call's turn to be written.
func (p *proxy) start(next parcel) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	cancel := p.waiting[next.key]
	if next.wait.Err() != nil || cancel == nil || p.hasEnded {
		return false
	}
	delete(p.waiting, next.key)
	cancel()
	p.end(next.key) // a client that uses an id again has given up on its first call
	p.running[next.key] = next.call
	return true
}

// cancel reports whether a call was still waiting. A server does not answer one that it is told of.
func (p *proxy) cancel(key string) (wasWaiting bool) {
	if p.release(key) {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.end(key)
	return false
}

// release ends the wait of a call. It reports true to the first caller only.
func (p *proxy) release(key string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	cancel := p.waiting[key]
	if cancel != nil {
		delete(p.waiting, key)
		cancel()
	}
	return cancel != nil
}

func (p *proxy) decide(ctx context.Context, m *message, call Call) action.Verdict {
	if m.token != nil {
		defer p.keepAlive(m)()
	}
	verdict, err := p.Ask(ctx, call)
	if err != nil {
		return action.Verdict{Decision: action.Deny, Reason: "The call did not run: " + err.Error() + "."}
	}
	return verdict
}

// keepAlive sends progress until stop, after which none is still on its way.
func (p *proxy) keepAlive(m *message) (stop func()) {
	done := make(chan struct{})
	go func() {
		for count := 1; ; count++ {
			select {
			case <-time.After(heartbeat):
				tell(p, m.stillWaiting(count))
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}
