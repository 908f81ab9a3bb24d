package broker

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle lets an editor finish saving before the file is read.
	settle = 100 * time.Millisecond
	// unwatchedInterval is how often the file is looked at while it cannot be watched.
	unwatchedInterval = 3 * time.Second
)

// settingsFile is what the broker knows of the settings on disk.
type settingsFile struct {
	// mu orders reads and writes of the file. It is taken before the broker's lock.
	mu     sync.Mutex
	loaded atomic.Pointer[fileVersion]
	// replaced tells the watch that it has missed a change.
	replaced chan struct{}
}

// fileVersion tells one state of a file from another. info is nil if there is no file.
type fileVersion struct{ info fs.FileInfo }

func versionOf(path string) *fileVersion {
	info, _ := os.Stat(path) // reading the file names the fault
	return &fileVersion{info}
}

func (v *fileVersion) equal(other *fileVersion) bool {
	if v.info == nil || other.info == nil {
		return v.info == other.info
	}
	return os.SameFile(v.info, other.info) && v.info.Size() == other.info.Size() &&
		v.info.ModTime().Equal(other.info.ModTime()) && v.info.Mode() == other.info.Mode()
}

// reloadIfChanged comes before each verdict, since a watch can miss a change: its
// folder may have been moved, restored or relinked.
func (b *Broker) reloadIfChanged() {
	now := versionOf(b.config.Store.Path)
	if now.equal(b.file.loaded.Load()) {
		return
	}
	b.Reload()
	if now.info == nil {
		b.file.loaded.Store(now)
	}
	select {
	case b.file.replaced <- struct{}{}:
	default:
	}
}

// Watch applies outside edits of the settings file until ctx ends.
func (b *Broker) Watch(ctx context.Context) {
	path := b.config.Store.Path
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // without the folder, the watch below fails
	for failing := false; ctx.Err() == nil; {
		watcher, names, err := watchFile(path)
		// This also catches an edit made before the watch began.
		b.Reload()
		if err == nil {
			b.awaitChange(ctx, watcher, names)
			_ = watcher.Close() // it holds nothing
			sleep(ctx, settle)
		} else {
			if !failing {
				log.Printf("cannot watch the settings file, so it is checked every few seconds: %v", err)
			}
			sleep(ctx, unwatchedInterval)
		}
		failing = err != nil
	}
}

// watchFile watches folders, because editors replace files: the one that the path
// is in, and the ones that its links stand in or lead to. An event matters only if
// it is for one of the names, since other files share those folders.
func watchFile(path string) (watcher *fsnotify.Watcher, names []string, err error) {
	folder := filepath.Dir(path)
	folders := []string{folder}
	names = []string{filepath.Base(path), filepath.Base(folder)}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		folders = append(folders, filepath.Dir(target))
		names = append(names, filepath.Base(target), filepath.Base(filepath.Dir(target)))
	} else if _, err := os.Readlink(path); err == nil {
		return nil, nil, errors.New("it is a link to a file that is missing")
	}
	if _, err := os.Readlink(folder); err == nil {
		folders = append(folders, filepath.Dir(folder))
	}

	watcher, err = fsnotify.NewWatcher()
	if err != nil {
		return nil, nil, err
	}
	for _, folder := range folders {
		if err := watcher.Add(folder); err != nil {
			return nil, nil, errors.Join(err, watcher.Close())
		}
	}
	return watcher, names, nil
}

func (b *Broker) awaitChange(ctx context.Context, watcher *fsnotify.Watcher, names []string) {
	for {
		select {
		case event := <-watcher.Events:
			if slices.Contains(names, filepath.Base(event.Name)) {
				return
			}
		case err := <-watcher.Errors:
			log.Printf("watching the settings file: %v", err)
			return // an edit may have been missed
		case <-b.file.replaced:
			return
		case <-ctx.Done():
			return
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
