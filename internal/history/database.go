package history

import (
	"database/sql"
	_ "embed" // for the schema
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// format is the file's user_version.
const format = 1

//go:embed schema.sql
var schema string

var (
	// ErrDamaged marks an error after which only [Store.Renew] helps.
	ErrDamaged = errors.New("the history file is damaged")
	// ErrNewer marks a file that this version must leave alone.
	ErrNewer = errors.New("the history was written by a newer version of Sayso; update Sayso to use it")
)

// connect opens one connection. The mode is SQLite's: ro or rw.
func connect(path, mode string, pragmas ...string) (*sql.DB, error) {
	options := url.Values{"mode": {mode}, "_pragma": append(pragmas, "busy_timeout(1000)", "temp_store(MEMORY)")}
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?"+options.Encode())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// hasSchema is false for a new file.
func hasSchema(q querier) (bool, error) {
	var version int
	if err := q.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil {
		return false, err
	}
	if version > format {
		return false, ErrNewer
	}
	return version == format, nil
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

// collect gathers what scan makes of each row.
func collect[T any](q querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// batch is how many records are read or changed in one step of a long job.
const batch = 256

const selectRecords = `SELECT id, time, agent, session, project, kind, summary, subject, outcome, decider, reason, offer FROM records `

func scanRecord(rows *sql.Rows) (r Record, err error) {
	var millis int64
	var offer string
	err = rows.Scan(&r.ID, &millis, &r.Agent, &r.Session, &r.Project, (*string)(&r.Kind), &r.Summary, &r.Subject,
		(*string)(&r.Outcome), &r.By, &r.Reason, &offer)
	if err == nil && offer != "" {
		err = json.Unmarshal([]byte(offer), &r.Offer)
	}
	if err != nil {
		return r, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	r.Time = time.UnixMilli(millis)
	return r, nil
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
		return fmt.Errorf("the disk that holds %s is full; free some space: %w", path, err)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return fmt.Errorf("%s is read-only or out of reach; check the permissions of the file and its folder: %w", path, err)
	case sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk that holds %s is full or failing; check it: %w", path, err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another program is using %s; close it: %w", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
