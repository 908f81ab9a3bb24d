package broker

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle lets an editor finish saving before the file is read.
const settle = 100 * time.Millisecond

// Watch applies outside edits of the settings file until ctx ends.
func (b *Broker) Watch(ctx context.Context) error {
	path := b.config.Store.Path
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()

	// The first round also catches an edit made before the watch began.
	due := time.NewTimer(0)
	target := path
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			// Other files share the folder on macOS and Windows.
			if name := filepath.Base(event.Name); name == filepath.Base(path) || name == filepath.Base(target) {
				due.Reset(settle)
			}
		case err := <-watcher.Errors:
			log.Printf("watching the settings file: %v", err)
			due.Reset(settle) // an edit may have been missed
		case <-due.C:
			// Editors replace files, so folders are watched: the link's and its target's.
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				target = resolved
			}
			_ = watcher.Add(filepath.Dir(path))
			_ = watcher.Add(filepath.Dir(target))
			b.Reload()
		}
	}
}
