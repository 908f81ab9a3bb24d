package policy

import (
	"sayso/internal/action"
	"sayso/internal/reach"
	"sayso/internal/shell"
)

// searchedSecrets has an effect for each secret that an agent's search tool would
// print from the folders among some files, and for each folder that cannot be read.
func (s *site) searchedSecrets(search *action.TextSearch, dir string, files []action.Effect) []action.Effect {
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
			effects = append(effects, action.Effect{Kind: action.Unclear, Why: reach.WhyUnread(reached.Err)})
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
		isSpelledOut := launcher.InTask == m.start.InTask && (launcher.RemoteWords > 0 || !launcher.IsRemote)
		if isSpelledOut && len(m.rest) >= launcher.RemoteWords {
			return true
		}
	}
	return false
}
