package copies

import (
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// incoming holds copies that are still being written.
const incoming = "incoming"

// Writer adds and removes copies. A folder has one at a time.
type Writer struct {
	Folder
	used atomic.Int64

	mu sync.Mutex
	// held counts the users of copies that the index may not list yet.
	held map[Hash]int
	// spared has the copies that were held since a sweep began. It is nil between sweeps.
	spared map[Hash]bool
}

// NewWriter takes over a folder whose copies take up used bytes.
func NewWriter(folder Folder, used int64) *Writer {
	_ = os.RemoveAll(filepath.Join(string(folder), incoming)) // what a crash left
	w := &Writer{Folder: folder, held: map[Hash]int{}}
	w.used.Store(used)
	return w
}

// OnDisk is the space that a file takes up, in whole blocks.
func OnDisk(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

// Used is the space that all copies take up.
func (w *Writer) Used() int64 { return w.used.Load() }

// Hold keeps a copy from being swept until Release.
func (w *Writer) Hold(hash Hash) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held[hash]++
}

// Release ends one Hold of each copy.
func (w *Writer) Release(hashes []Hash) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, hash := range hashes {
		w.held[hash]--
		if w.held[hash] == 0 {
			delete(w.held, hash)
		}
		if w.spared != nil {
			w.spared[hash] = true
		}
	}
}

// Add stores a content, in place of any damaged copy of it. The new copy is held.
func (w *Writer) Add(content io.Reader) (Hash, error) {
	folder := filepath.Join(string(w.Folder), incoming)
	var file *os.File
	err := inFolder(folder, func() (err error) {
		file, err = os.CreateTemp(folder, "")
		return err
	})
	if err != nil {
		return Hash{}, err
	}
	hash, err := compress(file, content)
	size, _ := file.Seek(0, io.SeekCurrent)
	err = errors.Join(err, file.Close())
	if err == nil {
		err = w.place(file.Name(), hash)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return Hash{}, err
	}
	w.used.Add(OnDisk(size))
	return hash, nil
}

func (w *Writer) place(written string, hash Hash) error {
	w.Hold(hash)
	path := w.path(hash)
	err := inFolder(filepath.Dir(path), func() error { return os.Rename(written, path) })
	// Windows does not replace a file that is being read. One that is whole will do.
	if err != nil && w.Read(hash, io.Discard) == nil {
		_ = os.Remove(written) // else the next start does
		return nil
	}
	if err != nil {
		w.Release([]Hash{hash})
	}
	return err
}

// inFolder runs a step that needs a folder, and makes the folder if it is not there.
func inFolder(folder string, step func() error) error {
	if err := step(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return step()
}

// Sweep gives choose the size of every copy, and removes those that it returns.
// Copies in use meanwhile stay. Only one sweep may run at a time.
func (w *Writer) Sweep(choose func(sizes map[Hash]int64) ([]Hash, error)) error {
	w.setSpared(map[Hash]bool{})
	defer w.setSpared(nil)
	counted := w.Used()
	sizes, total := w.list()
	w.used.Add(total - counted)
	unwanted, err := choose(sizes)
	if err != nil {
		return err
	}
	for _, hash := range unwanted {
		w.remove(hash, sizes[hash])
	}
	return nil
}

func (w *Writer) setSpared(spared map[Hash]bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.spared = spared
}

func (w *Writer) remove(hash Hash, size int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held[hash] == 0 && !w.spared[hash] && os.Remove(w.path(hash)) == nil {
		w.used.Add(-size)
	}
}

// list passes over what it cannot read: such a copy is as good as missing.
func (w *Writer) list() (sizes map[Hash]int64, total int64) {
	sizes = map[Hash]int64{}
	groups, _ := os.ReadDir(string(w.Folder))
	for _, group := range groups {
		entries, _ := os.ReadDir(filepath.Join(string(w.Folder), group.Name()))
		for _, entry := range entries {
			hash, err := hex.DecodeString(group.Name() + strings.TrimSuffix(entry.Name(), ".gz"))
			if err != nil || len(hash) != len(Hash{}) {
				continue
			}
			if info, err := entry.Info(); err == nil {
				sizes[Hash(hash)] = OnDisk(info.Size())
				total += OnDisk(info.Size())
			}
		}
	}
	return sizes, total
}
