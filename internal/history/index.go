package history

import (
	"database/sql"
	"hash/crc32"
	"strings"
)

// The search index lists, for each three characters, the records that hold them.
// That only finds candidates, which are then read and checked.
//
// It keeps no text, so a record is removed by giving the same text again. What
// searchable and filterKey return is therefore part of the file format.

// searchable is the text that a search looks at.
func (r Record) searchable() string {
	fields := append([]string{r.Summary, r.Subject, r.Project, r.Agent, r.By, r.Reason}, r.Answers...)
	return fold(strings.Join(fields, " "))
}

// fold goes through upper case, so that the two small sigmas meet. A NUL would
// end a query.
func fold(s string) string {
	return strings.ReplaceAll(strings.ToLower(strings.ToUpper(s)), "\x00", "\uFFFD")
}

// filterKey stands for the value of a filter, as three characters for private
// use. The index then serves the filters as it serves words.
func filterKey(field, value string) string {
	const private, bits = 0xE000, 11
	hash := crc32.ChecksumIEEE([]byte(field + "=" + value))
	var key [3]rune
	for i := range key {
		key[i] = private + rune(hash%(1<<bits))
		hash >>= bits
	}
	return string(key[:])
}

// indexCommand is FTS5's name for a change to the index.
type indexCommand = sql.NullString

var (
	addToIndex      = indexCommand{}
	removeFromIndex = indexCommand{String: "delete", Valid: true}
)

func changeIndex(tx *sql.Tx, command indexCommand, records []Record) error {
	change, err := tx.Prepare(`INSERT INTO search
		(search, rowid, text, agent_key, project_key, outcome_key, turn_key) VALUES (?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	for _, r := range records {
		_, err := change.Exec(command, r.ID, r.searchable(), filterKey("agent", r.Agent),
			filterKey("project", r.Project), filterKey("outcome", string(r.Outcome)),
			filterKey("turn", r.Turn))
		if err != nil {
			return err
		}
	}
	return nil
}

// index adds a full batch of records. Fewer are quick to read directly, and by
// the time that they fill a batch most have had their last change.
func (s *Store) index(tx *sql.Tx) (more bool, err error) {
	if left, err := hasOldRecords(tx); left || err != nil {
		return false, err
	}
	batch, full, err := readBatch(tx, `records WHERE id > (SELECT indexed FROM progress)`)
	if err != nil || !full {
		return false, err
	}
	if err := changeIndex(tx, addToIndex, batch); err != nil {
		return false, err
	}
	_, err = tx.Exec(`UPDATE progress SET indexed = ?`, batch[len(batch)-1].ID)
	return true, err
}

// reindex takes a few outdated records out of the index, and adds those that
// still exist as they are now. Removing leaves no trace, which makes it slow.
func (s *Store) reindex(tx *sql.Tx) (more bool, err error) {
	const few = ` WHERE id IN (SELECT id FROM outdated ORDER BY id LIMIT 4)`
	old, _, err := readBatch(tx, `outdated`+few) // so few always fit
	if err != nil || len(old) == 0 {
		return false, err
	}
	current, _, err := readBatch(tx, `records`+few)
	if err != nil {
		return false, err
	}
	if err := changeIndex(tx, removeFromIndex, old); err != nil {
		return false, err
	}
	if err := changeIndex(tx, addToIndex, current); err != nil {
		return false, err
	}
	s.logHoldsRemoved = true
	_, err = tx.Exec(`DELETE FROM outdated` + few)
	return true, err
}
