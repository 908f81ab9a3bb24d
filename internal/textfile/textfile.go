// Package textfile reads and writes the small files that people also edit by hand.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that Read takes.
const MaxSize = 16 << 20

// Read returns a file as UTF-8, whichever byte order mark it was saved with.
func Read(path string) ([]byte, error) {
	// Checked before opening, since opening a named pipe waits for a writer.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxSize {
		return nil, fmt.Errorf("%s is not a plain file of at most %d MB", path, MaxSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(Decode(file))
}

// Decode turns a stream into UTF-8, going by its byte order mark.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Write replaces a file in one step, keeping its mode. A symlink stays a symlink.
func Write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if link, err := os.Readlink(path); err == nil {
			return fmt.Errorf("%s is a link to %s, which is missing; restore that file or remove the link", path, link)
		}
		target, err = path, os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}
