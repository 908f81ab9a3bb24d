// Package broker holds all of Sayso's live state: the settings in force, the
// requests that wait, and each agent session's counters and grants.
//
// Agents come in through [Broker.Handle], one goroutine a request. The user
// comes in through [Broker.Do], and sees the state through [Broker.Subscribe].
// One mutex guards everything. Judging a request and writing its record happen
// outside it, so a slow disk holds up only the request that needs it.
package broker

import (
	"context"
	"slices"
	"sync"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

// Config says where a broker keeps things.
type Config struct {
	Store *prefs.Store
	// History and Seen are files.
	History, Seen string
	// HookFiles are the agents' settings files that hook Sayso in.
	HookFiles []string
	// Rested, if set, is called when a burst of activity is over.
	Rested func()
}

// Broker decides requests. Its methods are safe for concurrent use.
type Broker struct {
	config  Config
	journal *history.Journal
	// wall is the clock that keeps running while the computer sleeps.
	wall func() time.Time
	// saving orders reads and writes of the settings file. It is taken before mu.
	saving sync.Mutex

	mu       sync.Mutex
	saved    prefs.Settings
	broken   bool
	hold     hold
	rules    *rules
	warning  *warning
	waiting  []*request
	sessions map[sessionKey]*session
	grants   []sessionGrant
	seen     seen
	problems []surface.Problem
	notice   surface.Notice
	upkeep   upkeep
	lastID   uint64
	closed   bool

	subscribers []chan surface.Snapshot
}

// New loads the settings and opens the history. What goes wrong with either
// shows as a problem in the snapshot.
func New(config Config) *Broker {
	b := &Broker{
		config:   config,
		wall:     func() time.Time { return time.Now().Round(0) },
		sessions: map[sessionKey]*session{},
		seen:     loadSeen(config.Seen),
	}
	b.journal = history.NewJournal(config.History, func(text string) { b.Report(surface.HistoryFailed, text) })
	b.load()
	b.journal.Tidy()
	b.update(b.touch) // starting is a burst of activity too
	return b
}

// Close ends the subscriptions and closes the history. No request may be open.
func (b *Broker) Close() {
	b.mu.Lock()
	b.closed = true
	b.hold.stop()
	for _, updates := range b.subscribers {
		close(updates)
	}
	b.subscribers = nil
	b.mu.Unlock()
	b.stopUpkeep()
	b.journal.Close()
}

// Handle answers a hook's event. If that takes a while it first calls waiting,
// with the longest it will take. When ctx ends, the request is withdrawn.
func (b *Broker) Handle(ctx context.Context, event action.Event, waiting func(time.Duration)) action.Verdict {
	b.observe(&event)
	switch event.Stage {
	case action.Before, action.Permission:
		return b.decide(ctx, &request{event: event, hooked: true}, waiting)
	case action.Done:
		b.done(ctx, &event, waiting)
	case action.Prompted, action.TurnEnded, action.SessionEnded:
		b.moveOn(&event)
	case action.Heard:
	}
	return action.Verdict{Decision: action.Pass}
}

// Ask is Handle for a caller with no rules or prompt of its own to fall back
// on. The verdict is Allow or Deny.
func (b *Broker) Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict {
	r := &request{event: action.Event{Stage: action.Before, Action: a}}
	b.observe(&r.event)
	return b.decide(ctx, r, waiting)
}

// Do carries out what the user did. Opening a window and quitting are not the
// broker's to do, and it ignores them.
func (b *Broker) Do(intent surface.Intent) {
	switch intent := intent.(type) {
	case surface.Approve:
		b.approve(intent)
	case surface.Reject:
		b.reject(intent)
	case surface.Answer:
		b.answer(intent)
	case surface.SetCountdown:
		b.setCountdown(intent)
	case surface.Change:
		b.change(intent.Change)
	case surface.HoldPreset:
		b.holdPreset(intent)
	case surface.Confirm:
		b.confirm(intent)
	case surface.RevokeSessionGrant:
		b.update(func() { b.revoke(func(g sessionGrant) bool { return g.ID == intent.ID }) })
	case surface.ResetSettings:
		b.reset()
	case surface.Dismiss:
		if intent.Kind != surface.SettingsBroken {
			b.Report(intent.Kind, "")
		}
	case surface.ClearHistory:
		b.clearHistory()
	}
}

// Report shows a problem. An empty text takes it away.
func (b *Broker) Report(kind surface.ProblemKind, text string) {
	b.update(func() { b.setProblem(kind, text) })
}

func (b *Broker) setProblem(kind surface.ProblemKind, text string) {
	b.problems = slices.DeleteFunc(slices.Clone(b.problems), func(p surface.Problem) bool { return p.Kind == kind })
	if text != "" {
		b.problems = append(b.problems, surface.Problem{Kind: kind, Text: text})
	}
}

// update runs change under the lock, and shows the result.
func (b *Broker) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.publish()
}

func (b *Broker) nextID() uint64 {
	b.lastID++
	return b.lastID
}
