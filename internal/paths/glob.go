package paths

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/pattern"
)

const (
	// MaxMatches is the most that one glob may give.
	MaxMatches = 10_000
	// maxVisits is the most names that all the globs of a request may look at.
	maxVisits = 200_000
)

// ErrTooMany refuses a glob with more than MaxMatches results, or a request
// that looks at too many names.
var ErrTooMany = errors.New("too many matches")

// Glob lists the names that a shell pattern matches from dir, spelled as the
// shell would spell them. A backslash quotes, and "**" goes to any depth.
//
// The error is [ErrTooMany], or an [*io/fs.PathError] for a folder that cannot
// be read. A name that cannot be followed is kept, and fails in [Resolver.Real].
func (r *Resolver) Glob(dir, glob string) ([]string, error) {
	names := []string{""}
	steps := strings.Split(glob, "/")
	for i, step := range steps {
		slash := "/"
		if i == len(steps)-1 {
			slash = ""
		}
		var err error
		if pattern.HasMeta(step, 0) {
			names, err = r.matchStep(dir, names, step, slash)
		} else {
			err = r.appendStep(names, Unquote(step)+slash)
		}
		if err != nil {
			return nil, r.noteUnread(err)
		}
	}
	if pattern.HasMeta(steps[len(steps)-1], 0) {
		return names, nil
	}
	return slices.DeleteFunc(names, func(name string) bool {
		path, ok := r.Real(dir, name)
		return ok && !r.Exists(path)
	}), nil
}

// appendStep adds a step with no wildcard to every name.
func (r *Resolver) appendStep(names []string, step string) error {
	for i := range names {
		names[i] += step
	}
	return r.countVisits(len(names))
}

// matchStep lists what a step with wildcards matches in each parent. With a
// slash, more steps follow, so only folders count.
func (r *Resolver) matchStep(dir string, parents []string, step, slash string) ([]string, error) {
	matches := sync.OnceValue(func() func(string) bool { return Matcher(step) })
	showsHidden := strings.HasPrefix(Unquote(step), ".")
	anyDepth := step == "**" || step == "***"
	given := len(parents)

	var names []string
	for i := 0; i < len(parents); i++ {
		parent := parents[i]
		if anyDepth && slash != "" && i < given {
			names = append(names, parent)
		}
		folder, ok := r.Real(dir, parent+".")
		if !ok {
			names = append(names, parent+Unquote(step)+slash)
			continue
		}
		children, err := r.children(folder)
		if err != nil {
			return nil, err
		}
		for _, child := range children {
			name := child.Name()
			if name[0] == '.' && !showsHidden || !matches()(name) {
				continue
			}
			if slash == "" || child.IsDir() || isLink(child.Type()) {
				names = append(names, parent+name+slash)
			}
			if anyDepth && child.IsDir() {
				parents = append(parents, parent+name+"/")
			}
		}
		// Before version 5.2, and so on every Mac, bash lets ".*" match "..".
		if slash != "" && showsHidden && matches()("..") {
			names = append(names, parent+"../")
		}
		if len(names) > MaxMatches {
			return nil, ErrTooMany
		}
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
