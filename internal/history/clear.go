package history

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Clear removes every record from the disk, those in files set aside too.
func (s *Store) Clear() error {
	if s.db == nil {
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
		_, err := tx.Exec(`DELETE FROM records; DELETE FROM tallies; DELETE FROM outdated;
			DELETE FROM old_records; DELETE FROM buckets;
			INSERT INTO search (search) VALUES ('delete-all');
			UPDATE progress SET tallied = ?1, indexed = ?1`, s.last)
		return err
	})
	_, restored := s.db.Exec(`PRAGMA secure_delete = ON`)
	if err := errors.Join(err, restored); err != nil {
		return err
	}
	if _, err := s.db.Exec(`VACUUM`); err != nil {
		return err
	}
	return s.emptyLog()
}

func (s *Store) replace() error {
	_ = s.Close() // the file goes anyway
	if err := s.remove(suffixes...); err != nil {
		const advice = "close any program that has it open, and try again"
		return fmt.Errorf("the history cannot be cleared; %s: %w", advice, err)
	}
	return s.open()
}
