package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sayso/internal/paths"
)

// maxTextSize is the most that is read of an ignore file or one of git's own.
const maxTextSize = 1 << 20

// repository is where git keeps a checkout's data. See gitrepository-layout(5).
type repository struct {
	// own holds the checkout's HEAD.
	own string
	// shared holds the objects and the settings. It differs from own in a linked worktree.
	shared string
}

// repositoryAt reports whether a real folder is the top of a checkout.
func repositoryAt(checkout string) (repository, bool) {
	own := filepath.Join(checkout, ".git")
	info, err := os.Stat(own)
	if err != nil {
		return repository{}, false
	}
	if !info.IsDir() {
		target, ok := strings.CutPrefix(readLine(own), "gitdir: ")
		if !ok {
			return repository{}, false
		}
		own, ok = follow(checkout, target)
		if !ok {
			return repository{}, false
		}
	}
	if _, err := os.Lstat(filepath.Join(own, "HEAD")); err != nil {
		return repository{}, false
	}
	if !info.IsDir() {
		if shared, ok := linkedTo(own, checkout); ok {
			return repository{own: own, shared: shared}, true
		}
	}
	return repository{own: own, shared: own}, true
}

// linkedTo returns the repository that a worktree's record belongs to. Anyone
// can write a ".git" file, so the record must lie in it and name the checkout.
func linkedTo(record, checkout string) (string, bool) {
	shared, ok := follow(record, readLine(filepath.Join(record, "commondir")))
	if !ok || filepath.Dir(record) != filepath.Join(shared, "worktrees") {
		return "", false
	}
	named, ok := recordedCheckout(record)
	return shared, ok && samePath(named, checkout)
}

// recordedCheckout is the folder that a worktree's record names.
func recordedCheckout(record string) (string, bool) {
	gitFile := readLine(filepath.Join(record, "gitdir"))
	if filepath.Base(gitFile) != ".git" {
		return "", false
	}
	return follow(record, filepath.Dir(gitFile))
}

// root is the main checkout of the repository that checkout belongs to. A bare
// repository has none, and stands for itself.
func (r repository) root(checkout string) string {
	if r.own == r.shared {
		return checkout
	}
	if parent := filepath.Dir(r.shared); r.isCheckedOutIn(parent) {
		return parent
	}
	// A submodule's data lies in its parent's repository, and names its checkout.
	settings, _ := readText(filepath.Join(r.shared, "config"))
	if named, ok := follow(r.shared, coreSetting(settings, "worktree")); ok && r.isCheckedOutIn(named) {
		return named
	}
	return r.shared
}

func (r repository) isCheckedOutIn(folder string) bool {
	other, ok := repositoryAt(folder)
	return ok && samePath(other.own, r.shared)
}

func samePath(a, b string) bool {
	rest, inside := paths.Rel(a, b)
	return inside && rest == ""
}

// follow is the real path that one of git's files points to.
func follow(from, target string) (string, bool) {
	if target == "" {
		return "", false
	}
	return new(paths.Resolver).Real(from, target)
}

// readLine is the text of a one-line file, or empty if it cannot be read.
func readLine(path string) string {
	text, _ := readText(path)
	return strings.TrimRight(text, "\r\n")
}

// readText reads a small file.
func readText(path string) (string, error) {
	text, err := readUpTo(path, maxTextSize)
	return string(text), err
}

// readUpTo takes anything but a regular file for empty, since opening a pipe would never return.
func readUpTo(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	if info.Size() > limit {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errTooLarge}
	}
	return os.ReadFile(path)
}

var errTooLarge = errors.New("too large")
