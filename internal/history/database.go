package history

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var (
	// ErrDamaged marks an error after which only a new file helps.
	ErrDamaged = errors.New("the history file is damaged")
	// ErrNewer marks a file that this version must leave alone.
	ErrNewer = errors.New("the history was written by a newer version of Sayso; update Sayso to use it")

	errLocked = errors.New("another program is using it; close that program")
	errFull   = errors.New("its disk is full; free some space")
)

// connect opens one connection. The mode is SQLite's: ro or rw.
func connect(path, mode string, pragmas ...string) (*sql.DB, error) {
	options := url.Values{"mode": {mode}, "_pragma": append(pragmas, "temp_store(MEMORY)")}
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?"+options.Encode())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// querier is a database or a transaction.
type querier interface {
	QueryRow(query string, args ...any) *sql.Row
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return err
	}
	return tx.Commit()
}

// changes gives the number of rows that a statement changed.
func changes(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// visitRecords reads the records that follow FROM in a query, until visit returns false.
func visitRecords(tx *sql.Tx, from string, args []any, visit func(Record) bool) error {
	rows, err := tx.Query(`SELECT id, time, agent, session, project, kind, summary, subject,
		outcome, decider, reason, offer, call, turn, risk, answers, result, title FROM `+from, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		r, err := scanRecord(rows)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		if !visit(r) {
			break
		}
	}
	return rows.Err()
}

func scanRecord(rows *sql.Rows) (r Record, err error) {
	var millis int64
	var offer, answers string
	err = rows.Scan(&r.ID, &millis, &r.Agent, &r.Session, &r.Project, (*string)(&r.Kind),
		&r.Summary, &r.Subject, (*string)(&r.Outcome), &r.By, &r.Reason, &offer,
		&r.Call, &r.Turn, (*string)(&r.Risk), &answers, (*string)(&r.Result), &r.Title)
	r.Time = time.UnixMilli(millis)
	return r, errors.Join(err, decodeList(offer, &r.Offer), decodeList(answers, &r.Answers))
}

// A step of a long job takes at most this many records, and about this much of their text.
const (
	batchSize = 128
	batchText = 32 << 10
)

// readBatch reads the first records that follow FROM in a query. If the batch is
// full, there may be more.
func readBatch(tx *sql.Tx, from string, args ...any) (batch []Record, full bool, err error) {
	size := 0
	err = visitRecords(tx, from+` ORDER BY id`, args, func(r Record) bool {
		batch = append(batch, r)
		size += len(r.Summary) + len(r.Subject) + len(r.Reason)
		full = len(batch) == batchSize || size >= batchText
		return !full
	})
	return batch, full, err
}

// encodeList gives JSON, or nothing for an empty list.
func encodeList[T any](list []T) string {
	if len(list) == 0 {
		return ""
	}
	data, _ := json.Marshal(list) // strings always encode
	return string(data)
}

func decodeList[L ~[]T, T any](text string, list *L) error {
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), list)
}

// explain puts SQLite's errors in words that say what to do.
func explain(path string, err error) error {
	var failure *sqlite.Error
	if !errors.As(err, &failure) {
		return err
	}
	switch failure.Code() & 0xff {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%w: %s: %w", ErrDamaged, path, err)
	case sqlite3.SQLITE_FULL:
		return fmt.Errorf("%s: %w", path, errFull)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		const advice = "check the permissions of the file and its folder"
		return fmt.Errorf("%s is read-only or out of reach; %s: %w", path, advice, err)
	case sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk that holds %s is full or failing; check it: %w", path, err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%s: %w", path, errLocked)
	}
	return fmt.Errorf("%s: %w", path, err)
}
