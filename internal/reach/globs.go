package reach

import (
	"path"
	"slices"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/project"
)

// Glob takes files in or leaves them out.
type Glob struct {
	Text              string
	Excludes, AnyCase bool
}

// match tests a name with no slash. A glob that cannot be read takes in
// everything, and leaves out nothing.
func (g Glob) match(step, name string) bool {
	if g.AnyCase {
		step = strings.ToLower(step)
		name = strings.ToLower(name)
	}
	matches, ok := MatchName(step, name)
	return ok && matches || !ok && !g.Excludes
}

// MatchName tests a name against a glob, as fnmatch does: a star takes in
// slashes and leading dots. ok is false for a glob that cannot be read exactly.
func MatchName(glob, name string) (matches, ok bool) {
	const slash = "\x1f" // path.Match stops a star at a real one
	if strings.Contains(glob, "[:") || strings.Contains(glob, `\[`) || strings.Contains(glob, "[[") ||
		strings.ContainsFunc(glob, func(r rune) bool { return r < ' ' }) {
		return false, false
	}
	glob = strings.ReplaceAll(strings.ReplaceAll(glob, "[!", "[^"), "/", slash)
	matches, err := path.Match(glob, strings.ReplaceAll(name, "/", slash))
	return matches, err == nil
}

// Named is a Filter for the names that a glob may match. The start is called start.
func Named(glob, start string) Filter {
	return func(name string) bool {
		return Glob{}.match(glob, path.Base(path.Join(start, name)))
	}
}

// Excluding is a Filter for the names that no glob matches, as with --exclude-dir.
func Excluding(globs []string) Filter {
	if len(globs) == 0 {
		return nil
	}
	return func(name string) bool {
		return !slices.ContainsFunc(globs, func(glob string) bool {
			matches, _ := MatchName(glob, path.Base(name))
			return matches
		})
	}
}

// GrepFilter follows --include and --exclude. The last that matches decides. With no
// match, GNU's grep takes a file unless the first is an --include.
func GrepFilter(globs []Glob) Filter {
	if len(globs) == 0 {
		return nil
	}
	return func(name string) bool {
		for _, glob := range slices.Backward(globs) {
			// BSD's grep also tries the whole path.
			if glob.match(glob.Text, path.Base(name)) || !glob.Excludes && glob.match(glob.Text, name) {
				return !glob.Excludes
			}
		}
		return globs[0].Excludes
	}
}

// Ripgrep is how rg picks files.
type Ripgrep struct {
	Globs []Glob
	Types []string
	// Hidden and Ignored are set if such files are searched.
	Hidden, Ignored bool
}

// RipgrepGlob reads the value of --glob.
func RipgrepGlob(text string) Glob {
	rest, excludes := strings.CutPrefix(text, "!")
	return Glob{Text: rest, Excludes: excludes}
}

// Scan is rg's way through a folder. Globs with a slash count from where it
// runs, so they are only followed exactly if it starts there.
func (r Ripgrep) Scan(startsHere bool) Scan {
	globs := expandBraces(r.Globs)
	picks := slices.ContainsFunc(globs, func(glob Glob) bool { return !glob.Excludes })
	scan := Scan{Skip: project.Special}
	// What a glob picks is searched even if it is ignored, and what a type picks even if hidden.
	if !r.Ignored && !picks {
		scan.Skip |= project.Ignored
	}
	if !r.Hidden && !picks && len(r.Types) == 0 {
		scan.Skip |= project.Hidden
	}
	decide := func(name string, isFolder, otherwise bool) bool {
		for _, glob := range slices.Backward(globs) {
			if glob.matchPath(name, isFolder, startsHere) {
				return !glob.Excludes
			}
		}
		return otherwise
	}
	scan.Keeps = func(name string) bool { return decide(name, false, !picks && r.hasType(name)) }
	if slices.ContainsFunc(globs, func(glob Glob) bool { return glob.Excludes }) {
		scan.Enters = func(name string) bool { return decide(name, true, true) }
	}
	return scan
}

// typeEndings has the endings of some of rg's types, over all its versions.
var typeEndings = map[string]string{
	"c": "c h H in cats", "cpp": "C h H cc hh cpp hpp cxx hxx inl in", "cs": "cs", "csharp": "cs",
	"css": "css scss", "dart": "dart", "go": "go", "html": "htm html ejs", "kotlin": "kt kts",
	"java": "java jsp jspx properties", "js": "js jsx vue cjs mjs", "lua": "lua", "py": "py pyi",
	"python": "py pyi", "rust": "rs", "swift": "swift", "ts": "ts tsx cts mts", "yaml": "yaml yml",
	"typescript": "ts tsx cts mts", "md": "markdown md mdown mdwn mkd mkdn mdx", "svelte": "svelte ts",
	"markdown": "markdown md mdown mdwn mkd mkdn mdx", "json": "json lock sarif", "vue": "vue",
	"php": "php php3 php4 php5 php7 php8 pht phtml", "sql": "sql psql", "scala": "scala sbt",
}

func (r Ripgrep) hasType(name string) bool {
	ending := strings.TrimPrefix(path.Ext(name), ".")
	return len(r.Types) == 0 || slices.ContainsFunc(r.Types, func(kind string) bool {
		endings, isKnown := typeEndings[kind]
		return !isKnown || slices.Contains(strings.Fields(endings), ending)
	})
}

// matchPath follows the rules of gitignore(5).
func (g Glob) matchPath(name string, isFolder, startsHere bool) bool {
	text, onlyFolders := strings.CutSuffix(g.Text, "/")
	switch {
	case onlyFolders && !isFolder:
		return false
	case !strings.Contains(text, "/"):
		return g.match(text, path.Base(name))
	case strings.Count(text, "**") > 3:
		return !g.Excludes
	case startsHere || g.Excludes && strings.HasPrefix(text, "**/"):
		return g.matchSteps(strings.Split(strings.TrimPrefix(text, "/"), "/"), strings.Split(name, "/"))
	}
	return !g.Excludes && g.match(path.Base(text), path.Base(name))
}

func (g Glob) matchSteps(steps, names []string) bool {
	switch {
	case len(steps) == 0 || len(names) == 0:
		return len(steps) == len(names)
	case steps[0] == "**":
		return len(steps) == 1 || g.matchSteps(steps[1:], names) || g.matchSteps(steps, names[1:])
	}
	return g.match(steps[0], names[0]) && g.matchSteps(steps[1:], names[1:])
}

// expandBraces makes a glob of each choice in "*.{js,ts}". One with more braces
// takes in everything, or leaves out nothing.
func expandBraces(globs []Glob) []Glob {
	var expanded []Glob
	for _, glob := range globs {
		before, rest, hasBrace := strings.Cut(glob.Text, "{")
		choices, after, _ := strings.Cut(rest, "}")
		isSimple := !strings.Contains(rest, "{") && glob.Text == paths.Unquote(glob.Text)
		switch {
		case !hasBrace:
			expanded = append(expanded, glob)
		case isSimple:
			for choice := range strings.SplitSeq(choices, ",") {
				glob.Text = before + choice + after
				expanded = append(expanded, glob)
			}
		case !glob.Excludes:
			expanded = append(expanded, Glob{Text: "*"})
		}
	}
	return expanded
}
