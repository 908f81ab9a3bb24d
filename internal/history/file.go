package history

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const damagedSuffix = ".damaged-"

// suffixes name the files of a database. The log goes first: left behind, it
// would be played into a new file.
var suffixes = []string{"-wal", "-shm", ""}

// Open opens the history for writing, and creates or migrates it if need be.
// A damaged file is renamed to setAside, and a new one begun.
func Open(path string) (store *Store, setAside string, err error) {
	store = &Store{path: path}
	setAside, err = store.follow()
	if err != nil {
		return nil, setAside, err
	}
	return store, setAside, nil
}

// follow makes sure that the open file is the one at the path, which the user
// may have deleted or replaced.
func (s *Store) follow() (setAside string, err error) {
	if s.db != nil && isAt(s.path, s.file) && isAt(s.path+"-wal", s.log) {
		return "", nil
	}
	_ = s.Close() // every record is committed already
	err = s.open()
	if errors.Is(err, ErrDamaged) {
		return s.renew()
	}
	return "", err
}

func isAt(path string, file fs.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(file, now)
}

func (s *Store) open() (err error) {
	// SQLite would make the file readable by all. Its side files copy this mode.
	if err := createPrivate(s.path); err != nil {
		const advice = "check that the disk has room and is not read-only"
		return fmt.Errorf("the history cannot be written; %s: %w", advice, err)
	}
	s.db, err = connect(s.path, "rw", "busy_timeout(200)", "synchronous(NORMAL)",
		"secure_delete(ON)", "cache_size(-512)", "journal_size_limit(8388608)")
	if err != nil {
		return err
	}
	if err := s.prepare(); err != nil {
		s.db.Close()
		s.db = nil
		return explain(s.path, err)
	}
	return nil
}

func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Closing a file drops the process's locks on it, so one that exists is not opened.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return os.Chmod(path, 0o600)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) prepare() error {
	version, err := formatOf(s.db)
	if err != nil {
		return err
	}
	if _, err := s.db.Exec(`PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	if err := migrate(s.db, version); err != nil {
		return err
	}
	if err := transact(s.db, s.inherit); err != nil {
		return err
	}
	s.insert, err = s.db.Prepare(`INSERT INTO records VALUES (?` + strings.Repeat(", ?", 18) + `)`)
	if err != nil {
		return err
	}
	s.setResult, err = s.db.Prepare(`UPDATE records SET result = ? WHERE id = ?`)
	if err != nil {
		return err
	}
	s.logHoldsRemoved = true // the last run may have been killed
	s.pruning = pruning{}
	s.file, err = os.Stat(s.path)
	if err != nil {
		return err
	}
	s.log, err = os.Stat(s.path + "-wal")
	return err
}

// inherit ends the records that nobody waits for any more. When the same file is
// opened again after a fault, this run's requests go on waiting.
func (s *Store) inherit(tx *sql.Tx) error {
	var last int64
	err := tx.QueryRow(`SELECT max(tallied, indexed, coalesce((SELECT max(id) FROM records), 0))
		FROM progress`).Scan(&last)
	if err != nil {
		return err
	}
	s.last = max(s.last, last)
	if !isAt(s.path, s.file) {
		s.inherited = s.last
	}
	_, err = tx.Exec(`UPDATE records INDEXED BY waiting
		SET outcome = 'unanswered', reason = 'Sayso stopped before anybody answered.'
		WHERE outcome = 'waiting' AND id <= ?`, s.inherited)
	return err
}

// renew sets a damaged file aside and begins a new one.
func (s *Store) renew() (setAside string, err error) {
	_ = s.Close() // it is damaged anyway
	setAside = s.path + damagedSuffix + time.Now().Format("20060102-150405.000000")
	for _, suffix := range suffixes {
		err := os.Rename(s.path+suffix, setAside+suffix)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%w, and cannot be set aside; move it yourself: %w", ErrDamaged, err)
		}
	}
	return setAside, s.open()
}

// Close closes the file.
func (s *Store) Close() error {
	if s.db == nil {
		return nil
	}
	// SQLite neither empties nor removes the log of a file that has moved.
	moved := !isAt(s.path, s.file)
	if moved {
		_ = s.emptyLog() // only for the sake of the file that left
	}
	ownsLog := isAt(s.path+"-wal", s.log)
	err := s.db.Close()
	s.db = nil
	if moved && ownsLog {
		err = errors.Join(err, s.remove("-wal", "-shm"))
	}
	return explain(s.path, err)
}

func (s *Store) remove(suffixes ...string) error {
	for _, suffix := range suffixes {
		if err := os.Remove(s.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// emptyLog moves the log into the file, over the pages that it replaces.
func (s *Store) emptyLog() error {
	var busy, logged, moved int
	if err := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return errLocked
	}
	s.logHoldsRemoved = false
	return nil
}
