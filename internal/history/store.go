package history

import (
	"database/sql"
	"io/fs"
	"time"
)

// Store writes the history. It does nothing between calls, and is not safe for
// concurrent use: see [Journal]. A file has one Store at a time.
type Store struct {
	path string
	// db is nil while the file is not open.
	db                *sql.DB
	insert, setResult *sql.Stmt
	// file and log are the database and its write-ahead log, as they were opened.
	file, log fs.FileInfo

	// last is the latest id. None is used twice: a request may outlive a Clear.
	last int64
	// inherited is the last id from before this file was opened. Those records have ended.
	inherited int64
	// logHoldsRemoved is set while removed text may still be in the log, or behind it.
	logHoldsRemoved bool
	pruning         pruning
}

// Add stores a record, without its secrets.
func (s *Store) Add(r Record) (id int64, err error) { return s.add(r.masked()) }

// add stores a masked record. A zero Time means now.
func (s *Store) add(r Record) (id int64, err error) {
	if r.Time.IsZero() {
		r.Time = time.Now()
	}
	s.last++
	_, err = s.insert.Exec(s.last, r.Time.UnixMilli(), int64(dateOf(r.Time)), r.Agent, r.Session,
		r.Project, string(r.Kind), r.Summary, r.Subject, string(r.Outcome), r.By, r.Reason,
		encodeList(r.Offer), r.Call, r.Turn, string(r.Risk), encodeList(r.Answers), string(r.Result),
		r.Title)
	if err != nil {
		return 0, explain(s.path, err)
	}
	return s.last, nil
}

// settle gives a record a masked ending, and reports whether it is still there.
// A call that has run stays so.
func (s *Store) settle(id int64, e Ending) (found bool, err error) {
	if id <= s.inherited {
		return false, nil
	}
	n, err := changes(s.db.Exec(`UPDATE records SET outcome = ?, decider = ?, reason = ?, offer = ?,
		risk = ?, answers = ?, result = iif(result = 'ran', result, ?) WHERE id = ?`,
		string(e.Outcome), e.By, e.Reason, encodeList(e.Offer),
		string(e.Risk), encodeList(e.Answers), string(e.Result), id))
	return n > 0, explain(s.path, err)
}

// amend changes who decided what, and keeps the rest of the ending.
func (s *Store) amend(id int64, outcome Outcome, by, reason string) error {
	if id <= s.inherited {
		return nil
	}
	_, err := s.db.Exec(`UPDATE records SET outcome = ?, decider = ?, reason = ? WHERE id = ?`,
		string(outcome), by, reason, id)
	return explain(s.path, err)
}

func (s *Store) noteResult(id int64, result Result) error {
	if id <= s.inherited {
		return nil
	}
	_, err := s.setResult.Exec(string(result), id)
	return explain(s.path, err)
}

// after reads a batch of the records that follow an id.
func (s *Store) after(id int64) (batch []Record, err error) {
	err = transact(s.db, func(tx *sql.Tx) error {
		batch, _, err = readBatch(tx, `all_records WHERE id > ?`, id)
		return err
	})
	return batch, explain(s.path, err)
}
