package shell

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// gitSettings judges -c, since many of git's settings name a program to run.
func gitSettings(c *call) {
	for _, setting := range c.values("-c") {
		key, value, _ := strings.Cut(strings.ToLower(setting), "=")
		switch {
		case Open(setting):
			c.cannotTell("Sayso cannot tell which of git's settings " + quoted(setting) + " is.")
		case hasPrefix(key, "color.", "advice.", "i18n."):
		case has("core.quotepath core.abbrev core.autocrlf core.longpaths diff.renames diff.noprefix diff.algorithm log.date log.decorate user.name user.email", key):
		case has("core.pager pager.log pager.diff pager.show", key) && has("cat false", value):
		case key == "core.editor" && value == "true", has("commit.gpgsign core.fsmonitor log.showsignature", key) && value == "false":
		default:
			c.part.Dangers |= RunsCode
			c.part.Unidentified = c.part.Unidentified || hasPrefix(key, "alias.", "include") && !c.inCheck
			c.mention(c.part, c.dir, value)
		}
	}
}

func gitLog(c *call) {
	format := strings.TrimPrefix(strings.TrimPrefix(c.value("--format --pretty"), "t"), "format:")
	if has("%H %h %P %p %T %ct %at", format) && c.only("--format --pretty -# -n --max-count --all --reverse --grep --author --since --until --merges --no-merges --first-parent --diff-filter -S") {
		c.result.out = token
	}
}

func gitRevList(c *call) {
	if c.only("-# -n --max-count --all --reverse --count --merges --no-merges --first-parent --max-parents --tags --since --before") {
		c.result.out = token
	}
}

func gitDiff(c *call) {
	if c.has("--name-only") && c.only("--name-only --cached --staged --diff-filter -z --relative --no-renames -r") {
		dashes := len(c.operands)
		if c.dashes >= 0 {
			dashes = c.dashes
		}
		c.printsTracked(c.operands[dashes:])
	}
}

func gitListFiles(c *call) {
	if c.only("-c -m -z --cached --modified") || c.has("--exclude-standard") && c.only("-c -m -o -z --cached --modified --others --exclude-standard") {
		c.printsTracked(c.operands)
	}
}

func gitGrep(c *call) {
	if c.has("-l --name-only --files-with-matches") && c.only("-l --name-only --files-with-matches -z -i -E -F -P -w -I") && len(c.operands) > 0 &&
		(len(c.operands) == 1 || c.dashes == 1) {
		c.printsTracked(c.operands[1:])
	}
}

// printsTracked notes that the output is the files that some pathspecs pick.
func (c *call) printsTracked(specs []string) {
	if len(specs) > maxDepth {
		return
	}
	var lines []string
	for _, spec := range specs {
		switch {
		case hasPrefix(spec, ":!", ":^"):
		case !Known(spec) || strings.HasPrefix(spec, ":"):
			return
		case strings.ContainsAny(spec, "*?["):
			folder, _ := path.Split(spec[:strings.IndexAny(spec, "*?[")])
			lines = append(lines, c.foundIn(folder+".", path.Base(spec)))
		default:
			lines = append(lines, c.foundIn(spec, "*"))
		}
	}
	if lines == nil {
		lines = []string{c.foundIn(".", "*")}
	}
	c.result.out = strings.Join(lines, "\n")
}

func gitRevParse(c *call) {
	// It prints back what is no revision, such as a path.
	isRevision := func(word string) bool {
		return !Open(word) && !strings.Contains(word, found) && !strings.Contains("/"+word, "/.") && !c.exists(c.dir, word) && !hasPrefix(word, "/", "-", "~")
	}
	switch {
	case len(c.operands) == 0 && c.has("--show-toplevel") && c.only("--show-toplevel"):
		if top, ok := c.findUp(c.dir, ".git"); ok {
			c.result.out = filepath.ToSlash(top)
		}
	case len(c.operands) == 1 && isRevision(c.operands[0]) && c.only("--short --verify -q --quiet --abbrev-ref"):
		c.result.out = token
	}
}

func gitPrintsName(c *call) {
	if !c.has("--dirty") {
		c.result.out = token
	}
}

func gitSymbolicRef(c *call) {
	if len(c.operands) > 1 {
		c.harms(Configures, "Change which branch is current")
	}
	c.result.out = token
}

