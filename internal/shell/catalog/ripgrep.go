package catalog

import (
	"path"
	"strings"

	"sayso/internal/reach"
	"sayso/internal/shell/argv"
)

func ripgrep(c *call) {
	picks := c.ripgrepFilters()
	search := textSearch{
		scan: func(root string) reach.Scan {
			scan := picks.Scan(path.Clean(root) == ".")
			if c.has("-L --follow") {
				scan.Links = reach.FollowsLinks
			}
			return scan
		},
		globs:      c.values("-g --glob --iglob"),
		recursive:  c.stdin == argv.AnyText || len(c.searchRoots()) > 0 || c.has("--files"),
		listsFiles: c.has(listsMatches + " --files-without-match --files"),
	}
	search.namesOnly = (search.listsFiles || c.has(countsMatches+" "+quietSearch)) && !c.has("--json")
	if !c.has("-E --encoding") {
		search.pattern = c.searchPattern(c.modernSyntax("-F --fixed-strings"))
	}
	if search.pattern != nil {
		search.pattern.Multiline = c.has("-U --multiline")
		for _, text := range c.values("-e") { // rg takes -e=x for -e x
			if rest, ok := strings.CutPrefix(text, "="); ok {
				search.pattern.Texts = append(search.pattern.Texts, rest)
			}
		}
	}
	c.searchText(search)
}

func (c *call) ripgrepFilters() reach.Ripgrep {
	const searchesIgnored = "--no-ignore --no-ignore-vcs --no-ignore-parent --ignore-file"
	unrestricted := 0
	for _, f := range c.flags {
		if argv.Among("-u --unrestricted", f.name) {
			unrestricted++
		}
	}
	picks := reach.Ripgrep{
		Hidden:  unrestricted > 1 || c.has("-. --hidden --ignore-file"),
		Ignored: unrestricted > 0 || c.has(searchesIgnored),
		Types:   c.values("-t --type"),
	}
	if c.has("--type-add") {
		picks.Types = []string{"all"}
	}
	// Each --iglob comes after all other globs, and -g=x is -g x.
	for _, flags := range [...]string{"-g --glob", "--iglob"} {
		for _, text := range c.values(flags) {
			glob := reach.RipgrepGlob(strings.TrimPrefix(text, "="))
			glob.AnyCase = flags == "--iglob" || c.has("--glob-case-insensitive")
			picks.Globs = append(picks.Globs, glob)
		}
	}
	return picks
}

func (c *call) modernSyntax(fixedFlags string) reach.Syntax {
	if c.has(fixedFlags) {
		return reach.Fixed
	}
	return reach.Modern
}

// silverSearcher judges ag and ack, whose own readings of ignore files are not followed.
func silverSearcher(c *call) {
	var scan reach.Scan
	pattern := c.searchPattern(c.modernSyntax("-Q"))
	if argv.ProgramName(c.name[0]) == "ag" {
		scan.Keeps = func(name string) bool { return !strings.HasPrefix(path.Base(name), ".") }
		scan.Enters = scan.Keeps
		if pattern != nil {
			pattern.Multiline = true
			pattern.WholeWords = false
		}
	}
	c.searchText(textSearch{
		scan:      func(string) reach.Scan { return scan },
		pattern:   pattern,
		recursive: true,
		namesOnly: c.has("-l") || c.has("-c"),
	})
}
