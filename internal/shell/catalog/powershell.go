package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell/argv"
)

// cmdletsOf lists the commands that belong to a Windows shell, and none for another.
func cmdletsOf(language action.Shell) []program {
	switch language {
	case action.PowerShell:
		return cmdlets
	case action.Cmd:
		return cmdBuiltins
	default:
		return nil
	}
}

// cmdlet finds a command that belongs to the current shell, if that is one of Windows.
func (c *call) cmdlet(name string) *program { return findCmdlet(c.cmdlets, name) }

func findCmdlet(entries []program, name string) *program {
	name = strings.TrimPrefix(strings.ToLower(name), "@")
	for i := range entries {
		if argv.Among(entries[i].names, name) {
			return &entries[i]
		}
	}
	return nil
}

// TakesLists reports whether name is a cmdlet whose further operands could only
// be more files to look at.
func TakesLists(language action.Shell, name string) bool {
	p := findCmdlet(cmdletsOf(language), name)
	if p == nil {
		return false
	}
	onlyLooks := p.effect == looks && p.then == nil && !strings.Contains(p.operands, roleWrite)
	return p.effect == noEffect || onlyLooks || p.danger != 0
}

// selectString reads the files that are piped to it, as a search of their folder does.
func selectString(c *call) {
	if !c.piped {
		return
	}
	for _, part := range c.shell.TakePipeline() {
		for _, e := range part.Effects {
			if e.Kind == action.Lists {
				c.use(roleTree, e.Path)
			}
		}
		for _, word := range part.Words {
			if c.cmdlet(part.Words[0]) == c.cmdlet("gci") &&
				(paths.SeeksSecret(word) || argv.Among("-force -hidden", strings.ToLower(word))) {
				c.reveals("It searches hidden files, which can hold secrets.")
			}
		}
	}
}

func writesContent(c *call) {
	switch {
	case c.has("-path -literalpath -filepath"):
		// More items of a list would be more files.
		for _, word := range c.operands {
			c.use(roleWrite, word)
		}
		c.about(c.values("-path -literalpath -filepath")...)
	case len(c.operands) > 0:
		c.use(roleWrite, c.operands[0])
		c.about(c.operands[:1]...)
	default:
		c.unclear("Sayso cannot tell which files %s is handed.", c.title())
	}
}

func newItem(c *call) {
	kind := strings.ToLower(c.value("-itemtype"))
	if kind != "" && !argv.Among("file directory", kind) {
		c.unknown("It makes a link, which can lead anywhere.")
	}
}

// cmdChangeDir only shows the folder when it is given none.
func cmdChangeDir(c *call) {
	if len(c.operands) > 0 {
		changeDir(c)
	}
}

// powershell judges pwsh -Command, whose text is read like any other line.
func powershell(c *call, args []string) {
	for len(args) > 0 &&
		argv.Among("-noprofile -nologo -noninteractive -nop", strings.ToLower(args[0])) {
		args = args[1:]
	}
	switch {
	case len(args) > 1 && argv.Among("-command -c", strings.ToLower(args[0])) && args[1] != "-":
		c.otherShell(action.PowerShell, args[1:])
	case len(args) > 1 && strings.EqualFold(args[0], "-file"):
		c.runsScript(args[1:])
	default:
		runsAnything(c, args)
	}
}

func commandPrompt(c *call, args []string) {
	// Git Bash needs the slash doubled.
	if len(args) > 1 && argv.Among("/c //c", strings.ToLower(args[0])) &&
		(len(args) == 2 || !slices.ContainsFunc(args, func(word string) bool {
			return strings.Contains(word, " ")
		})) {
		c.otherShell(action.Cmd, args[1:])
	} else {
		runsAnything(c, args)
	}
}

func (c *call) otherShell(language action.Shell, command []string) {
	source := strings.Join(command, " ")
	if !argv.Known(source) {
		c.unidentified("Sayso cannot tell what %s would run.", c.title())
		return
	}
	c.step.IsMinor = true
	c.shell.RunScript(Script{Source: source, Language: language, Dir: c.dir, Stdin: argv.AnyText})
}
