package undo

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"sayso/internal/undo/copies"
)

// ledger is the store's one row about itself. Times are Unix milliseconds.
type ledger struct {
	used int64
	// The clock is read at most hourly. Ages go by the earlier of the last two
	// readings, so a clock that leaps ahead for a moment makes nothing old.
	earlier, latest int64
	tidied          int64
}

func (l *ledger) read(now time.Time) {
	if now.Sub(time.UnixMilli(l.latest)).Abs() >= time.Hour {
		l.earlier = l.latest
		l.latest = now.UnixMilli()
	}
}

func (s *Store) loadLedger() error {
	l := &s.ledger
	err := s.index.transact(func(t *tx) {
		t.get([]any{&l.used, &l.earlier, &l.latest, &l.tidied},
			`SELECT used, earlier_reading, latest_reading, tidied FROM store`)
	})
	s.written = s.ledger
	return err
}

// write changes the index, and the ledger with it. The caller holds s.mu.
func (s *Store) write(work func(*tx)) error {
	l := &s.ledger
	l.used = s.writer.Used()
	err := s.index.transact(func(t *tx) {
		work(t)
		if *l != s.written {
			t.exec(`UPDATE store SET used = ?, earlier_reading = ?, latest_reading = ?, tidied = ?`,
				l.used, l.earlier, l.latest, l.tidied)
		}
	})
	if err == nil {
		s.written = *l
	}
	return err
}

// SetLimit says how many bytes the copies may take up; zero is [DefaultLimit].
// It is not stored. A lower limit takes effect at the next Tidy or Save.
func (s *Store) SetLimit(bytes int64) { s.limit.Store(cmp.Or(max(bytes, 0), DefaultLimit)) }

// Tidy drops what is too old or over the limit. It works about once a day and
// otherwise returns at once, so call it whenever activity has ended.
func (s *Store) Tidy() error {
	s.tidying.Lock()
	defer s.tidying.Unlock()
	s.mu.Lock()
	now := s.now()
	s.ledger.read(now)
	due := now.Sub(time.UnixMilli(s.ledger.tidied)).Abs() >= 24*time.Hour
	if due {
		s.ledger.tidied = now.UnixMilli()
	}
	s.mu.Unlock()
	if !due && (s.writer.Used() <= s.limit.Load() || !s.canEvict()) {
		return nil
	}
	return s.sweep(s.limit.Load(), true)
}

// Clear forgets every change and removes every copy. Calls under way cannot be undone.
func (s *Store) Clear() error {
	s.tidying.Lock()
	defer s.tidying.Unlock()
	// The copies go first, since on a full disk the index needs their room.
	everything := func(sizes map[copies.Hash]int64) ([]copies.Hash, error) {
		return slices.Collect(maps.Keys(sizes)), nil
	}
	if err := s.writer.Sweep(everything); err != nil {
		return err
	}
	s.mu.Lock()
	s.calls = nil
	s.ledger.tidied = 0 // if this fails, the next Tidy finds that the pictures have no copies
	s.generation++
	err := s.write(func(t *tx) {
		for _, table := range []string{"edits", "calls", "files", "folders", "pictures"} {
			t.exec(`DELETE FROM ` + table)
		}
	})
	s.mu.Unlock()
	if err != nil {
		return err
	}
	s.fullAt = time.Time{}
	if err := s.sweep(math.MaxInt64, false); err != nil {
		return err
	}
	return s.index.run(`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
}

func (s *Store) locked(work func(*tx)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.write(work)
}
