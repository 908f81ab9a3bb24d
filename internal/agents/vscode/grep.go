package vscode

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"strings"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// grep runs ripgrep. A filter can pick a file that is otherwise ignored.
func grep(in *agents.Input) action.Action {
	query, filter := in.Text("query"), in.Text("includePattern")
	search := eitherWay(query)
	search.Multiline = strings.Contains(query, "\n") || strings.Contains(query, `\n`)
	search.Hidden = true
	search.Ignored = filter != "" || in.Flag("includeIgnoredFiles")
	if name := path.Base(filter); strings.HasPrefix(name, "*.") && !strings.Contains(path.Dir(filter), "{") {
		search.Globs = []string{name}
	}
	folders := []string{agents.GlobRoot("", filter)}
	// A relative filter is also tried below each folder of the workspace.
	if folders[0] != "." && !filepath.IsAbs(filter) {
		folders = append(folders, ".")
	}
	return agents.Searches(folders, search)
}

// eitherWay covers both readings of a query, as text and as a regular expression:
// VS Code tries the other when one finds nothing.
func eitherWay(query string) action.TextSearch {
	_, err := syntax.Parse(query, syntax.Perl)
	fault, _ := errors.AsType[*syntax.Error](err)
	text := regexp.QuoteMeta(query)
	switch {
	case text == query || fault != nil && fault.Code == syntax.ErrMissingParen:
		return action.TextSearch{Pattern: query, Syntax: action.FixedText}
	case err != nil:
		return action.TextSearch{Pattern: query}
	}
	return action.TextSearch{Pattern: query + "|" + text, Syntax: action.RustRegexp}
}
