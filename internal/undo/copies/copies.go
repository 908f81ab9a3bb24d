// Package copies keeps the contents of files: each once, compressed with gzip,
// and named by its SHA-256.
package copies

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Hash names a content.
type Hash [sha256.Size]byte

// What can be wrong with a copy.
var (
	ErrMissing = errors.New("the saved copy is missing")
	ErrDamaged = errors.New("the saved copy is damaged")
)

// Folder is where copies lie. Any process may read it.
type Folder string

func (f Folder) path(hash Hash) string {
	return filepath.Join(string(f), fmt.Sprintf("%x", hash[:1]), fmt.Sprintf("%x.gz", hash[1:]))
}

// Has reports whether there is a copy, without reading it.
func (f Folder) Has(hash Hash) bool {
	_, err := os.Lstat(f.path(hash))
	return err == nil
}

// Verify reads a copy to its end.
func (f Folder) Verify(hash Hash) error { return f.Read(hash, io.Discard) }

// Read writes a content to out. Damage shows only at the end, so what was
// written is worthless after an error.
func (f Folder) Read(hash Hash, out io.Writer) error {
	file, err := os.Open(f.path(hash))
	if err != nil {
		return ErrMissing
	}
	defer file.Close()
	content, err := gzip.NewReader(file)
	if err != nil {
		return ErrDamaged
	}
	found, err := Sum(io.TeeReader(content, out))
	if writing := new(*fs.PathError); errors.As(err, writing) && (*writing).Op == "write" {
		return err
	}
	if err != nil || found != hash {
		return ErrDamaged
	}
	return nil
}

// Buffers are pooled, as a picture reads many small files. An idle pool empties.
var (
	buffers     = sync.Pool{New: func() any { return new([32 << 10]byte) }}
	compressors = sync.Pool{New: func() any {
		compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only for a bad level
		return compressor
	}}
)

// Sum hashes a content.
func Sum(content io.Reader) (Hash, error) {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	hasher := sha256.New()
	_, err := io.CopyBuffer(hasher, content, buffer[:])
	return Hash(hasher.Sum(nil)), err
}

func compress(out io.Writer, content io.Reader) (Hash, error) {
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	buffered := bufio.NewWriter(out)
	compressor.Reset(buffered)
	hash, err := Sum(io.TeeReader(content, compressor))
	if err != nil {
		return hash, err
	}
	if err := compressor.Close(); err != nil {
		return hash, err
	}
	return hash, buffered.Flush()
}
