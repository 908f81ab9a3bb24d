package policy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
	"golang.org/x/text/unicode/norm"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/prefs"
)

// patternSet is one list of protected or secret paths.
type patternSet struct {
	// relative takes a path from a project's folder, and absolute a full path.
	relative, absolute gitignore.Matcher
}

// newPatternSet is nil for an empty list.
func newPatternSet(patterns []prefs.Pattern, home string) *patternSet {
	if len(patterns) == 0 {
		return nil
	}
	set := &patternSet{}
	for _, p := range patterns {
		text, isException := strings.CutPrefix(strings.TrimSpace(p.Pattern), "!")
		text = fullPattern(text, home)
		line := fold(text)
		if isException {
			line = "!" + line
		}
		set.relative.AddPatterns([]byte(line), "")
		// To gitignore a leading slash is the project's folder. People also mean the disk's.
		if isException || strings.HasPrefix(text, "/") {
			set.absolute.AddPatterns([]byte(line), "")
		}
	}
	return set
}

// fullPattern spells out the starts that gitignore does not know.
func fullPattern(text, home string) string {
	first, rest, _ := strings.Cut(text, "/")
	switch {
	case first == "~" || first == "$HOME":
		return "/" + fromTop(home) + "/" + rest
	case first == ".":
		return "/" + rest
	case filepath.VolumeName(first) != "" || strings.HasPrefix(text, "//"):
		return "/" + fromTop(text)
	}
	return text
}

func fromTop(path string) string { return strings.TrimLeft(filepath.ToSlash(path), "/") }

// fold hides the differences in a name that macOS and Windows ignore.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func protectedPatterns(l *layer) *patternSet { return l.protected }

func secretPatterns(l *layer) *patternSet { return l.secret }

// anyLayerHas reports whether the user has such a list at all.
func (p *Policy) anyLayerHas(list func(*layer) *patternSet) bool {
	has := func(l *layer) bool { return list(l) != nil }
	return has(p.top) || slices.ContainsFunc(p.entries.layers, has)
}

// isListed reports whether a file is on a list that holds where it lies, or in the workspace.
func (s *site) isListed(list func(*layer) *patternSet, file string) bool {
	matches := func(l *layer) bool {
		set := list(l)
		if set == nil {
			return false
		}
		matchesFrom := func(folder string) bool {
			rest, ok := paths.Rel(folder, file)
			return ok && folder != "" && set.relative.MatchPath(fold(filepath.ToSlash(rest)), false)
		}
		return slices.ContainsFunc(s.anchorsOf(file), matchesFrom) ||
			l.folder != "" && matchesFrom(l.nameAround(file)) ||
			set.absolute.MatchPath(fold(fromTop(s.underNamedHome(file))), false)
	}
	there := s.scopeOf(filepath.Dir(file))
	isOnlyHere := func(l *layer) bool { return !slices.Contains(there.layers, l) && matches(l) }
	return slices.ContainsFunc(there.layers, matches) || slices.ContainsFunc(s.here.layers, isOnlyHere)
}

// anchorsOf lists the folders from which a relative pattern may count for a file.
func (s *site) anchorsOf(file string) []string {
	var anchors []string
	for _, repository := range s.repositoriesAround(filepath.Dir(file)) {
		anchors = append(anchors, repository.Checkout)
	}
	if s.workspace != "" && paths.Within(s.workspace, file) && !slices.Contains(anchors, s.workspace) {
		anchors = append(anchors, s.workspace)
	}
	if len(anchors) > 0 {
		return anchors
	}
	// Outside git, any folder may be some other agent's project.
	for folder := file; !paths.IsRoot(folder); {
		folder = filepath.Dir(folder)
		anchors = append(anchors, folder)
	}
	return anchors
}

// underNamedHome spells a real path as "~" does, where the home folder is a link.
func (s *site) underNamedHome(file string) string {
	if rest, ok := paths.Rel(s.realHome, file); ok && s.realHome != s.home && s.realHome != "" {
		return filepath.Join(s.home, rest)
	}
	return file
}

// touchesListed goes by both names of what an effect is on. A folder counts if
// all that could be put in it would.
func (s *site) touchesListed(list func(*layer) *patternSet, e action.Effect) bool {
	const anyName = "\x01"
	isFolder := s.files.IsFolder(e.Path)
	names := slices.Compact([]string{e.Path, filepath.Clean(e.Named)})
	return slices.ContainsFunc(names, func(path string) bool {
		switch {
		case !filepath.IsAbs(path):
			return false
		case !isFolder && s.isListed(list, path):
			return true
		}
		return (isFolder || e.Tree) && s.isListed(list, filepath.Join(path, anyName))
	})
}

// isUsersSecret reports whether an effect is on a file on the list of secret paths.
func (s *site) isUsersSecret(e action.Effect) bool {
	return s.hasSecretPaths && s.touchesListed(secretPatterns, e)
}

// isUsersProtected is likewise for the list of protected paths.
func (s *site) isUsersProtected(e action.Effect) bool {
	return s.hasProtectedPaths && s.touchesListed(protectedPatterns, e)
}

// globsUsersSecret reports whether a pattern that a tool takes as a path picks a secret path.
func (s *site) globsUsersSecret(e action.Effect) bool {
	if !s.hasSecretPaths {
		return false
	}
	names, err := s.files.Glob("", filepath.ToSlash(e.Named))
	return err != nil || strings.Contains(e.Text, "{") || slices.ContainsFunc(names, func(name string) bool {
		return s.isListed(secretPatterns, filepath.Clean(name)) || s.isListed(secretPatterns, s.realPath(name))
	})
}

// usersProtectedBelow finds a protected path that a change to a whole folder would reach.
func (s *site) usersProtectedBelow(e action.Effect) (string, error) {
	if !s.hasProtectedPaths || filepath.Base(e.Path) == "node_modules" {
		return "", nil
	}
	files, err := project.Search(e.Path, project.Query{
		Skip: project.GitData | project.Installed,
		Name: paths.Matcher(cmp.Or(e.Only, "*")),
	})
	for _, file := range files {
		if s.isListed(protectedPatterns, file.Path) {
			return file.Path, nil
		}
	}
	return "", err
}
