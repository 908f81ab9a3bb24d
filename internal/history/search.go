package history

import (
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// Filter picks records. Empty fields pick all.
type Filter struct {
	// Search holds words that must all occur, in any letter case, also within
	// longer words. No character is special.
	Search         string
	Agent, Project string
	Outcome        Outcome
}

// query is a Filter ready for use.
type query struct {
	Filter
	words []string
	// keys are in every record that matches.
	keys []key
}

func newQuery(f Filter) *query {
	q := &query{Filter: f, words: strings.Fields(fold(f.Search))}
	for _, field := range [][2]string{{"outcome", string(f.Outcome)}, {"project", f.Project}, {"agent", f.Agent}} {
		if field[1] != "" {
			q.keys = append(q.keys, valueKey(field[0], field[1]))
		}
	}
	for _, word := range q.words {
		size := min(3, len(word))
		for i := range len(word) - size + 1 {
			q.keys = append(q.keys, textKey(word[i:i+size]))
		}
	}
	slices.Sort(q.keys)
	q.keys = slices.Compact(q.keys)
	return q
}

func (q *query) matches(r *Record) bool {
	if q.Agent != "" && r.Agent != q.Agent || q.Project != "" && r.Project != q.Project || q.Outcome != "" && r.Outcome != q.Outcome {
		return false
	}
	if len(q.words) == 0 {
		return true
	}
	text := r.searchable()
	return !slices.ContainsFunc(q.words, func(word string) bool { return !strings.Contains(text, word) })
}

// search gathers one page, going back from the newest record.
type search struct {
	*query
	tx             *sql.Tx
	bucket, record *sql.Stmt
	limit          int
	found          []Record
}

// Page gives up to limit records, newest first. Before is 0 for the first
// page, and the last ID of a page for the next.
func (r *Reader) Page(f Filter, before int64, limit int) ([]Record, error) {
	if before <= 0 {
		before = noID
	}
	s := search{query: newQuery(f), limit: limit}
	err := r.read(func(tx *sql.Tx) (err error) {
		s.tx = tx
		if s.bucket, err = tx.Prepare(`SELECT postings FROM buckets WHERE id = ?`); err != nil {
			return err
		}
		if s.record, err = tx.Prepare(selectRecords + `WHERE id BETWEEN ? AND ? ORDER BY id DESC`); err != nil {
			return err
		}
		return s.run(before - 1)
	})
	return s.found, err
}

func (s *search) full() bool { return len(s.found) >= s.limit }

func (s *search) run(last int64) error {
	if len(s.keys) == 0 {
		return s.scan(span{1, last})
	}
	segments, err := collect(s.tx, scanSpan, `SELECT first, last FROM segments WHERE state = 'ready' AND first <= ? ORDER BY first DESC`, last)
	if err != nil {
		return err
	}
	for _, segment := range segments {
		if err := s.scan(span{segment.last + 1, last}); err != nil || s.full() {
			return err
		}
		places, err := s.candidates(segment)
		if err != nil {
			return err
		}
		for id := min(last, segment.last); id >= segment.first && places != nil; id-- {
			if !places.has((id - segment.first) % segmentSize) {
				continue
			}
			if err := s.scan(span{id, id}); err != nil {
				return err
			}
		}
		last = segment.first - 1
	}
	return s.scan(span{1, last})
}

// candidates gives the places that have every key, or nil if there are none.
func (s *search) candidates(segment span) (*bitmap, error) {
	var all *bitmap
	for i, k := range s.keys {
		var bucket []byte
		if err := s.bucket.QueryRow(firstBucket(segment) + k.bucket()).Scan(&bucket); errors.Is(err, sql.ErrNoRows) {
			return nil, ErrDamaged
		} else if err != nil {
			return nil, err
		}
		places, err := lookUp(bucket, k)
		if err != nil {
			return nil, err
		}
		if all != nil {
			places.intersect(all)
		}
		if all = &places; places == (bitmap{}) {
			// What ruled out this segment is likely to rule out the next.
			copy(s.keys[1:], s.keys[:i])
			s.keys[0] = k
			return nil, nil
		}
	}
	return all, nil
}

// scan checks records until the page is full.
func (s *search) scan(ids span) error {
	if ids.empty() || s.full() {
		return nil
	}
	rows, err := s.record.Query(ids.first, ids.last)
	if err != nil {
		return err
	}
	defer rows.Close()
	for !s.full() && rows.Next() {
		r, err := scanRecord(rows)
		if err != nil {
			return err
		}
		if s.matches(&r) {
			s.found = append(s.found, r)
		}
	}
	return rows.Err()
}
