package mcpproxy

import (
	"context"
	"errors"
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
	p.calls.Go(func() {
		defer cancel()
		defer endTurn()
		verdict := p.decide(ctx, m)
		awaitEnd(previous)
		if verdict.Decision == action.Allow && p.forward(ctx, key, line) {
			return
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

// forward checks for a cancellation at the last moment: once it is this call's
// turn to be written.
func (p *proxy) forward(ctx context.Context, key string, line []byte) bool {
	p.server.Lock()
	defer p.server.Unlock()
	if ctx.Err() != nil || !p.release(key) {
		return false
	}
	_, _ = p.server.Write(line)
	return true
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

func (p *proxy) decide(ctx context.Context, m *message) action.Verdict {
	if m.token != nil {
		defer p.keepAlive(m)()
	}
	a := *m.action
	a.Agent = p.Agent
	a.Session = p.Session
	a.Server = p.Server
	verdict, err := p.Ask(ctx, a)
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
