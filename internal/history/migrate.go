package history

import (
	"database/sql"
	_ "embed" // for the migrations
	"fmt"
)

var (
	//go:embed migrations/1.sql
	toFormat1 string
	//go:embed migrations/2.sql
	toFormat2 string
)

// migrations lead from an empty file to each format in turn. A step must be
// quick, because agents wait for it; slow work is a chore of Tidy.
var migrations = [...]string{toFormat1, toFormat2}

// format is the user_version of a file that has taken every step.
const format = len(migrations)

// formatOf gives 0 for a new file.
func formatOf(q querier) (version int, err error) {
	if err := q.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil {
		return 0, err
	}
	switch {
	case version > format:
		return 0, ErrNewer
	case version < 0:
		return 0, ErrDamaged
	}
	return version, nil
}

// migrate takes the steps that a file lacks. Each is one transaction with its
// number, so a crash or a full disk leaves the file in one format or the next.
func migrate(db *sql.DB, version int) error {
	for ; version < format; version++ {
		err := transact(db, func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s PRAGMA user_version = %d", migrations[version], version+1))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// format1View lets a reader, which cannot migrate, see format 1 as it would be.
const format1View = `CREATE TEMP VIEW all_records AS
	SELECT *, '' AS call, '' AS turn, '' AS risk, '' AS answers, '' AS result, '' AS title
	FROM records`

// hasOldRecords reports whether moveOldRecords has work left.
func hasOldRecords(tx *sql.Tx) (left bool, err error) {
	err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM old_records)`).Scan(&left)
	return left, err
}

// moveOldRecords masks a batch of format 1's records again, and moves it to the new table.
func (s *Store) moveOldRecords(tx *sql.Tx) (more bool, err error) {
	if left, err := hasOldRecords(tx); !left {
		return false, err
	}
	old, more, err := readBatch(tx, `all_records WHERE id >= (SELECT min(id) FROM old_records)
		AND id <= (SELECT max(id) FROM old_records)`)
	if err != nil {
		return false, err
	}
	move, err := tx.Prepare(`INSERT INTO records
		SELECT id, time, day, agent, session, project, kind, ?, ?, outcome, ?, ?, ?, '', '', '', '', '', ''
		FROM old_records WHERE id = ?`)
	if err != nil {
		return false, err
	}
	for _, r := range old {
		r = r.withoutFormat1Leak().masked()
		_, err := move.Exec(r.Summary, r.Subject, r.By, r.Reason, encodeList(r.Offer), r.ID)
		if err != nil {
			return false, err
		}
	}
	s.logHoldsRemoved = true
	if more {
		_, err = tx.Exec(`DELETE FROM old_records WHERE id <= ?`, old[len(old)-1].ID)
	} else {
		_, err = tx.Exec(`DELETE FROM old_records`) // this also wipes the table's first page
	}
	return more, err
}

// dropOldIndex removes a part of format 1's search index.
func (s *Store) dropOldIndex(tx *sql.Tx) (more bool, err error) {
	const some = `SELECT id FROM buckets LIMIT ?`
	removed, err := changes(tx.Exec(`DELETE FROM buckets WHERE id IN (`+some+`)`, batchSize))
	if removed > 0 {
		s.logHoldsRemoved = true
	}
	return removed > 0, err
}
