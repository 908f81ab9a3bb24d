package broker

import (
	"slices"

	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

// Subscribe delivers the current snapshot and then each later one. A slow
// reader skips to the latest. The channel closes on stop, or with the broker.
func (b *Broker) Subscribe() (updates <-chan surface.Snapshot, stop func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	latest := make(chan surface.Snapshot, 1)
	latest <- b.snapshot()
	if b.closed {
		close(latest)
	} else {
		b.subscribers = append(b.subscribers, latest)
	}
	return latest, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if i := slices.Index(b.subscribers, latest); i >= 0 {
			b.subscribers = slices.Delete(b.subscribers, i, i+1)
			close(latest)
		}
	}
}

// Snapshot is the state at this moment.
func (b *Broker) Snapshot() surface.Snapshot {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inForce()
	return b.snapshot()
}

// agent is what the user chose for one agent.
// AgentChoice is what the user chose for an agent.
func (b *Broker) AgentChoice(id string) prefs.Agent {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.saved.Agents[id]
}

func (b *Broker) publish() {
	snapshot := b.snapshot()
	for _, latest := range b.subscribers {
		select {
		case <-latest:
		default:
		}
		latest <- snapshot
	}
}

func (b *Broker) snapshot() surface.Snapshot {
	snapshot := surface.Snapshot{
		Settings: b.rules.settings,
		Hold:     b.hold.Hold,
		Problems: b.problems,
		Notice:   b.notice,
		Seen:     b.seen.share(),
		Recorded: b.upkeep.rounds,
	}
	snapshot.Waiting = slices.Grow(snapshot.Waiting, len(b.waiting))
	for _, r := range b.waiting {
		snapshot.Waiting = append(snapshot.Waiting, r.Request)
	}
	for _, grant := range b.grants {
		snapshot.SessionGrants = append(snapshot.SessionGrants, grant.SessionGrant)
	}
	if b.warning != nil {
		snapshot.Warning = &b.warning.Warning
	}
	return snapshot
}

// EachRecord goes through the history, oldest first.
func (b *Broker) EachRecord(each func(history.Record) error) error { return b.journal.Each(each) }
