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

	"sayso/internal/mask"
)

const damagedSuffix = ".damaged-"

// suffixes name the files of a database. The log goes first: left behind, it
// would be played into a new file.
var suffixes = []string{"-wal", "-shm", ""}

// Open opens the history for writing, and creates it if need be. A damaged
// file is renamed to setAside, and a new one begun.
func Open(path string) (store *Store, setAside string, err error) {
	store = &Store{path: path, secrets: map[int64]mask.Found{}}
	if err = store.open(); errors.Is(err, ErrDamaged) {
		setAside, err = store.renew()
	}
	if err != nil {
		return nil, setAside, err
	}
	return store, setAside, nil
}

func (s *Store) open() error {
	// SQLite would make the file readable by all. Its side files copy this mode.
	if err := createPrivate(s.path); err != nil {
		return fmt.Errorf("the history cannot be written; check that the disk has room and is not read-only: %w", err)
	}
	db, err := connect(s.path, "rw", "synchronous(NORMAL)", "secure_delete(ON)", "cache_size(-512)", "journal_size_limit(8388608)")
	if err != nil {
		return err
	}
	s.db = db
	if err := s.prepare(); err != nil {
		db.Close()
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
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) prepare() error {
	ready, err := hasSchema(s.db)
	if err != nil {
		return err
	}
	if _, err := s.db.Exec(`PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	var last int64
	err = transact(s.db, func(tx *sql.Tx) error {
		if !ready {
			if _, err := tx.Exec(fmt.Sprintf("%s PRAGMA user_version = %d", schema, format)); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(`UPDATE records SET outcome = 'unanswered', reason = 'Sayso stopped before anybody answered.'
			WHERE outcome = 'waiting'`); err != nil {
			return err
		}
		return tx.QueryRow(`SELECT max(tallied, coalesce((SELECT max(id) FROM records), 0)) FROM progress`).Scan(&last)
	})
	if err != nil {
		return err
	}
	s.last = max(s.last, last)
	insert, err := s.db.Prepare(`INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err == nil {
		s.insert = insert
	}
	return err
}

// Renew sets the file aside and begins a new one. Call it after [ErrDamaged].
// Ids go on counting, so settling a record of the old file changes nothing.
func (s *Store) Renew() (setAside string, err error) {
	defer s.lockAll()()
	if s.closed {
		return "", os.ErrClosed
	}
	return s.renew()
}

func (s *Store) renew() (setAside string, err error) {
	s.db.Close()
	setAside = s.path + damagedSuffix + time.Now().Format("20060102-150405.000000")
	for _, suffix := range suffixes {
		if err := os.Rename(s.path+suffix, setAside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%w, and cannot be set aside; move it yourself: %w", ErrDamaged, err)
		}
	}
	return setAside, s.open()
}

// Clear removes every record from the disk, those in files set aside too.
func (s *Store) Clear() error {
	defer s.lockAll()()
	if s.closed {
		return os.ErrClosed
	}
	// Emptying the file fails if it is damaged, the disk is full, or a reader holds on.
	if s.empty() != nil {
		if err := s.replace(); err != nil {
			return err
		}
	}
	dir := filepath.Dir(s.path)
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(s.path)+damagedSuffix) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

func (s *Store) empty() error {
	// Zeroing each page would need as much room again. VACUUM drops them instead.
	if _, err := s.db.Exec(`PRAGMA secure_delete = OFF`); err != nil {
		return err
	}
	err := transact(s.db, func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM records; DELETE FROM tallies; DELETE FROM segments; DELETE FROM buckets;
			UPDATE progress SET tallied = ?`, s.last)
		return err
	})
	_, restored := s.db.Exec(`PRAGMA secure_delete = ON`)
	if err := errors.Join(err, restored); err != nil {
		return err
	}
	if _, err := s.db.Exec(`VACUUM`); err != nil {
		return err
	}
	var busy, logged, moved int
	if err := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return errors.New("the log is in use")
	}
	return nil
}

func (s *Store) replace() error {
	s.db.Close()
	for _, suffix := range suffixes {
		if err := os.Remove(s.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("the history cannot be cleared; close any program that has it open, and try again: %w", err)
		}
	}
	return s.open()
}

// Close waits for work in progress. Later calls fail.
func (s *Store) Close() error {
	defer s.lockAll()()
	s.closed = true
	return explain(s.path, s.db.Close())
}
