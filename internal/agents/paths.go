package agents

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sayso/internal/action"
)

// Anywhere stands for a place that cannot be told. It is outside every project.
const Anywhere = string(filepath.Separator)

// maxReadings bounds the ways to read one path.
const maxReadings = 16

// WithReadings adds to each path the others that an agent may take it for, so
// that the file it really opens is among those judged.
func WithReadings(paths []string, own []func(string) string) []string {
	tidy := append([]func(string) string{trimmed, Shortened}, own...)
	var all []string
	for _, path := range paths {
		readings := []string{path}
		for i := 0; i < len(readings) && path != ""; i++ {
			if len(readings) > maxReadings {
				readings = []string{path, Anywhere}
				break
			}
			for _, read := range tidy {
				if other := read(readings[i]); other != "" && !slices.Contains(readings, other) {
					readings = append(readings, other)
				}
			}
		}
		all = append(all, readings...)
	}
	return all
}

func trimmed(path string) string { return strings.TrimFunc(path, IsSpace) }

// IsSpace reports what JavaScript counts as space.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// Shortened cancels ".." against the name before it, even if that is a symlink.
func Shortened(path string) string {
	if !strings.Contains(strings.TrimLeft(path, `./\`), "..") {
		return path
	}
	return filepath.Clean(path)
}

// From makes a path start at dir. It keeps "..", which only the file system
// can resolve where there are symlinks.
func From(dir, path string) string {
	switch {
	case path == "" || path == ".":
		return cmp.Or(dir, ".")
	case dir == "" || dir == "." || filepath.IsAbs(path) || strings.ContainsAny(path[:1], `/\~`):
		return path
	}
	return dir + string(filepath.Separator) + path
}

// GlobRoot is a folder that holds all that a pattern can match, starting at dir.
func GlobRoot(dir, pattern string) string {
	wild := strings.IndexAny(pattern, "*?[{(!")
	if wild < 0 {
		return From(dir, pattern)
	}
	fixed := strings.LastIndexAny(pattern[:wild], `/\`) + 1
	rest := pattern[fixed:]
	// Only names and endings may vary: an alternative such as {/etc,.}. leads anywhere.
	if strings.Contains(rest, "..") || strings.ContainsAny(rest, `\:~`) || !plainBraces(rest) {
		return Anywhere
	}
	return From(dir, pattern[:fixed])
}

// plainBraces reports whether no alternative in a pattern is empty, starts at
// the root or ends in a dot.
func plainBraces(pattern string) bool {
	oddities := []string{"{/", ",/", "{,", ",,", ",}", ".,", ".}", "/.{"}
	return !slices.ContainsFunc(oddities, func(odd string) bool {
		return strings.Contains("/"+pattern, odd)
	})
}

// MarkOwnFile turns a read or edit of a file that the agent keeps for itself into
// bookkeeping. The patterns are relative to folder, and no link may lead away.
func MarkOwnFile(event *action.Event, folder string, patterns ...string) {
	a := &event.Action
	if event.Stage != action.Before || len(a.Paths) != 1 || !filepath.IsAbs(folder) {
		return
	}
	path := a.Paths[0]
	name, err := filepath.Rel(folder, path)
	matches := func(pattern string) bool {
		ok, _ := filepath.Match(filepath.FromSlash(pattern), name)
		return ok
	}
	if err == nil && path == filepath.Clean(path) && filepath.IsLocal(name) &&
		slices.ContainsFunc(patterns, matches) && !mayBeLinked(folder, name) {
		*a = Detailed(action.Bookkeeping, "Use its own file "+path)
	}
}

// mayBeLinked reports whether a part of name is a link, or cannot be looked at.
func mayBeLinked(folder, name string) bool {
	for ; name != "."; name = filepath.Dir(name) {
		info, err := os.Lstat(filepath.Join(folder, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return true
		}
	}
	return false
}
