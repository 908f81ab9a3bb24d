package agents

import (
	"strings"

	"sayso/internal/action"
)

// maxFilterPaths bounds the paths that a search's folders and filters make together.
const maxFilterPaths = 1000

// Searches is a search through the contents of folders, by default the current one.
// Each glob is also judged like a file name, since one such as .env singles out secrets.
func Searches(folders []string, search action.TextSearch) action.Action {
	if len(folders) == 0 {
		folders = []string{""}
	}
	a := action.Action{Kind: action.Read, Search: &search}
	names := SplitGlobs(strings.Join(search.Globs, " "))
	if len(folders)*len(names) > maxFilterPaths {
		a.Paths = append(folders, Anywhere)
		return a
	}
	for _, folder := range folders {
		a.Paths = append(a.Paths, From(folder, ""))
		for _, name := range names {
			if name[0] != '!' {
				a.Paths = append(a.Paths, From(trimmed(folder), name))
			}
		}
	}
	return a
}

// SplitGlobs parts a filter at spaces, and at commas where there are no braces.
func SplitGlobs(filter string) []string {
	var globs []string
	for word := range strings.FieldsFuncSeq(filter, IsSpace) {
		if strings.Contains(word, "{") {
			globs = append(globs, word)
		} else {
			globs = append(globs, strings.FieldsFunc(word, func(r rune) bool { return r == ',' })...)
		}
	}
	return globs
}
