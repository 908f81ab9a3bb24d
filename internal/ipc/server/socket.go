package server

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/gofrs/flock"

	"sayso/internal/relay"
)

// settle lets whoever is deleting the folder finish before it is made again.
const settle = 300 * time.Millisecond

var errTaken = errors.New("another Sayso has been started")

// Socket is the folder where the user's only Sayso listens, and the lock that
// makes it the only one.
type Socket struct {
	folder string
	lock   *flock.Flock
	// listener is nil while Sayso does not listen.
	listener *listener
}

// NewSocket takes nothing yet.
func NewSocket(folder string) *Socket {
	return &Socket{folder: folder, lock: flock.New(relay.LockFile(folder))}
}

// Claim takes the lock, or reports false if another Sayso has it.
func (s *Socket) Claim() (bool, error) {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return false, err
	}
	if !s.holdsLock() {
		s.Release() // a lock on a deleted file keeps nobody out
	}
	return s.lock.TryLock()
}

// Release lets another Sayso start.
func (s *Socket) Release() { _ = s.lock.Unlock() }

func (s *Socket) holdsLock() bool {
	locked, err := s.lock.Stat()
	return err == nil && s.lock.Locked() && isStill(s.lock.Path(), locked)
}

func isStill(path string, was fs.FileInfo) bool {
	now, err := os.Lstat(path)
	return err == nil && os.SameFile(now, was)
}

// Serve answers clients until ctx ends, and listens anew if the socket or its
// folder is deleted. report hears how each attempt to listen went.
func (s *Socket) Serve(ctx context.Context, handler Handler, report func(error)) {
	clients := &server{handler: handler}
	defer clients.running.Wait()
	defer s.close()
	mend := func() {
		if s.works() {
			return
		}
		err := s.listen()
		if err == nil {
			listener := s.listener
			clients.running.Go(func() { clients.accept(ctx, listener) })
		}
		report(err)
	}
	mend()
	if err := s.watch(ctx, mend); err != nil {
		log.Printf("cannot watch the socket's folder: %v", err)
		<-ctx.Done()
	}
}

func (s *Socket) works() bool {
	return s.listener != nil && s.holdsLock() && s.listener.canBeFound()
}

func (s *Socket) listen() error {
	s.close()
	only, err := s.Claim()
	if err != nil {
		return err
	}
	if !only {
		return errTaken
	}
	s.listener, err = listen(s.folder)
	return err
}

func (s *Socket) close() {
	if s.listener != nil {
		_ = s.listener.Close()
		s.listener = nil
	}
}

// watch calls mend whenever the socket may have gone, until ctx ends.
func (s *Socket) watch(ctx context.Context, mend func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()

	// The first round starts the watch.
	due := time.NewTimer(0)
	defer due.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if event.Has(fsnotify.Remove) || event.Has(fsnotify.Rename) {
				due.Reset(settle)
			}
		case err := <-watcher.Errors:
			log.Printf("watching the socket's folder: %v", err)
			due.Reset(settle) // an event may have been missed
		case <-due.C:
			mend()
			for _, folder := range s.watchedFolders() {
				_ = watcher.Remove(folder) // it may stand for a folder that has moved
				_ = watcher.Add(folder)    // if this fails, mend has reported why
			}
			if s.listener != nil && !s.works() {
				due.Reset(settle) // it went while nothing watched
			}
		}
	}
}

// watchedFolders has the one above the state folder, to see that moved to the bin.
// The state folder itself is not watched, or each write to the history would wake
// the watch. Only inotify can watch so large a folder without opening all in it.
func (s *Socket) watchedFolders() []string {
	if runtime.GOOS != "linux" {
		return []string{s.folder}
	}
	return []string{s.folder, filepath.Dir(filepath.Dir(s.folder))}
}
