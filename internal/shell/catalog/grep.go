package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/reach"
	"sayso/internal/shell/argv"
)

// Flags that mean the same to grep, rg and git grep.
const (
	listsMatches  = "-l --files-with-matches --name-only"
	countsMatches = "-c --count --count-matches"
	invertsMatch  = "-v --invert-match"
	quietSearch   = "-q --quiet --silent"
)

// textSearch is a call of grep or one of its kin.
type textSearch struct {
	// scan is its way through a folder that it is given.
	scan    func(root string) reach.Scan
	pattern *reach.Pattern
	// globs are patterns for the names of the files that it may list.
	globs                            []string
	recursive, listsFiles, namesOnly bool
}

func grep(c *call) {
	scan := reach.Scan{Enters: reach.Excluding(c.values("--exclude-dir"))}
	var filters []reach.Glob
	for _, f := range c.flags {
		if argv.Among("--include --exclude", f.name) && len(f.values) > 0 {
			filters = append(filters, reach.Glob{Text: f.values[0], Excludes: f.name == "--exclude"})
		}
	}
	scan.Keeps = reach.GrepFilter(filters)
	if c.has("-R --dereference-recursive") {
		scan.Links = reach.FollowsLinks
	}
	search := textSearch{
		scan:       func(string) reach.Scan { return scan },
		globs:      c.values("--include"),
		recursive:  c.has("-r -R --recursive --dereference-recursive"),
		listsFiles: c.has(listsMatches + " -L --files-without-match"),
	}
	search.namesOnly = search.listsFiles || c.has(countsMatches+" "+quietSearch)
	if program := argv.ProgramName(c.name[0]); program != "zgrep" && !c.has("-L -z --null-data") {
		search.pattern = c.searchPattern(c.grepSyntax(program))
	}
	c.searchText(search)
}

// grepSyntax is Untried if the flags name more than one language.
func (c *call) grepSyntax(program string) reach.Syntax {
	var named []reach.Syntax
	for syntax, isNamed := range map[reach.Syntax]bool{
		reach.Basic:    c.has("-G --basic-regexp"),
		reach.Extended: c.has("-E --extended-regexp") || program == "egrep",
		reach.Fixed:    c.has("-F --fixed-strings") || program == "fgrep",
		reach.Modern:   c.has("-P --perl-regexp"),
	} {
		if isNamed {
			named = append(named, syntax)
		}
	}
	switch len(named) {
	case 0:
		return reach.Basic
	case 1:
		return named[0]
	}
	return reach.Untried
}

// searchPattern is nil if lines can be printed that do not match what is in sight.
func (c *call) searchPattern(syntax reach.Syntax) *reach.Pattern {
	texts := c.values("-e --regexp")
	if len(texts) == 0 {
		texts = c.operands[:min(len(c.operands), 1)]
	}
	if len(texts) == 0 || c.hasUnknownArg ||
		c.has(invertsMatch+" -f --file --files --files-without-match --passthru --not") {
		return nil
	}
	wholeWords := c.has("-w --word-regexp") && !c.has("-x --line-regexp")
	return &reach.Pattern{Texts: texts, Syntax: syntax, WholeWords: wholeWords}
}

func (c *call) searchRoots() []string {
	if c.has("-e --regexp -f --file --files") || len(c.operands) == 0 {
		return c.operands
	}
	return c.operands[1:]
}

// searchText judges where a search looks, and notes when it prints names.
func (c *call) searchText(search textSearch) {
	roots := c.searchRoots()
	if len(roots) == 0 && !search.recursive {
		c.searchInput()
		return
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	printsNames := search.listsFiles && !c.hasUnknownArg &&
		!c.has(countsMatches+" --json --stats --label --path-separator --type-list")
	globs := listedNames(search.globs)
	var lines []string
	for _, root := range roots {
		if c.has("--files") {
			c.use(roleList, root)
		} else if search.recursive {
			c.use(roleTree, root)
		}
		scan := search.scan(root)
		scan.Flat = !search.recursive
		scan.Pattern = search.pattern
		if printsNames && len(roots)*len(globs) <= argv.MaxDepth {
			lines = append(lines, c.foundIn(root, scan, globs...)...)
		}
		scan.NamesOnly = search.namesOnly
		if root != "-" {
			c.shell.Expose(action.Reads, c.dir, root, scan)
		}
	}
	if c.has("-c --count") && len(roots) == 1 && !search.recursive && argv.Known(roots[0]) &&
		!c.has("-H --with-filename -l -L") {
		c.output = argv.Harmless
	}
	if len(lines) > 0 {
		c.output = strings.Join(slices.Compact(lines), "\n")
	}
}

func (c *call) searchInput() {
	c.step.Does = "Search for text in the result"
	c.step.IsMinor = true
	if c.has("-c --count") && c.only("-c --count -i -E -F -v -w -e") {
		c.output = argv.Harmless
	} else if argv.IsListing(c.stdin) && c.only("-v -i -E -F -w -x -e -m") &&
		!slices.ContainsFunc(append(c.values("-e"), c.operands...), c.picksSecret) {
		c.output = c.stdin
	}
}

// picksSecret reports whether a filter on a list of names singles out secrets.
func (c *call) picksSecret(pattern string) bool {
	if c.has("-v") {
		return false
	}
	if !argv.Known(pattern) {
		return true
	}
	plain := strings.NewReplacer(`\`, "", "$", "", "^", "", "(", "", ")", "").Replace(pattern)
	for choice := range strings.SplitSeq(plain, "|") {
		if paths.SeeksSecret(choice) || paths.Secret("."+choice) {
			return true
		}
	}
	return false
}

// listedNames gives patterns for the last step of what some globs pick.
func listedNames(globs []string) []string {
	var names []string
	for _, glob := range globs {
		name := glob[strings.LastIndex(glob, "/")+1:]
		switch {
		case strings.HasPrefix(glob, "!"):
		case strings.Contains(name, "{") && !paths.SeeksSecret(name):
			names = append(names, "*")
		default:
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return []string{"*"}
	}
	return names
}
