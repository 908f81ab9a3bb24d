package shell

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"sayso/internal/paths"
)

// add gives a part an effect. In the body of a check, only named dangers and
// the other switches count, so what is merely not understood is left out.
func (w *walker) add(part *Part, e Effect) {
	if w.inCheck {
		switch e.Kind {
		case Unknown, Unclear, Mentions, Lists:
			return
		case Writes:
			e.CheckOutput = true
		default:
		}
	}
	w.changed = w.changed || e.Kind == Writes || e.Kind == Unknown
	part.Effects = append(part.Effects, e)
}

// isStream reports whether a name is no file, but a stream or nothing at all.
func (w *walker) isStream(name string) bool {
	switch name {
	case "", "/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/zero", "/dev/urandom", "/dev/random",
		"/dev/fd/0", "/dev/fd/1", "/dev/fd/2", "/dev/fd/63":
		return true
	}
	return (w.onWindowsShell() || runtime.GOOS == "windows") && strings.EqualFold(name, "nul")
}

// touch gives a part an effect on the file that name leads to from dir.
func (w *walker) touch(part *Part, e Effect, dir, name string) {
	if w.isStream(name) || !w.spend(1) {
		return
	}
	e.Text = name
	name = w.spelled(name)
	for _, match := range w.wildcards(dir, name) {
		w.touch(part, e, dir, match)
	}
	if strings.Contains(name, token) {
		w.touch(part, e, dir, strings.ReplaceAll(name, token, ""))
	}
	if folder, pattern, ok := strings.Cut(name, found); ok {
		pattern = strings.TrimPrefix(pattern, "/")
		w.touchLinks(part, e, dir, folder, pattern)
		if !Known(pattern) || strings.Contains(pattern, "/") || strings.Contains(name, "\n") || pattern == ".." {
			name = anything
		} else if name, e.Only = folder+".", pattern; e.Kind == Reads && paths.SeeksSecret(pattern) {
			w.add(part, Effect{Kind: Reveals, Text: "It reads files named " + quoted(pattern) + ", which hold secrets."})
		}
		e.Tree = true
	}
	var ok bool
	if e.Named, e.Path, ok = w.locate(dir, name); !ok {
		if !Known(name) {
			name = e.Text
		}
		w.add(part, Effect{Kind: Unclear, Named: name, Tree: e.Kind == Writes || e.Kind == Mentions,
			Text: "Sayso cannot tell where " + quoted(e.Text) + " leads."})
		return
	}
	if e.Kind == Reads && strings.ContainsAny(name, "*?[") && !paths.Secret(name) && paths.SeeksSecret(name) {
		w.add(part, Effect{Kind: Reveals, Text: "It reads files named " + quoted(name) + ", which hold secrets."})
	}
	if e.Kind == Writes && strings.HasPrefix(filepath.Base(e.Path), "-") {
		w.add(part, Effect{Kind: Unclear, Text: "It makes a file whose name would pass for an option."})
	}
	w.add(part, e)
}

// touchLinks follows the links among the files that a search picks by name.
func (w *walker) touchLinks(part *Part, e Effect, dir, folder, pattern string) {
	_, root, ok := w.locate(dir, folder+".")
	if !ok || e.Kind == Lists || pattern == "*" || !Known(pattern) {
		return
	}
	if _, links := w.files.Below(root); len(links) > 0 {
		matches := paths.Matcher(pattern)
		for _, link := range links {
			if Known(link) && matches(filepath.Base(link)) {
				w.touch(part, e, dir, link)
			}
		}
	}
}

// spelled turns a Windows shell's path into this system's, where they differ.
func (w *walker) spelled(name string) string {
	if !w.onWindowsShell() {
		return name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	drive, _, hasColon := strings.Cut(name, ":")
	switch {
	case hasColon && len(drive) > 1 && !strings.Contains(drive, "/"):
		return anything + name // Env: and HKLM: are not on disk
	case runtime.GOOS == "windows":
		return name
	case strings.HasPrefix(name, "//"):
		return anything + name
	case hasColon && len(drive) == 1:
		return "/" + name
	}
	return name
}

// locate finds a file, both by its name and where that really leads.
func (w *walker) locate(dir, name string) (named, resolved string, ok bool) {
	if at := strings.Index(name, token); at >= 0 && strings.Contains(name[at:], "/..") || Open(name) {
		return "", "", false
	}
	// A token is one harmless name, so any such name can stand in for it.
	name = strings.ReplaceAll(name, token, "…")
	if named, ok = w.files.Join(dir, name); !ok || !Known(named) || w.leadsThroughMoved(named) {
		return "", "", false
	}
	resolved, ok = w.files.Real(dir, name)
	return filepath.Clean(named), resolved, ok
}

// leadsThroughMoved reports whether a path passes through a link or a folder
// that is only put there by this command, and so cannot be looked up yet.
func (w *walker) leadsThroughMoved(path string) bool {
	if len(w.moved) == 0 {
		return false
	}
	folders, _ := filepath.Split(path)
	for step := range strings.SplitSeq(folders, string(filepath.Separator)) {
		if w.moved[strings.ToLower(step)] {
			return true
		}
	}
	return false
}

// mention notes a word given to a program that Sayso does not understand, in
// case it is a path.
func (w *walker) mention(part *Part, dir, word string) {
	if Open(word) {
		w.add(part, Effect{Kind: Unclear, Named: word, Tree: true, Text: "Sayso cannot tell what " + quoted(word) + " stands for."})
		return
	}
	if name, value, ok := strings.Cut(word, "="); ok && !strings.Contains(name, "/") {
		word = value
	} else if len(word) > 2 && word[0] == '-' {
		word = word[2:]
	}
	word = strings.TrimPrefix(word, "@")
	if strings.Contains(word, "\n") || strings.Contains(word, "://") {
		return
	}
	_, path, ok := w.locate(dir, w.spelled(word))
	if !ok {
		return
	}
	// "/api/users" is no file, and nothing can be made there.
	if parent := filepath.Dir(path); word != "" && os.IsPathSeparator(word[0]) && !w.files.Exists(path) && (paths.IsRoot(parent) || !w.files.Exists(parent)) &&
		!paths.Within(w.files.Home, path) {
		return
	}
	w.touch(part, Effect{Kind: Mentions}, dir, word)
}

// exists reports whether name leads from dir to something.
func (w *walker) exists(dir, name string) bool {
	_, path, ok := w.locate(dir, w.spelled(name))
	return ok && w.files.Exists(path)
}

func (w *walker) isFolder(dir, name string) bool {
	_, path, ok := w.locate(dir, w.spelled(name))
	return ok && w.files.IsFolder(path)
}

// findUp returns the nearest folder, from dir upwards, that has name in it.
func (w *walker) findUp(dir, name string) (string, bool) {
	_, dir, ok := w.locate(dir, ".")
	for ; ok; dir, ok = filepath.Dir(dir), !paths.IsRoot(dir) {
		if w.exists(dir, name) {
			return dir, true
		}
	}
	return "", false
}
