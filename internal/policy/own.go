package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
)

const changesOwn = "It could change Sayso's own files, or the settings that connect an agent to it. That always needs you."

// guardOwn asks about any effect that could change Sayso or its hooks.
func (t *trial) guardOwn(e shell.Effect) {
	if e.Kind != shell.Writes && e.Kind != shell.Mentions {
		return
	}
	if t.firm != "" {
		return
	}
	if isAgentSettings(e.Path) && t.speaksOfHooks() {
		t.firm = changesOwn
	}
	if t.realOwn == nil {
		for _, name := range t.own {
			// A hook file may be a link: both it and what it points to count.
			folder, _ := t.realFolder(filepath.Dir(name))
			resolved, _ := t.realFolder(name)
			t.realOwn = append(t.realOwn, filepath.Clean(name), filepath.Join(folder, filepath.Base(name)), resolved)
		}
		t.realOwn = slices.DeleteFunc(slices.Compact(t.realOwn), func(path string) bool { return !filepath.IsAbs(path) })
	}
	for _, own := range t.realOwn {
		// A program that is not understood may do anything to a folder it is
		// given, but "." or "~" is given to far too many to count.
		reaches := e.Tree || e.Kind == shell.Mentions && paths.Within(e.Path, own) && !t.tooWide(e.Path) && e.Path != t.workspace
		if paths.Within(own, e.Path) || reaches && paths.Within(e.Path, own) && t.couldMatch(e.Only, own) {
			t.firm = changesOwn
		}
	}
}

// couldMatch reports whether a search for names could find own, or a file in it.
func (t *trial) couldMatch(glob, own string) bool {
	if glob == "" {
		return true
	}
	files, _ := t.files.Below(own)
	const separator = string(filepath.Separator)
	return slices.ContainsFunc(strings.Split(strings.Join(append(files, own), separator), separator), paths.Matcher(glob))
}

// guardOwnText asks about code, or a path that cannot be followed, if it names
// one of Sayso's files.
func (t *trial) guardOwnText(text string) {
	if !strings.ContainsAny(text, `/\`) {
		return
	}
	text = strings.ToLower(strings.NewReplacer(`\\`, "/", `\`, "/").Replace(text))
	for _, own := range t.own {
		folder, base := filepath.Split(strings.ToLower(own))
		if strings.Contains(text, filepath.Base(folder)+"/"+base) {
			t.firm = changesOwn
		}
		// The folder above may be in a variable, as in $XDG_CONFIG_HOME/sayso.
		if before, _, ok := strings.Cut(text, "/"+base); ok && base == "sayso" && before != "" && !shell.Known(before[len(before)-1:]) {
			t.firm = changesOwn
		}
	}
}

// isAgentSettings reports whether a file is one in which a project can switch
// an agent's hooks off.
func isAgentSettings(path string) bool {
	folder, base := filepath.Split(strings.ToLower(path))
	return slices.Contains([]string{".claude", ".gemini", ".codex", "copilot"}, filepath.Base(folder)) &&
		(strings.HasPrefix(base, "settings") || base == "config.toml")
}

// speaksOfHooks reports whether what an action would write has to do with hooks.
func (t *trial) speaksOfHooks() bool {
	speaks := func(text string) bool {
		return strings.Contains(strings.ToLower(text), "hooks") || strings.Contains(text, `\u00`)
	}
	a := t.action
	return speaks(a.Command) || speaks(a.Diff) || slices.ContainsFunc(a.Rewrites, func(r action.Rewrite) bool { return speaks(r.Old + r.New) })
}
