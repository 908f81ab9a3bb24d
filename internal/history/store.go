package history

import (
	"database/sql"
	"errors"
	"math"
	"sync"
	"time"

	"sayso/internal/mask"
)

// Store writes the history. It is safe for concurrent use, and does nothing
// between calls. A file has one Store at a time.
type Store struct {
	path string
	// upkeep is held through a whole Tidy, and mu only for each of its steps.
	upkeep, mu sync.Mutex
	db         *sql.DB
	insert     *sql.Stmt
	// last is the latest id. None is used twice: a request may outlive a Clear.
	last int64
	// secrets are those of the waiting records, whose endings may cite them.
	secrets map[int64]mask.Found
	// closed keeps Clear and Renew off a file that another Store may have by now.
	closed bool
}

func (s *Store) lockAll() (unlock func()) {
	s.upkeep.Lock()
	s.mu.Lock()
	return func() {
		s.mu.Unlock()
		s.upkeep.Unlock()
	}
}

// step runs one transaction. Agents wait meanwhile, so it must be short.
func (s *Store) step(work func(*sql.Tx) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return explain(s.path, transact(s.db, work))
}

// Add stores a record, without its secrets. A zero Time means now.
func (s *Store) Add(r Record) (id int64, err error) {
	if r.Time.IsZero() {
		r.Time = time.Now()
	}
	r, secrets := r.cleaned()
	offer := encodeOffer(r.Offer)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last++
	_, err = s.insert.Exec(s.last, r.Time.UnixMilli(), int64(dateOf(r.Time)), r.Agent, r.Session, r.Project, string(r.Kind),
		r.Summary, r.Subject, string(r.Outcome), r.By, r.Reason, offer)
	if err != nil {
		return 0, explain(s.path, err)
	}
	if r.Outcome == Waiting && len(secrets) > 0 {
		s.secrets[s.last] = secrets
	}
	return s.last, nil
}

// Settle replaces a record's ending. A record that is gone stays gone.
func (s *Store) Settle(id int64, e Ending) error {
	return s.step(func(tx *sql.Tx) error {
		secrets := s.secrets[id]
		if e.Outcome != Waiting {
			delete(s.secrets, id)
		}
		var subject string
		if err := tx.QueryRow(`SELECT subject FROM records WHERE id = ?`, id).Scan(&subject); errors.Is(err, sql.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		e = e.cleaned(subject, secrets)
		_, err := tx.Exec(`UPDATE records SET outcome = ?, decider = ?, reason = ?, offer = ? WHERE id = ?`,
			string(e.Outcome), e.By, e.Reason, encodeOffer(e.Offer), id)
		return err
	})
}

// Each visits the records there are now, oldest first, until visit fails.
// A slow visit holds up nobody.
func (s *Store) Each(visit func(Record) error) error {
	return s.walk(span{1, s.latest()}, visit)
}

func (s *Store) latest() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last
}

// span is a range of ids, both ends included.
type span struct{ first, last int64 }

const noID = math.MaxInt64

func (s *Store) walk(ids span, visit func(Record) error) error {
	for {
		var records []Record
		err := s.step(func(tx *sql.Tx) (err error) {
			records, err = collect(tx, scanRecord, selectRecords+`WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?`, ids.first, ids.last, batch)
			return err
		})
		if err != nil {
			return err
		}
		for _, r := range records {
			if err := visit(r); err != nil {
				return err
			}
			ids.first = r.ID + 1
		}
		if len(records) < batch {
			return nil
		}
	}
}
