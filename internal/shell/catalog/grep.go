package catalog

import (
	"slices"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/shell/argv"
)

func grep(c *call) {
	c.searched(c.has("-r -R --recursive --dereference-recursive"),
		c.has("-R --dereference-recursive"), c.values("--include"))
}

func ripgrep(c *call) {
	c.searched(c.stdin == argv.AnyText || len(c.searchRoots()) > 0 ||
		c.has("--files"), c.has("-L --follow"), c.values("-g --glob --iglob"))
}

func (c *call) searchRoots() []string {
	if c.has("-e --regexp -f --file --files") || len(c.operands) == 0 {
		return c.operands
	}
	return c.operands[1:]
}

// searched judges where grep and rg look, and notes when they print names.
func (c *call) searched(recursive, followsLinks bool, globs []string) {
	roots := c.searchRoots()
	if len(roots) == 0 && !recursive {
		c.step.Does = "Search its input"
		c.step.IsMinor = true
		if c.has("-c --count") && c.only("-c --count -i -E -F -v -w -e") {
			c.output = argv.Harmless
		} else if argv.IsListing(c.stdin) && c.only("-v -i -E -F -w -x -e -m") &&
			!slices.ContainsFunc(append(c.values("-e"), c.operands...), c.picksSecret) {
			c.output = c.stdin
		}
		return
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	onlyNames := c.has("--files")
	for _, root := range roots {
		if onlyNames {
			c.use(roleList, root)
		} else if recursive {
			c.use(roleTree, root)
		}
		_, folder, ok := c.shell.Locate(c.dir, root)
		if followsLinks && ok {
			links, whole := c.files.Links(folder)
			if !whole {
				c.unknown("It follows links, among too many files for Sayso to see where they all lead.")
			}
			for _, link := range links {
				c.use(roleTree, link)
			}
		}
	}
	if c.has("-c --count") && len(roots) == 1 && !recursive && argv.Known(roots[0]) &&
		!c.has("-H --with-filename -l -L") {
		c.output = argv.Harmless
	}
	if c.has("-l -L --files-with-matches --files-without-match --files") &&
		!c.has("--json --stats --label --path-separator -c --count --count-matches --type-list") &&
		!c.hasUnknownArg {
		c.printsFound(roots, globs)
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

// printsFound notes that the output is names below roots that match one of globs.
func (c *call) printsFound(roots, globs []string) {
	globs = slices.DeleteFunc(globs, func(glob string) bool { return strings.HasPrefix(glob, "!") })
	if len(globs) == 0 {
		globs = []string{"*"}
	}
	if len(roots)*len(globs) > argv.MaxDepth {
		return
	}
	var lines []string
	for _, root := range roots {
		for _, glob := range globs {
			glob = glob[strings.LastIndex(glob, "/")+1:]
			if strings.Contains(glob, "{") && !paths.SeeksSecret(glob) {
				glob = "*"
			}
			lines = append(lines, c.foundIn(root, glob))
		}
	}
	c.output = strings.Join(slices.Compact(lines), "\n")
}
