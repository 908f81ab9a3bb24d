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

// guardCommand asks about a command that could change Sayso's files or stop it.
func (t *trial) guardCommand(parts []*shell.Part) {
	// blind is set by a change whose place cannot be told, and opaque by code that is not seen into.
	blind, opaque := false, false
	for _, part := range parts {
		unseen := part.Unidentified || part.Dangers&(action.RunsCode|action.RunsOwnCode) != 0
		for _, e := range part.Effects {
			e.Tree = e.Tree || part.Dangers&action.LosesWork != 0
			switch t.guardOwn(e); e.Kind {
			case action.StopsSayso, action.OverLimit:
				t.firm = e.Why.String()
			case action.Unclear:
				if e.Tree {
					blind = true
					t.guardOwnText(e.Named)
				}
			case action.Unknown:
				unseen = true
			default:
			}
		}
		if opaque = opaque || unseen; unseen {
			t.guardOwnText(part.Code)
			t.guardOwnText(strings.Join(part.Words[min(1, len(part.Words)):], " "))
		}
	}
	if blind {
		t.guardOwnText(t.action.Command)
	}
	// Unseen code may use the folder that it was sent to.
	for _, part := range parts {
		if opaque && len(part.Words) > 0 && part.Words[0] == "cd" && len(part.Effects) > 0 && part.Effects[0].Path != "" {
			t.guardOwn(action.Effect{Kind: action.Mentions, Path: part.Effects[0].Path})
		}
	}
}

// guardOwn asks about any effect that could change Sayso or its hooks.
func (t *trial) guardOwn(e action.Effect) {
	if e.Kind != action.Writes && e.Kind != action.Mentions {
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
		reaches := e.Tree || e.Kind == action.Mentions && paths.Within(e.Path, own) && !t.tooWide(e.Path) && e.Path != t.workspace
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
		if names(text, filepath.Base(folder)+"/"+base) {
			t.firm = changesOwn
		}
		// The folder above may be in a variable, as in $XDG_CONFIG_HOME/sayso.
		if before, _, ok := strings.Cut(text, "/"+base); ok && base == "sayso" && before != "" && !shell.Known(before[len(before)-1:]) {
			t.firm = changesOwn
		}
	}
}

// names reports whether text has path in it, and not just as the start of a longer name.
func names(text, path string) bool {
	return slices.ContainsFunc(strings.Split(text, path)[1:], func(after string) bool {
		return after == "" || !strings.ContainsAny(after[:1], "-_abcdefghijklmnopqrstuvwxyz0123456789")
	})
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
