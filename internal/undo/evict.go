package undo

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"time"

	"sayso/internal/paths"
	"sayso/internal/undo/copies"
)

// makeRoom tries to bring the copies down to most bytes.
func (s *Store) makeRoom(most int64) {
	s.tidying.Lock()
	defer s.tidying.Unlock()
	triedJustNow := s.now().Sub(s.fullAt).Abs() < time.Minute && !s.canEvict()
	if most < 0 || s.writer.Used() <= most || triedJustNow {
		return
	}
	_ = s.sweep(most, false) // if it fails there is no room, which the caller sees
	if s.writer.Used() > most {
		s.fullAt = s.now()
	}
}

func (s *Store) canEvict() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	var last int64
	_ = s.index.transact(func(t *tx) { last = s.lastOlderThan(t, alwaysKeptFor) }) // no, if it cannot be told
	return last != 0
}

// cutoff is the time before which things have surely reached an age. The caller holds s.mu.
func (s *Store) cutoff(age time.Duration) int64 {
	return min(s.now().UnixMilli(), s.ledger.earlier) - age.Milliseconds()
}

// lastOlderThan is the id up to which all calls have reached an age, or 0. A call
// with a wrong time counts as no older than those before it.
func (s *Store) lastOlderThan(t *tx, age time.Duration) (last int64) {
	t.get([]any{&last}, `SELECT id FROM calls WHERE time < ?1
		AND id < coalesce((SELECT id FROM calls WHERE time BETWEEN ?1 AND ?2 ORDER BY id LIMIT 1), ?3)
		ORDER BY id DESC LIMIT 1`, s.cutoff(age), s.now().Add(24*time.Hour).UnixMilli(), int64(math.MaxInt64))
	return last
}

// sweep drops expired calls and unused copies. Then it evicts the oldest calls
// until at most so many bytes are used; if that is out of reach, only if told to.
func (s *Store) sweep(most int64, evictInVain bool) error {
	var evictable int64
	err := s.locked(func(t *tx) {
		s.dropCalls(t, s.lastOlderThan(t, KeptFor))
		s.dropUnusedRows(t)
		evictable = s.lastOlderThan(t, alwaysKeptFor)
	})
	if err != nil {
		return err
	}
	err = s.writer.Sweep(func(sizes map[copies.Hash]int64) ([]copies.Hash, error) {
		users, missing, err := s.lastUsers(sizes)
		if err != nil {
			return nil, err
		}
		last, reached := evictUpTo(users, sizes, evictable, most, s.limit.Load()/20)
		if !reached && !evictInVain {
			last = 0
		}
		maps.DeleteFunc(users, func(_ copies.Hash, user int64) bool { return user > last })
		return slices.Collect(maps.Keys(users)), s.locked(func(t *tx) {
			s.dropCalls(t, last)
			s.readAgain(t, missing)
		})
	})
	if err != nil {
		return err
	}
	return s.locked(func(*tx) {}) // for the ledger
}

// evictUpTo picks the last call to evict. If it must evict, it frees spare bytes more, so as not to be back at once.
func evictUpTo(users, sizes map[copies.Hash]int64, evictable, most, spare int64) (last int64, reached bool) {
	var used int64
	freed := map[int64]int64{}
	for hash, user := range users {
		if user != 0 {
			used += sizes[hash]
			freed[user] += sizes[hash]
		}
	}
	if used <= most {
		return 0, true
	}
	for _, call := range slices.Sorted(maps.Keys(freed)) {
		if call > evictable || used <= most-spare {
			break
		}
		used -= freed[call]
		last = call
	}
	return last, used <= most
}

// lastUsers has, for each copy, the last call that needs it: 0 for none, and the
// highest number for a picture. It also lists the folders whose files lack a copy.
func (s *Store) lastUsers(sizes map[copies.Hash]int64) (users map[copies.Hash]int64, missing []string, err error) {
	users = make(map[copies.Hash]int64, len(sizes))
	for hash := range sizes {
		users[hash] = 0
	}
	var state State
	var call int64
	var folder string
	count := func() {
		if user, exists := users[state.hash]; exists {
			users[state.hash] = max(user, call)
		} else if folder != "" && state.hasCopy() && !s.writer.Has(state.hash) {
			missing = append(missing, folder)
		}
	}
	err = s.Reader.index.transact(func(t *tx) {
		t.each([]any{(*stored)(&state), &call, &folder}, count, `SELECT state, ?, folder FROM files
			UNION ALL SELECT before, call, '' FROM edits
			UNION ALL SELECT after, call, '' FROM edits`, int64(math.MaxInt64))
	})
	return users, slices.Compact(missing), err
}

// readAgain makes the next look copy the files of some folders anew.
func (s *Store) readAgain(t *tx, folders []string) {
	for _, folder := range folders {
		t.exec(`UPDATE files SET stamp = 0 WHERE folder = ?`, folder)
		t.exec(`UPDATE folders SET stamp = 0 WHERE path = ?`, folder)
	}
	if len(folders) > 0 {
		s.pictures = map[string]*picture{}
	}
}

func (s *Store) dropCalls(t *tx, last int64) {
	t.exec(`DELETE FROM edits WHERE call <= ?`, last)
	t.exec(`DELETE FROM calls WHERE id <= ?`, last)
	s.calls = slices.DeleteFunc(s.calls, func(c *openCall) bool { return c.row != 0 && c.row <= last })
}

// dropUnusedRows forgets pictures that have long been unused, and paths that no picture or open call covers.
func (s *Store) dropUnusedRows(t *tx) {
	var kept []string
	for _, root := range column[string](t, `SELECT root FROM pictures`) {
		inUse := s.pictures[root] != nil || s.isPictured(root)
		if inUse || !t.exec(`DELETE FROM pictures WHERE root = ? AND time < ?`, root, s.cutoff(KeptFor)) {
			kept = append(kept, root)
		}
	}
	for _, folder := range column[string](t, `SELECT path FROM folders`) {
		if slices.ContainsFunc(kept, func(root string) bool { return paths.Within(root, folder) }) {
			continue
		}
		for _, name := range column[string](t, `SELECT name FROM files WHERE folder = ?`, folder) {
			path := filepath.Join(folder, name)
			if !s.isNamed(path) && !slices.Contains(kept, path) {
				t.exec(`DELETE FROM files WHERE folder = ? AND name = ?`, folder, name)
			}
		}
		setStamp(t, folder, 0)
	}
}

func (s *Store) isPictured(root string) bool {
	return slices.ContainsFunc(s.calls, func(c *openCall) bool { return c.scope.Picture == root })
}
