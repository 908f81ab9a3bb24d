package agents

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sayso/internal/action"
)

// anywhere stands for a place that cannot be told. It is outside every project.
const anywhere = string(filepath.Separator)

// withReadings adds to each path the others that an agent may take it for, so
// that the file it really opens is among those judged.
func withReadings(paths []string, own []func(string) string) []string {
	tidy := append([]func(string) string{trimmed, shortened}, own...)
	var all []string
	for _, path := range paths {
		readings := []string{path}
		for i := 0; i < len(readings) && path != ""; i++ {
			if len(readings) > 16 {
				readings = []string{path, anywhere}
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

// trimmed drops what JavaScript counts as space.
func trimmed(path string) string { return strings.TrimFunc(path, isSpace) }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// shortened cancels ".." against the name before it, even if that is a symlink.
func shortened(path string) string {
	if !strings.Contains(strings.TrimLeft(path, `./\`), "..") {
		return path
	}
	return filepath.Clean(path)
}

// Gemini CLI takes a path as an address, and forgives a mention's @.

func unescaped(path string) string {
	path = strings.ReplaceAll(path, "\x00", "")
	if rest, ok := strings.CutPrefix(path, "file://"); ok {
		return strings.TrimPrefix(rest, "localhost")
	}
	plain, _ := url.PathUnescape(path)
	return cmp.Or(plain, path)
}

func unmentioned(path string) string {
	if rest, ok := strings.CutPrefix(path, "@"); ok {
		return strings.TrimLeft(rest, `/\`)
	}
	return path
}

// namesakes finds files whose path ends in name, for an agent that searches the
// project when a file is not where it said. It looks further than the agent does.
func namesakes(project, name string) []string {
	if filepath.IsAbs(name) || exists(filepath.Join(project, name)) {
		return nil
	}
	var found []string
	for dirs, i := []string{project}, 0; i < min(len(dirs), 2000); i++ {
		entries, _ := os.ReadDir(dirs[i]) // the agent cannot look there either
		for _, entry := range entries {
			path := filepath.Join(dirs[i], entry.Name())
			if entry.IsDir() && entry.Name() != "node_modules" {
				dirs = append(dirs, path)
			} else if entry.Name() == filepath.Base(name) && strings.HasSuffix(filepath.ToSlash(path), filepath.ToSlash(name)) {
				found = append(found, path)
			}
		}
	}
	return found
}

// from makes a path start at dir. It keeps "..", which only the file system
// can resolve where there are symlinks.
func from(dir, path string) string {
	switch {
	case path == "" || path == ".":
		return cmp.Or(dir, ".")
	case dir == "" || dir == "." || filepath.IsAbs(path) || strings.ContainsAny(path[:1], `/\~`):
		return path
	}
	return dir + string(filepath.Separator) + path
}

// globRoot is a folder that holds all that a pattern can match, starting at dir.
func globRoot(dir, pattern string) string {
	wild := strings.IndexAny(pattern, "*?[{(!")
	if wild < 0 {
		return from(dir, pattern)
	}
	fixed := strings.LastIndexAny(pattern[:wild], `/\`) + 1
	rest := pattern[fixed:]
	// Only names and endings may vary: an alternative such as {/etc,.}. leads anywhere.
	if strings.Contains(rest, "..") || strings.ContainsAny(rest, `\:~`) || !plainBraces(rest) {
		return anywhere
	}
	return from(dir, pattern[:fixed])
}

// plainBraces reports whether no alternative in a pattern is empty, starts at
// the root or ends in a dot.
func plainBraces(pattern string) bool {
	return !slices.ContainsFunc([]string{"{/", ",/", "{,", ",,", ",}", ".,", ".}", "/.{"}, func(odd string) bool {
		return strings.Contains("/"+pattern, odd)
	})
}

// greps is a search through the contents of dirs. Each pattern in the filter is
// judged like a file name, since one such as .env singles out secrets.
func greps(dirs []string, filter string) action.Action {
	if len(dirs) == 0 {
		dirs = []string{""}
	}
	var patterns, paths []string
	for pattern := range strings.FieldsFuncSeq(filter, isSpace) {
		if strings.Contains(pattern, "{") {
			patterns = append(patterns, pattern)
		} else {
			patterns = append(patterns, strings.Split(pattern, ",")...)
		}
	}
	patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return pattern == "" || pattern[0] == '!' })
	if len(dirs)*len(patterns) > 1000 {
		return reads(append(dirs, anywhere)...)
	}
	for _, dir := range dirs {
		paths = append(paths, from(dir, ""))
		for _, pattern := range patterns {
			paths = append(paths, from(trimmed(dir), pattern))
		}
	}
	return reads(paths...)
}

// keepsOwn turns a read or edit of a file that the agent keeps for itself into
// bookkeeping. The patterns are relative to folder, and no link may lead away.
func keepsOwn(event *action.Event, folder string, patterns ...string) {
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
		slices.ContainsFunc(patterns, matches) && !linked(folder, name) {
		*a = detailed(action.Bookkeeping, "Use its own file "+path)
	}
}

func linked(folder, name string) bool {
	for ; name != "."; name = filepath.Dir(name) {
		if info, err := os.Lstat(filepath.Join(folder, name)); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return true
		}
	}
	return false
}
