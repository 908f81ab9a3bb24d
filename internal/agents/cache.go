package agents

import (
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	maxCached = 64
	// clockStep is how long a file can change again without getting a new time.
	clockStep = 50 * time.Millisecond
)

// Cache keeps what was read from some files for as long as none of them changes.
type Cache[T any] struct {
	mu      sync.Mutex
	entries map[string]cached[T]
}

type cached[T any] struct {
	value T
	files Files
}

// Get calls read unless its last result for the key still holds. It holds no lock
// while it looks at the disk, so one slow folder delays no other.
func (c *Cache[T]) Get(key string, read func(*Files) T) T {
	c.mu.Lock()
	entry, found := c.entries[key]
	c.mu.Unlock()
	if found && !slices.ContainsFunc(entry.files, stamp.hasChanged) {
		return entry.value
	}

	var files Files
	value := read(&files)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil || len(c.entries) >= maxCached {
		c.entries = map[string]cached[T]{}
	}
	c.entries[key] = cached[T]{value, files}
	return value
}

// Files are those that a result was read from.
type Files []stamp

// Note comes before a file or a folder is read. It returns the path.
func (f *Files) Note(path string) string {
	info, _ := os.Stat(path) // reading it names the fault
	isFresh := info != nil && time.Since(info.ModTime()).Abs() < clockStep
	*f = append(*f, stamp{path, info, isFresh})
	return path
}

// stamp is a file as it was. info is nil if it was missing.
type stamp struct {
	path    string
	info    fs.FileInfo
	isFresh bool
}

func (s stamp) hasChanged() bool {
	now, _ := os.Stat(s.path)
	if now == nil || s.info == nil {
		return now != s.info
	}
	return s.isFresh || !os.SameFile(now, s.info) || now.Size() != s.info.Size() ||
		now.Mode() != s.info.Mode() || !now.ModTime().Equal(s.info.ModTime())
}
