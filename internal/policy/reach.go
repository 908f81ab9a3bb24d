package policy

import (
	"sayso/internal/action"
	"sayso/internal/reach"
	"sayso/internal/shell"
)

// searchedSecrets has an effect for each secret that an agent's search tool would
// print from the folders among some files, and for each folder that cannot be read.
func (s *site) searchedSecrets(a *action.Action, dir string, files []action.Effect) []action.Effect {
	search := a.Search
	if search == nil || search.NamesOnly {
		return nil
	}
	picks := reach.Ripgrep{Hidden: search.Hidden, Ignored: search.Ignored}
	for _, glob := range search.Globs {
		picks.Globs = append(picks.Globs, reach.RipgrepGlob(glob))
	}
	if search.FileType != "" {
		picks.Types = []string{search.FileType}
	}
	pattern := &reach.Pattern{
		Texts:     []string{search.Pattern},
		Syntax:    patternSyntaxes[search.Syntax],
		Multiline: search.Multiline,
	}
	var effects []action.Effect
	for _, e := range files {
		if !e.Tree {
			continue
		}
		scan := picks.Scan(e.Path == s.realPath(dir))
		scan.Pattern = pattern
		reached := scan.Run(s.files, e.Path)
		for _, secret := range reached.Secrets {
			effects = append(effects, action.Effect{Kind: action.Reads, Path: secret, Named: secret})
		}
		if reached.Err != nil {
			why := reach.WhyUnread(reached.Err)
			effects = append(effects, action.Effect{Kind: action.Unclear, Why: why})
		}
	}
	return effects
}

var patternSyntaxes = map[action.PatternSyntax]reach.Syntax{
	action.FixedText:        reach.Fixed,
	action.RustRegexp:       reach.Modern,
	action.JavaScriptRegexp: reach.Modern,
}

// stopsShortOf reports whether a prefix ends before the command that runs a part
// somewhere else: "docker exec web" says nothing of what is run there.
func (m match) stopsShortOf(part *shell.Part) bool {
	for inner := part; inner != m.start && inner.IsRemote; inner = inner.Parent {
		launcher := inner.Parent
		crossesOver := launcher.RemoteWords > 0 || !launcher.IsRemote
		// A prefix for a task stands for all that its manifest spells out.
		inAllowedTask := launcher.InTask && !m.start.InTask
		if crossesOver && !inAllowedTask && len(m.rest) >= launcher.RemoteWords {
			return true
		}
	}
	return false
}
