package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

const (
	// MaxMatches is the most that one glob may give.
	MaxMatches = 10_000
	// maxVisits is the most names that all the globs of a request may look at.
	maxVisits = 200_000
)

// ErrTooMany refuses a glob with more than MaxMatches results.
var ErrTooMany = errors.New("too many matches")

// Glob lists the names that a shell pattern matches from dir, spelled as the
// shell would spell them. A backslash quotes, and "**" goes to any depth.
func (r *Resolver) Glob(dir, glob string) ([]string, error) {
	names := []string{""}
	steps := strings.Split(glob, "/")
	for i, step := range steps {
		slash := "/"
		if i == len(steps)-1 {
			slash = ""
		}
		if !pattern.HasMeta(step, 0) {
			for n := range names {
				names[n] += Unquote(step) + slash
			}
			if r.visits += len(names); r.visits > maxVisits {
				return nil, ErrTooMany
			}
			continue
		}
		var err error
		if names, err = r.matchStep(dir, names, step, slash); err != nil {
			return nil, err
		}
	}
	found := names[:0]
	for _, name := range names {
		if path, ok := r.Real(dir, name); !ok || r.Exists(path) || pattern.HasMeta(steps[len(steps)-1], 0) {
			found = append(found, name)
		}
	}
	return found, nil
}

func (r *Resolver) matchStep(dir string, parents []string, step, slash string) ([]string, error) {
	var names []string
	var matches func(string) bool
	deep := step == "**" || step == "***"
	for i, given := 0, len(parents); i < len(parents); i++ {
		parent := parents[i]
		if deep && slash != "" && i < given {
			names = append(names, parent)
		}
		folder, ok := r.Real(dir, parent+".")
		if !ok {
			names = append(names, parent+Unquote(step)+slash) // left for the caller to find unclear
			continue
		}
		for _, child := range r.children(folder) {
			if matches == nil {
				matches = Matcher(step)
			}
			if r.visits++; r.visits > maxVisits || len(names) > MaxMatches {
				return nil, ErrTooMany
			}
			name := child.Name()
			if name[0] == '.' && Unquote(step)[0] != '.' || !matches(name) {
				continue
			}
			if slash == "" || child.IsDir() || isLink(child.Type()) {
				names = append(names, parent+name+slash)
			}
			if deep && child.IsDir() {
				parents = append(parents, parent+name+"/")
			}
		}
		// Before version 5.2, and so on every Mac, bash lets ".*" match "..".
		if slash != "" && strings.HasPrefix(Unquote(step), ".") && Matcher(step)("..") {
			names = append(names, parent+"../")
		}
	}
	if len(names) > MaxMatches {
		return nil, ErrTooMany
	}
	return names, nil
}

// Matcher tests names against one step of a glob. A pattern that makes no
// sense matches everything, which is the careful reading.
func Matcher(glob string) func(name string) bool {
	mode := pattern.EntireString
	if ignoresCase {
		mode |= pattern.NoGlobCase
	}
	if source, err := pattern.Regexp(glob, mode); err == nil {
		if compiled, err := regexp.Compile(source); err == nil {
			return compiled.MatchString
		}
	}
	return func(string) bool { return true }
}

// Unquote takes the backslashes out of a pattern.
func Unquote(glob string) string {
	if !strings.Contains(glob, `\`) {
		return glob
	}
	text := make([]byte, 0, len(glob))
	for i := 0; i < len(glob); i++ {
		if glob[i] == '\\' && i+1 < len(glob) {
			i++
		}
		text = append(text, glob[i])
	}
	return string(text)
}

func (r *Resolver) children(folder string) []fs.DirEntry {
	children, ok := r.folders[folder]
	if !ok && r.IsFolder(folder) {
		children, _ = os.ReadDir(folder) // what Sayso cannot list, the agent cannot either
		if r.folders == nil {
			r.folders = map[string][]fs.DirEntry{}
		}
		r.folders[folder] = children
	}
	return children
}

// Below lists the files and the links in a real folder, nearest first. It
// skips installed packages and gives up after a few thousand names.
func (r *Resolver) Below(folder string) (files, links []string) {
	const most = 3000
	for queue := []string{folder}; len(queue) > 0 && len(files) < most && r.visits < maxVisits; queue = queue[1:] {
		for _, child := range r.children(queue[0]) {
			path := filepath.Join(queue[0], child.Name())
			r.visits++
			switch {
			case isLink(child.Type()):
				links = append(links, path)
			case child.Name() == ".git":
				files = append(files, filepath.Join(path, "config"))
			case !child.IsDir():
				files = append(files, path)
			case child.Name() != "node_modules" && child.Name() != ".venv":
				queue = append(queue, path)
			}
		}
	}
	return files, links
}

// Links lists every link that a program meets if it follows them all from a
// real folder. It reports false if there were too many names to look at.
func (r *Resolver) Links(folder string) (links []string, whole bool) {
	seen := map[string]bool{folder: true}
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		for _, child := range r.children(queue[0]) {
			if r.visits++; r.visits > maxVisits {
				return nil, false
			}
			path, isFolder := filepath.Join(queue[0], child.Name()), child.IsDir()
			if isLink(child.Type()) {
				links = append(links, path)
				target, ok := r.Real(queue[0], path)
				path, isFolder = target, ok && r.IsFolder(target)
			}
			if isFolder && !seen[path] {
				seen[path], queue = true, append(queue, path)
			}
		}
	}
	return links, true
}
