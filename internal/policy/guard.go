package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/shell"
	"sayso/internal/words"
)

// guard says why a request could stop Sayso or change its files, or is too large
// to tell. Such a request asks whatever the switches say.
func (r *reading) guard() words.Sentence {
	g := &guard{site: r.site, names: slices.Concat(r.guarded, r.hookFiles), others: r.otherHookFiles}
	for _, s := range r.steps {
		for _, part := range s.parts {
			for _, e := range part.Effects {
				if e.Kind == action.StopsSayso || e.Kind == action.OverLimit {
					return e.Why
				}
			}
		}
		if g.threatenedByFiles(s) || g.threatenedByCommand(s) {
			return words.Say("What could reach Sayso's own files, or an agent's connection to it, " +
				"always needs you.")
		}
	}
	return words.Sentence{}
}

// guard watches over Sayso's own files, and the agents' files that hook it in.
type guard struct {
	*site
	names []string
	// others are guarded as they are spelled.
	others []string
	// resolved is names with their links followed, once that is needed.
	resolved []string
}

func (g *guard) threatenedByFiles(s *step) bool {
	return s.Kind == action.Edit && slices.ContainsFunc(s.files, func(e action.Effect) bool {
		return g.reachedBy(s, e) || e.Kind == action.Unclear && g.namedIn(e.Text)
	})
}

func (g *guard) threatenedByCommand(s *step) bool {
	changesUnknownPlace := false
	hasUnseenCode := false
	for _, part := range s.parts {
		for _, e := range part.Effects {
			e.Tree = e.Tree || part.Dangers&action.LosesWork != 0
			unplaced := e.Kind == action.Unclear && e.Tree
			if g.reachedBy(s, e) || unplaced && g.namedIn(e.Named) {
				return true
			}
			changesUnknownPlace = changesUnknownPlace || unplaced
		}
		if !part.Unidentified && part.Dangers&runsUnseenCode == 0 && !hasEffect(part, action.Unknown) {
			continue
		}
		hasUnseenCode = true
		arguments := part.Words[min(1, len(part.Words)):]
		if g.namedIn(part.Code) || g.namedIn(strings.Join(arguments, " ")) {
			return true
		}
	}
	return changesUnknownPlace && g.namedIn(s.Command) || hasUnseenCode && g.enteredBy(s)
}

// enteredBy reports a cd into a guarded folder, which unseen code may then use.
func (g *guard) enteredBy(s *step) bool {
	return slices.ContainsFunc(s.parts, func(part *shell.Part) bool {
		if program(part) != "cd" || len(part.Effects) == 0 || part.Effects[0].Path == "" {
			return false
		}
		return g.reachedBy(s, action.Effect{Kind: action.Mentions, Path: part.Effects[0].Path})
	})
}

// reachedBy reports whether an effect could change a guarded file.
func (g *guard) reachedBy(s *step, e action.Effect) bool {
	if e.Kind != action.Writes && e.Kind != action.Mentions {
		return false
	}
	if isAgentSettings(e.Path) && s.speaksOfHooks() {
		return true
	}
	// A program that is not understood may do anything to a folder it is
	// given, but "." or "~" is given to far too many to count.
	goesBelow := e.Tree || e.Kind == action.Mentions && !g.tooWide(e.Path) && e.Path != g.workspace
	return slices.ContainsFunc(g.realPaths(), func(guarded string) bool {
		if paths.Within(guarded, e.Path) {
			return true
		}
		return goesBelow && paths.Within(e.Path, guarded) && g.couldMatch(e.Only, guarded)
	})
}

func (g *guard) realPaths() []string {
	if g.resolved != nil {
		return g.resolved
	}
	g.resolved = slices.Clone(g.others)
	for _, name := range g.names {
		// A hook file may be a link: both it and what it points to count.
		link := filepath.Join(g.realPath(filepath.Dir(name)), filepath.Base(name))
		g.resolved = append(g.resolved, filepath.Clean(name), link, g.realPath(name))
	}
	isRelative := func(path string) bool { return !filepath.IsAbs(path) }
	g.resolved = slices.DeleteFunc(slices.Compact(g.resolved), isRelative)
	return g.resolved
}

// couldMatch reports whether a search for names could find a guarded path, or a file in it.
func (g *guard) couldMatch(glob, guarded string) bool {
	if glob == "" {
		return true
	}
	matches := paths.Matcher(glob)
	isFound := func(file project.File) bool {
		return slices.ContainsFunc(strings.Split(file.Path, string(filepath.Separator)), matches)
	}
	if isFound(project.File{Path: guarded}) {
		return true
	}
	if disk := new(paths.Resolver); !disk.IsFolder(guarded) {
		return disk.Unread() != nil
	}
	files, err := project.Search(guarded, project.Query{})
	return err != nil || slices.ContainsFunc(files, isFound)
}

// namedIn reports whether code, or a path that cannot be followed, names a guarded file.
func (g *guard) namedIn(text string) bool {
	if !strings.ContainsAny(text, `/\`) {
		return false
	}
	text = strings.ToLower(strings.NewReplacer(`\\`, "/", `\`, "/").Replace(text))
	return slices.ContainsFunc(slices.Concat(g.names, g.others), func(name string) bool {
		folder, base := filepath.Split(strings.ToLower(name))
		if containsPath(text, filepath.Base(folder)+"/"+base) {
			return true
		}
		// The folder above may be in a variable, as in $XDG_CONFIG_HOME/sayso.
		before, _, found := strings.Cut(text, "/"+base)
		return found && base == "sayso" && before != "" && !shell.Known(before[len(before)-1:])
	})
}

// containsPath reports whether text has path in it, and not just as the start of a longer name.
func containsPath(text, path string) bool {
	const nameLetters = "-_abcdefghijklmnopqrstuvwxyz0123456789"
	return slices.ContainsFunc(strings.Split(text, path)[1:], func(after string) bool {
		return after == "" || !strings.ContainsAny(after[:1], nameLetters)
	})
}

// isAgentSettings reports whether a file is one in which a project can switch
// an agent's hooks off.
func isAgentSettings(path string) bool {
	folder, base := filepath.Split(strings.ToLower(path))
	agents := []string{".claude", ".gemini", ".codex", "copilot", ".qwen", ".factory", ".vscode"}
	isSettings := strings.HasPrefix(base, "settings") || base == "config.toml" || base == "hooks.json"
	return isSettings && slices.Contains(agents, filepath.Base(folder))
}

// speaksOfHooks reports whether what a step would write has to do with hooks.
func (s *step) speaksOfHooks() bool {
	speaks := func(text string) bool {
		return strings.Contains(strings.ToLower(text), "hooks") || strings.Contains(text, `\u00`)
	}
	rewrites := func(r action.Rewrite) bool { return speaks(r.Old + r.New) }
	return speaks(s.Command) || speaks(s.Diff) || slices.ContainsFunc(s.Rewrites, rewrites)
}
