package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"sayso/internal/ipc"
	"sayso/internal/relay"
	"sayso/internal/system"
)

// claim makes this the user's only Sayso, until release is called. If there is
// one already, that one is asked to show its settings.
func claim(background bool) (release func(), first bool, err error) {
	dir := relay.Folder()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, false, unwritable(err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	// The holder of the lock may be on its way up or down, with no socket.
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		first, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, false, unwritable(err)
		case first:
			return func() { _ = lock.Unlock() }, true, nil
		case background:
			_, err = ipc.GetStatus()
		default:
			system.AllowForeground()
			err = ipc.Open()
		}
		if err == nil {
			return nil, false, nil
		}
	}
	return nil, false, errors.New("another Sayso is running but does not answer; end it and start Sayso again")
}

func unwritable(err error) error {
	return fmt.Errorf("%w; check that the disk has room and can be written to", err)
}
