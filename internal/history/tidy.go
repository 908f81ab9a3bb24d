package history

import (
	"database/sql"
	"errors"
	"slices"
	"time"
)

// KeptDays is how long a record is kept, not counting the day it was made.
const KeptDays = 90

// Tidy removes old records and brings the counts and the search index up to
// date. It works in short steps, between which records can be added.
func (s *Store) Tidy() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	// Later records are for the next call, or a busy agent would keep this one going.
	last := s.latest()
	if err := s.tally(last); err != nil {
		return err
	}
	if err := s.prune(dateOf(time.Now().AddDate(0, 0, -KeptDays))); err != nil {
		return err
	}
	return s.index(last)
}

// repeat takes steps until one reports that nothing was left.
func (s *Store) repeat(work func(*sql.Tx) (more bool, err error)) (err error) {
	for more := true; more && err == nil; {
		err = s.step(func(tx *sql.Tx) (err error) {
			more, err = work(tx)
			return err
		})
	}
	return err
}

// nextBatch narrows ids to its first records. The result is empty if there are none.
func nextBatch(tx *sql.Tx, ids span) (next span, err error) {
	err = tx.QueryRow(`SELECT coalesce(min(id), 1), coalesce(max(id), 0)
		FROM (SELECT id FROM records WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?)`,
		ids.first, ids.last, batch).Scan(&next.first, &next.last)
	return next, err
}

func (ids span) empty() bool { return ids.first > ids.last }

func (s *Store) tally(last int64) error {
	return s.repeat(func(tx *sql.Tx) (bool, error) {
		var tallied int64
		if err := tx.QueryRow(`SELECT tallied FROM progress`).Scan(&tallied); err != nil {
			return false, err
		}
		ids, err := nextBatch(tx, span{tallied + 1, last})
		if err != nil || ids.empty() {
			return false, err
		}
		_, err = tx.Exec(`INSERT INTO tallies
				SELECT day, outcome, agent, project, count(*), max(id) FROM records WHERE id BETWEEN ?1 AND ?2 GROUP BY 1, 2, 3, 4
				ON CONFLICT DO UPDATE SET n = n + excluded.n, last = excluded.last;
			UPDATE progress SET tallied = ?2`, ids.first, ids.last)
		return ids.last < last, err
	})
}

// prune removes the days before oldest. It does not assume that ids follow
// the clock, which the user can set.
func (s *Store) prune(oldest date) error {
	rest := span{first: 1}
	err := s.step(func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT coalesce(max(last), 0) FROM tallies WHERE day < ?`, oldest).Scan(&rest.last)
	})
	if err != nil || rest.empty() {
		return err
	}
	return s.repeat(func(tx *sql.Tx) (bool, error) {
		ids, err := nextBatch(tx, rest)
		if err != nil {
			return false, err
		}
		if ids.empty() {
			_, err := tx.Exec(`DELETE FROM tallies WHERE day < ?`, oldest)
			return false, err
		}
		rest.first = ids.last + 1
		_, err = tx.Exec(`UPDATE segments SET state = 'stale' WHERE first <= ?2 AND last >= ?1
				AND EXISTS (SELECT 1 FROM records WHERE id BETWEEN ?1 AND ?2 AND day < ?3);
			DELETE FROM records WHERE id BETWEEN ?1 AND ?2 AND day < ?3`, ids.first, ids.last, oldest)
		return true, err
	})
}

// index cuts the records up to last into segments, and builds those that are not ready.
func (s *Store) index(last int64) error {
	err := s.repeat(func(tx *sql.Tx) (bool, error) { return cutSegment(tx, last) })
	if err != nil {
		return err
	}
	var due []span
	err = s.step(func(tx *sql.Tx) (err error) {
		due, err = collect(tx, scanSpan, `SELECT first, last FROM segments WHERE state != 'ready' ORDER BY first DESC`)
		return err
	})
	for _, ids := range due {
		if err == nil {
			err = s.build(ids)
		}
	}
	return err
}

func scanSpan(rows *sql.Rows) (ids span, err error) {
	err = rows.Scan(&ids.first, &ids.last)
	return ids, err
}

// cutSegment makes a segment of the oldest records outside one, if there are enough.
func cutSegment(tx *sql.Tx, last int64) (cut bool, err error) {
	var first int64
	err = tx.QueryRow(`SELECT id FROM records
		WHERE id > coalesce((SELECT last FROM segments ORDER BY first DESC LIMIT 1), 0) ORDER BY id LIMIT 1`).Scan(&first)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	} else if err != nil || last-first+1 < segmentSize {
		return false, err
	}
	_, err = tx.Exec(`INSERT INTO segments SELECT ?1, max(id), 'stale' FROM (
			SELECT id, sum(octet_length(summary) + octet_length(subject) + octet_length(reason)) OVER (ORDER BY id) AS size
			FROM records WHERE id BETWEEN ?1 AND ?2)
		WHERE size <= ?3 OR id = ?1`, first, first+segmentSize-1, segmentText)
	return true, err
}

// build indexes one segment. If a record of it is settled meanwhile, the
// trigger makes it stale again, and it stays so until the next Tidy.
func (s *Store) build(ids span) error {
	if err := s.exec(`UPDATE segments SET state = 'building' WHERE first = ?`, ids.first); err != nil {
		return err
	}
	lists := postings{}
	err := s.walk(ids, func(r Record) error {
		lists.add(&r, uint16(r.ID-ids.first))
		return nil
	})
	if err != nil {
		return err
	}
	next := firstBucket(ids)
	if len(lists) == 0 {
		return s.step(func(tx *sql.Tx) error {
			_, err := tx.Exec(`DELETE FROM buckets WHERE id BETWEEN ?2 AND ?3; DELETE FROM segments WHERE first = ?1`,
				ids.first, next, next+bucketCount-1)
			return err
		})
	}
	for buckets := range slices.Chunk(lists.encode(), 16) {
		err := s.step(func(tx *sql.Tx) error {
			for _, bucket := range buckets {
				if _, err := tx.Exec(`REPLACE INTO buckets VALUES (?, coalesce(?, x''))`, next, bucket); err != nil {
					return err
				}
				next++
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return s.exec(`UPDATE segments SET state = 'ready' WHERE first = ? AND state = 'building'`, ids.first)
}

func (s *Store) exec(query string, args ...any) error {
	return s.step(func(tx *sql.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}
