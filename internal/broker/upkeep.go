package broker

import (
	"sync"
	"time"
)

// upkeep is the work that follows activity: indexing the history, saving what
// was seen, and telling the windows. It keeps all that off the agents' path,
// and runs only after activity, so that Sayso at rest never wakes.
type upkeep struct {
	timer *time.Timer
	// active is set if anything happened since the latest round began.
	active  bool
	rounds  uint64
	running sync.WaitGroup
}

const upkeepDelay = time.Second

// touch notes activity.
func (b *Broker) touch() {
	b.upkeep.active = true
	if b.upkeep.timer == nil && !b.closed {
		b.scheduleUpkeep()
	}
}

func (b *Broker) scheduleUpkeep() {
	b.upkeep.running.Add(1)
	b.upkeep.timer = time.AfterFunc(upkeepDelay, func() {
		defer b.upkeep.running.Done()
		b.mu.Lock()
		active := b.upkeep.active
		b.upkeep.active = false
		b.mu.Unlock()

		if active {
			b.journal.Tidy()
			b.saveSeen()
		} else if b.config.Rested != nil {
			b.config.Rested()
		}

		b.mu.Lock()
		defer b.mu.Unlock()
		b.upkeep.timer = nil
		if active {
			b.upkeep.rounds++
			b.publish()
		}
		if (active || b.upkeep.active) && !b.closed {
			b.scheduleUpkeep()
		}
	})
}

func (b *Broker) stopUpkeep() {
	b.mu.Lock()
	if b.upkeep.timer != nil && b.upkeep.timer.Stop() {
		b.upkeep.running.Done()
	}
	b.mu.Unlock()
	b.upkeep.running.Wait()
	b.saveSeen()
}

func (b *Broker) clearHistory() {
	b.journal.Clear()
	b.update(func() {
		b.upkeep.rounds++
		b.seen.Projects, b.seen.shared, b.seen.unsaved = nil, nil, true
		b.touch()
	})
}
