// Package undo saves what an action can destroy, notes what it did change, and puts it back.
//
// An index holds the state in which each path was last seen, and each content
// has a copy. Looking at a path brings its row up to date. The step from the old
// state to the new is credited to one open call that could have made it or, if
// there is none, is the user's own work. So [Store.Save] looks at what a call can
// change and then opens it, and [Store.Note] looks again and then ends it. As a
// step is seen only once, calls may overlap in any way. An undo is one more call.
//
// Nothing here runs between calls.
package undo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"sayso/internal/undo/copies"
)

// The limits.
const (
	// DefaultLimit is how many bytes the copies may take up.
	DefaultLimit = 2 << 30
	// MaxFileSize is the size of the largest file that is saved.
	MaxFileSize = 200 << 20
	// KeptFor is how long a change can be undone, if there is room.
	KeptFor = 14 * 24 * time.Hour
	// alwaysKeptFor is how long it can be undone even if there is none.
	alwaysKeptFor = 24 * time.Hour
)

// Store saves and restores files. It is safe for concurrent use, and a folder has one at a time.
type Store struct {
	*Reader
	// folder is a real path.
	folder string
	writer *copies.Writer
	limit  atomic.Int64
	now    func() time.Time

	// tidying is held through a whole sweep. It guards fullAt, when one last found nothing to evict.
	tidying sync.Mutex
	fullAt  time.Time

	// mu guards the rest. It is never held while a project's disk is read.
	mu       sync.Mutex
	index    *index
	calls    []*openCall
	pictures map[string]*picture
	ledger   ledger
	// written is the ledger as the index has it.
	written ledger
	// generation goes up when what was seen so far no longer counts.
	generation int
}

// Progress is how many of the files have been dealt with.
type Progress struct{ Done, Total int }

// Open opens the store in a folder, and makes it if need be. It reads no project.
// Call [Store.CatchUp] afterwards, for the calls that the last run left open.
func Open(folder string) (*Store, error) {
	index, err := openIndex(folder)
	if err != nil {
		return nil, err
	}
	s := &Store{index: index, now: time.Now, pictures: map[string]*picture{}}
	s.limit.Store(DefaultLimit)
	s.folder, err = filepath.EvalSymlinks(folder)
	err = errors.Join(err, s.loadLedger(), s.loadOpenCalls())
	if err == nil {
		s.Reader, err = OpenReader(folder)
	}
	if err != nil {
		_ = index.close()
		return nil, err
	}
	s.writer = copies.NewWriter(s.copies, s.ledger.used)
	return s, nil
}

// Erase removes a store that is not open. It is the way out of [ErrDamaged].
func Erase(folder string) error {
	names := []string{indexName + "-wal", indexName + "-shm", indexName, copiesName}
	for _, name := range names {
		if err := os.RemoveAll(filepath.Join(folder, name)); err != nil {
			return fmt.Errorf("cannot remove the saved files; remove %s by hand: %w", folder, err)
		}
	}
	return nil
}

// Close leaves open calls open: the next run notes them.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.Reader.Close(), s.index.close())
}

// Rest gives memory back. The next look at a project then checks every file's size and time.
func (s *Store) Rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for root, picture := range s.pictures {
		if picture.users == 0 {
			delete(s.pictures, root)
		}
	}
	s.index.shrink()
	s.Reader.index.shrink()
}

// detached runs work that may hang on a disk, and stops waiting for it when ctx ends.
func detached(ctx context.Context, work func() error) error {
	if ctx.Done() == nil {
		return work()
	}
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