// gitRemotes judges a remote and what to take from it. A remote's name is fine.
func gitRemotes(c *call) {
	for i, word := range c.operands {
		switch {
		case Open(word):
			c.unclearWord(word)
		case i == 0 && strings.Contains(word, "::"):
			c.harms(RunsCode, "Reach a repository through another program")
		case i == 0 && strings.Contains(word, "://"):
			c.fetch(word)
		case i == 0 && strings.Contains(word, ":"):
			c.unknown("It connects to " + quoted(word) + ", which is not one of the repository's remotes.")
		case i == 0:
			c.use(roleRead, word)
		case strings.HasPrefix(word, "+"):
			c.harms(LosesWork, "Overwrite a branch with the remote's")
		case strings.Contains(word, ":"):
			c.use(roleWrite, ".")
		}
	}
}

func gitConfig(c *call) {
	const reads = "--get --get-all --get-regexp"
	words := c.part.Words
	// Flags count only before the operands, and "get" and "list" are subcommands.
	first := len(words) - len(c.operands)
	switch {
	case len(c.operands) == 0, len(c.operands) == 1 && strings.Contains(c.operands[0], ".") && Known(c.operands[0]):
	case has("get list", c.operands[0]), c.has(reads) && slices.Equal(words[first:], c.operands):
	default:
		c.harms(Configures, "Change git's setting {}", c.operands[0])
	}
	if c.part.Dangers != 0 {
		for _, file := range c.values("-f --file") {
			c.use(roleWrite, file)
		}
	}
}

const gitListsRefs = "-l --list --contains --no-contains --merged --no-merged --points-at"

func gitBranch(c *call) {
	if c.has("--show-current") && len(c.flags) == 1 {
		c.result.out = token
	}
	if len(c.operands) > 0 && !c.has(gitListsRefs) && c.part.Dangers == 0 {
		c.says("Make the branch {}", c.operands[0])
		c.here(edits)
	}
}

func gitTag(c *call) {
	if len(c.operands) > 0 && !c.has(gitListsRefs+" -n") && c.part.Dangers == 0 {
		c.says("Make the tag {}", c.operands[0])
		c.here(edits)
	}
}

func gitNewBranch(c *call) {
	if name := c.value("-b -c --create"); name != "" && c.part.Dangers == 0 {
		c.says("Start the branch {}", name)
	}
}

// gitCheckout tells switching branch from overwriting files.
func gitCheckout(c *call) {
	gitNewBranch(c)
	files := c.operands
	switch {
	case c.dashes >= 0:
		files = files[c.dashes:]
	case len(files) == 0 || len(files) == 1 && (c.has("-b -B") || !c.couldBeFile(files[0])):
		return
	case !c.couldBeFile(files[0]):
		files = files[1:]
	}
	if len(files) > 0 {
		c.harms(LosesWork, "Throw away the changes to {}", files...)
	}
	for _, file := range files {
		c.use(roleWipe, file)
	}
}

// couldBeFile reports whether git might take a word for a path, not a revision.
func (c *call) couldBeFile(word string) bool {
	ending := strings.TrimPrefix(path.Ext(word), ".")
	return Open(word) || strings.ContainsAny(word, `*?[\:`+found) || c.exists(c.dir, word) || strings.HasSuffix(word, "/") ||
		ending != "" && ending != "x" && strings.Trim(strings.ToLower(ending), "abcdefghijklmnopqrstuvwxyz") == ""
}

// gitReset tells unstaging from moving the branch.
func gitReset(c *call) {
	if c.part.Dangers != 0 || len(c.operands) == 0 || c.dashes == 0 {
		return
	}
	if first := c.operands[0]; first == "HEAD" {
		c.part.objects = c.operands[1:]
	} else if len(c.operands) == 1 && !c.exists(c.dir, first) {
		c.harms(Rewrites, "Move this branch back to {}", first)
	}
}

func gitPush(c *call) {
	if c.has("--mirror") {
		c.part.Dangers |= Deletes
	}
	for _, word := range c.operands {
		switch {
		case Open(word):
			c.unclearWord(word)
		case strings.HasPrefix(word, "+"):
			c.part.Dangers |= Rewrites
		case strings.HasPrefix(word, ":"):
			c.part.Dangers |= Deletes
		case strings.Contains(word, "::"):
			c.part.Dangers |= RunsCode
		}
	}
	switch c.part.objects = c.operands[:min(len(c.operands), 1)]; {
	case c.part.Dangers&Deletes != 0:
		c.part.does = "Delete branches or tags on {the remote}"
	case c.part.Dangers&Rewrites != 0:
		c.part.does = "Overwrite the history on {the remote} with yours"
	default:
		c.part.does = "Upload your commits to {the remote}"
	}
}

func revealsSecret(c *call, _ []string) {
	c.unknown("Sayso does not know " + c.title() + " to be safe.")
	c.add(c.part, Effect{Kind: Reveals, Text: c.title() + " can show passwords or tokens."})
}
