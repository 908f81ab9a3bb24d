package policy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/prefs"
)

// inProject gives a real path from the project's folder, if it is in there.
func (t *trial) inProject(path string) (string, bool) {
	for _, folder := range t.project {
		if rest, ok := paths.Rel(folder, path); ok {
			// An extra folder can itself be protected, as ~/.claude is.
			if folder != t.workspace && paths.Protected(folder) {
				return path, true
			}
			return rest, true
		}
	}
	return path, false
}

// name is a real path as a sentence has it.
func (t *trial) name(path string) string {
	if rest, ok := paths.Rel(t.workspace, path); ok && t.workspace != "" {
		return short(cmp.Or(rest, "the project folder"))
	}
	if rest, ok := paths.Rel(t.home, path); ok && t.home != "" {
		return short(filepath.Join("~", rest))
	}
	return short(path)
}

// coverPath wants what an effect on a file needs. With trusted, whatever covers
// the command also covers this effect inside the project.
func (t *trial) coverPath(e action.Effect, trusted bool) {
	rest, inside := t.inProject(e.Path)
	t.coverSecret(e)
	if e.Kind == action.Writes {
		t.coverProtected(e, rest)
	}
	switch {
	case inside && trusted:
	case inside && e.Kind == action.Writes:
		t.coverFolder(e, action.EditRule, prefs.Edit, switchedOff, "It changes "+t.name(e.Path))
	case inside:
		t.coverFolder(e, action.ReadRule, prefs.Read, switchedOff, "")
	case e.Kind == action.Writes && hasAnyPrefix(e.Path, "/dev/", "/proc/", "/sys/") && !strings.HasPrefix(e.Path, "/dev/shm/"):
		t.gaps = append(t.gaps, gap{why: t.name(e.Path) + " is part of the system, not a file.", weight: dangerous})
	case e.Kind == action.Writes:
		t.coverFolder(e, action.EditRule, prefs.EditAll, beyondProject, "It changes "+t.name(e.Path)+", which is outside the project")
	case e.Kind == action.Runs:
		// Code that is run can do anything, so being free to read it is not enough.
		what := "It runs code in " + t.name(e.Path) + ", which is outside the project"
		t.coverFolder(e, action.EditRule, prefs.EditAll, beyondProject, what)
		t.coverFolder(e, action.ReadRule, prefs.ReadAll, beyondProject, what)
	default:
		t.coverFolder(e, action.ReadRule, prefs.ReadAll, beyondProject, t.name(e.Path)+" is outside the project")
	}
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// coverFolder wants a switch, or a grant for a folder that the path is in.
func (t *trial) coverFolder(e action.Effect, kind action.RuleKind, id prefs.ID, w weight, what string) {
	if t.useSwitch(id) || t.useRule(kind, func(r action.Rule) bool {
		folder, ok := t.files.Real(t.workspace, r.Value)
		return ok && paths.Within(folder, e.Path)
	}) {
		return
	}
	folder := e.Path
	if !t.files.IsFolder(folder) {
		folder = filepath.Dir(folder)
	}
	if t.tooWide(folder) {
		t.need(id, w, what)
	} else {
		t.need(id, w, what, action.Rule{Kind: kind, Value: folder})
	}
}

func (t *trial) coverSecret(e action.Effect) {
	switch {
	case e.Kind == action.Lists:
		// That a secret file exists gives nothing away, but a store's contents do.
		if paths.InSecretFolder(e.Path) && (t.files.IsFolder(e.Path) || paths.InSecretFolder(e.Named)) {
			t.need(prefs.ReadSecrets, dangerous, t.name(e.Path)+" holds secrets")
		}
	case t.files.IsFolder(e.Path) && !paths.InSecretFolder(e.Path) && filepath.Base(e.Path) != "secrets":
		if e.Tree && e.Kind == action.Reads && t.files.HoldsSecrets(e.Path) {
			t.need(prefs.ReadSecrets, dangerous, t.name(e.Path)+" has secrets in it")
		}
	case paths.Secret(e.Path) || e.Named != e.Path && paths.Secret(filepath.Clean(e.Named)):
		t.need(prefs.ReadSecrets, dangerous, t.name(e.Path)+" holds secrets")
	}
}

// coverPattern judges a read whose path is a pattern, as search tools send.
func (t *trial) coverPattern(e action.Effect) {
	if e.Kind == action.Reads && strings.ContainsAny(e.Text, "*?[{") && !t.files.Exists(e.Path) && paths.SeeksSecret(filepath.ToSlash(e.Text)) {
		t.need(prefs.ReadSecrets, dangerous, "Files named "+short(e.Text)+" hold secrets")
	}
}

// coverProtected judges a write. rest is its path from the project's folder, if it is in there.
func (t *trial) coverProtected(e action.Effect, rest string) {
	protected := e.Path
	named, _ := t.inProject(filepath.Clean(e.Named))
	if byName, ok := paths.Rel(filepath.Clean(t.action.Workspace), filepath.Clean(e.Named)); ok && t.workspace != "" {
		named = byName
	}
	if !paths.Protected(rest) && (named == rest || !paths.Protected(named)) && (e.Only == "" || !paths.Protected(e.Only)) {
		if protected = t.protectedBelow(e); protected == "" {
			return
		}
	}
	t.need(prefs.EditProtected, dangerous, t.name(protected)+" steers agents or runs code later")
}

// protectedBelow finds a protected file that a change to a whole folder would reach.
func (t *trial) protectedBelow(e action.Effect) string {
	if e.Tree && e.Only == "" && paths.LeadsToProtected(e.Path) {
		return e.Path
	}
	if !e.Tree || !t.files.IsFolder(e.Path) || t.isOn(prefs.EditProtected) || filepath.Base(e.Path) == "node_modules" {
		return ""
	}
	matches := paths.Matcher(cmp.Or(e.Only, "*"))
	files, _ := t.files.Below(e.Path)
	// Not every search goes into .git, so any other file is the better one to name.
	slices.SortStableFunc(files, func(a, b string) int { return strings.Count(a, ".git") - strings.Count(b, ".git") })
	for _, file := range files {
		if rest, _ := t.inProject(file); matches(filepath.Base(file)) && paths.Protected(rest) {
			return file
		}
	}
	return ""
}
