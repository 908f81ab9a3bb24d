package history

import (
	"database/sql"
	"time"
)

// KeptDays is how long a record is kept, not counting the day it was made.
const KeptDays = 90

// doubtDays is how far the clock may leap ahead and be believed at once, and
// how long it must keep to a greater leap before that is believed.
const doubtDays = 3

// calendar says which day it is for removing records, in days since 1970. A clock
// can be wrong, also at start, and what is removed does not come back.
type calendar struct {
	believed int64
	// doubted is the day on which a leap was first seen, or 0.
	doubted int64
}

// seeing is the calendar after the clock has shown a day.
func (c calendar) seeing(today int64) calendar {
	sinceLeap := today - c.doubted
	switch {
	case today <= c.believed+doubtDays:
		return calendar{believed: today}
	case sinceLeap < 0 || sinceLeap > KeptDays:
		return calendar{believed: c.believed, doubted: today}
	case sinceLeap < doubtDays:
		return c
	}
	return calendar{believed: today}
}

// oldestKept consults the calendar, and gives the first day whose records stay.
func oldestKept(tx *sql.Tx, now time.Time) (date, error) {
	var old calendar
	err := tx.QueryRow(`SELECT believed, doubted FROM calendar`).Scan(&old.believed, &old.doubted)
	if err != nil {
		return 0, err
	}
	today := now.Unix() / (24 * 60 * 60)
	next := old.seeing(today)
	if next != old {
		_, err = tx.Exec(`UPDATE calendar SET believed = ?, doubted = ?`, next.believed, next.doubted)
	}
	return dateOf(now.AddDate(0, 0, int(next.believed-today)-KeptDays)), err
}

// pruning is how far the removal of the days before oldest has come.
type pruning struct {
	oldest date
	// The records up to done have been looked at, and none after last is that old.
	done, last int64
}

// prune removes the expired records in a batch. It does not assume that ids
// follow the clock.
func (s *Store) prune(tx *sql.Tx) (more bool, err error) {
	if left, err := hasOldRecords(tx); left || err != nil {
		return false, err
	}
	oldest, err := oldestKept(tx, time.Now())
	if err != nil {
		return false, err
	}
	p := &s.pruning
	if p.oldest != oldest {
		*p = pruning{oldest: oldest}
		err := tx.QueryRow(`SELECT coalesce(max(last), 0) FROM tallies WHERE day < ?`, oldest).Scan(&p.last)
		if err != nil {
			return false, err
		}
	}
	var end int64
	err = tx.QueryRow(`SELECT coalesce(max(id), 0) FROM (
		SELECT id FROM records WHERE id > ? AND id <= ? ORDER BY id LIMIT ?)`,
		p.done, p.last, batchSize).Scan(&end)
	if err != nil {
		return false, err
	}
	if end == 0 {
		*p = pruning{}
		_, err := tx.Exec(`DELETE FROM tallies WHERE day < ?`, oldest)
		return false, err
	}
	const expired = ` FROM records WHERE id > ?1 AND id <= ?2 AND day < ?3`
	_, err = tx.Exec(`INSERT OR IGNORE INTO outdated
			SELECT *`+expired+` AND id <= (SELECT indexed FROM progress);
		DELETE`+expired, p.done, end, oldest)
	p.done = end
	s.logHoldsRemoved = true
	return true, err
}
