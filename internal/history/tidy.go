package history

import (
	"database/sql"
	"errors"
)

// chore is a long job. Each call is one short step, and tells whether more is left.
type chore func(s *Store, tx *sql.Tx) (more bool, err error)

// chores are done in this order, each to its end.
var chores = []chore{
	(*Store).moveOldRecords,
	(*Store).dropOldIndex,
	(*Store).tally,
	(*Store).prune,
	(*Store).reindex,
	(*Store).index,
}

// tidyStep takes one step of the first chore that is left, and returns those left after it.
func (s *Store) tidyStep(left []chore) ([]chore, error) {
	more := false
	err := transact(s.db, func(tx *sql.Tx) (err error) {
		more, err = left[0](s, tx)
		return err
	})
	if err != nil {
		s.pruning = pruning{}
		return left, explain(s.path, err)
	}
	if more {
		return left, nil
	}
	if len(left) == 1 && s.logHoldsRemoved {
		// While a reader holds on to the log, that is left for the next time.
		if err := s.emptyLog(); err != nil && !errors.Is(err, errLocked) {
			return left, explain(s.path, err)
		}
	}
	return left[1:], nil
}

// tally adds a batch of records to the daily counts.
func (s *Store) tally(tx *sql.Tx) (more bool, err error) {
	var n, first, last int64
	err = tx.QueryRow(`SELECT count(*), coalesce(min(id), 0), coalesce(max(id), 0) FROM (
		SELECT id FROM records WHERE id > (SELECT tallied FROM progress) ORDER BY id LIMIT ?)`,
		batchSize).Scan(&n, &first, &last)
	if n == 0 {
		return false, err
	}
	_, err = tx.Exec(`INSERT INTO tallies
			SELECT day, outcome, agent, project, count(*), max(id) FROM records
			WHERE id BETWEEN ?1 AND ?2 GROUP BY 1, 2, 3, 4
			ON CONFLICT DO UPDATE SET n = n + excluded.n, last = excluded.last;
		UPDATE progress SET tallied = ?2`, first, last)
	return n == batchSize, err
}
