package catalog

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

var builtinPrograms = ecosystem{home: shellBuiltin, programs: []program{
	{names: "true false :", does: "Do nothing", effect: noEffect, minor: true, then: printsNothing},
	{
		names: "echo", does: "Print some text",
		effect: noEffect, minor: true, then: echo,
		safe: `echo "rm -rf /" $UNKNOWN`,
		asks: `
			echo $GITHUB_TOKEN
			echo ~/*`,
	},
	{
		names: "printf", does: "Print some text",
		minor: true, instead: printf,
		safe: `printf '%s\n' "$x"`,
		asks: `
			printf -v PATH %s build
			printf "$x" y
			printf %n PATH`,
	},
	{
		names: "cd pushd", does: "Go to the folder {}",
		effect: looks, operands: roleList, minor: true, then: changeDir,
		flags: "-L -P",
		safe: `
			cd src && cat ../README.md
			cd src; cat ../README.md
			cd out/.. && ls`,
		asks: `
			cd
			cd - && ls
			cd missing; cat ../README.md
			(cd src) && cat ../README.md
			cd missing || cat ../README.md
			chdir src; cat ../README.md
			cd -P out/.. && ls`,
	},
	{
		names: "popd", does: "Go back to an earlier folder",
		effect: looks, minor: true, then: leaveDir,
		asks: "popd && ls",
	},
	{
		names: "pwd", does: "Show the current folder",
		effect: looks, then: printsDir,
		flags: "-L -P -W",
		safe:  `ls "$(pwd)/src"`,
	},
	{
		names: "test [", does: "Test a condition",
		minor: true, instead: testCommand,
		safe: `
			[ "$a" = "$b" -a ! -f go.mod ]
			test -f .env`,
		asks: `
			[ -v 'a[$(id)]' ]
			[ $x ]
			test -f ../x`,
	},
	{
		names: "read", does: "Read a line of input",
		effect: looks, operands: roleText, minor: true, then: readLine,
		flags: "-r -s",
		safe:  `git ls-files | while IFS= read -r f; do wc -l "$f"; done`,
		asks: `
			read PATH
			read 'a[$(id)]'
			cat notes.txt | while read f; do cat "$f"; done`,
	},
	{
		names: "set", does: "Set the shell's options",
		minor: true, instead: setOptions,
		safe: "set -euo pipefail",
		asks: `
			set
			set -a
			set -k
			set -- x`,
	},
	{
		names: "unset", does: "Forget the variable {}",
		effect: looks, operands: roleText, minor: true, then: unset,
		flags: "-v",
		safe:  "unset CI",
		asks: `
			unset PATH
			d=build; unset d; ls $d/`,
	},
	{
		names: "exit", does: "Stop",
		effect: looks, operands: roleText, minor: true, then: exit,
		safe: "cd missing || exit 1; cat ../README.md",
	},
	{
		names: "break continue", does: "Leave the loop",
		effect: looks, operands: roleText, minor: true, then: leaveLoop,
		asks: "d=src; for i in 1; do d=..; break; d=src; done; ls $d",
	},
	{
		names: "wait jobs", does: "Wait for background work",
		effect: looks, operands: roleText, minor: true,
		flags: "-l",
	},
	{
		names: "type which whereis where", does: "Find the program {}",
		effect: looks, operands: roleText,
		flags: "-a -t -p -P -s",
		safe:  "which go node",
	},
	{
		names: "source .", launcher: true, instead: source,
		safe: "source .venv/bin/activate && pytest",
		asks: `
			source setup.sh
			. ../other/.venv/bin/activate
			source .env`,
	},
	{
		names: "eval", launcher: true, instead: eval,
		asks: `
			eval ls
			eval "$x"`,
	},
	{
		names: `alias trap enable hash fc bind complete compgen mapfile emulate zmodload
			autoload`,
		launcher: true, instead: redefines,
		asks: `
			alias ls=rm
			trap 'ls' EXIT`,
	},
	// These are only reached when quoted or wrapped, where the parser takes them for programs.
	{
		names:    "export declare typeset local readonly let shopt setopt unsetopt getopts",
		launcher: true, instead: changesShell,
		asks: "command export PATH=x",
	},
}}

func printsNothing(c *call) { c.output = "" }

func printsToken(c *call) { c.output = argv.Harmless }

func printsDir(c *call) {
	if len(c.flags) == 0 {
		c.output = filepath.ToSlash(c.dir)
	}
}

func echo(c *call) {
	text := strings.Join(c.operands, " ")
	// Shells differ over options and backslashes.
	if !strings.HasPrefix(text, "-") && !strings.Contains(text, `\`) {
		c.output = strings.ReplaceAll(text, argv.AnyWords, argv.AnyText) + "\n"
	}
}

func printf(c *call, args []string) {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && (argv.CouldBeFlag(args[0]) || strings.HasPrefix(args[0], "-v")) {
		c.unclear("“printf” could set a variable here.")
	}
	if len(args) == 0 {
		return
	}
	for _, directive := range strings.Split(strings.ReplaceAll(args[0], "%%", ""), "%")[1:] {
		verb := strings.TrimLeft(directive, "-+ #'0123456789.*$lhjztL")
		// zsh evaluates what is to be printed as a number.
		calculates := c.language == action.Zsh && !argv.HasPrefix(verb, "s", "b", "q") &&
			slices.ContainsFunc(args[1:], func(arg string) bool {
				return argv.Arbitrary(arg) || strings.ContainsAny(arg, "[=")
			})
		if strings.HasPrefix(verb, "n") || calculates {
			c.unclear("“printf” could set a variable here.")
			return
		}
	}
}

func changeDir(c *call) {
	c.output = ""
	target := c.shell.Variable("HOME")
	if len(c.operands) == 0 {
		c.use(roleList, target)
		c.about("~")
	} else {
		target = c.operands[0]
	}
	logical, physical, ok := c.shell.Locate(c.dir, c.shell.NativePath(target)+"/.")
	// "-" and "+1" go back, and zsh reads two operands as a substitution.
	goesBack := argv.HasPrefix(target, "-", "+") || len(c.operands) == 0 && c.name[0] != "cd"
	isPattern := IsWindowsShell(c.language) && strings.ContainsAny(target, "*?[")
	isPlain := argv.Known(target) && target != "" && len(c.operands) <= 1 && !c.hasUnknownArg
	if !ok || !isPlain || goesBack || isPattern {
		c.shell.ChangeDir(argv.AnyText)
		return
	}
	// The shell takes ".." off the name first, and only then asks the disk.
	_, lexical, _ := c.shell.Locate(c.dir, logical)
	if len(c.operands) == 1 && !c.has("-P") && lexical != physical && c.files.IsFolder(lexical) &&
		len(c.step.Effects) == 1 {
		c.step.Effects = nil
		physical = lexical
		c.use(roleList, logical)
	}
	switch {
	case c.has("-P"):
		c.shell.ChangeDir(physical)
	case lexical != physical:
		c.shell.ChangeDir(logical, physical)
	default:
		c.shell.ChangeDir(logical)
	}
	// Not every shell has pushd.
	if c.name[0] != "pushd" && c.files.IsFolder(physical) && !c.shell.HasWritten() &&
		canEnter(physical) {
		c.shell.CannotFail()
	}
}

func canEnter(folder string) bool {
	_, err := os.Stat(folder + "/.")
	return err == nil
}

func leaveDir(c *call) { c.shell.ChangeDir(argv.AnyText) }

func exit(c *call) {
	c.checkNumbers()
	if len(c.operands) < 2 && !c.hasUnknownArg {
		c.shell.Exit()
		c.output = ""
	}
}

func leaveLoop(c *call) {
	c.checkNumbers()
	c.shell.LeaveLoop()
}

// checkNumbers is for operands that zsh evaluates as a calculation.
func (c *call) checkNumbers() {
	for _, word := range c.operands {
		c.shell.Calculate(word)
	}
}

// testCommand judges test and [. An unknown word must stand where it can only
// be an operand, since as the operator -v it could run code.
func testCommand(c *call, args []string) {
	c.output = ""
	const comparisons = "= == != < > " + NumberTests + " " + FileComparisons
	if n := len(args); n > 0 && args[n-1] == "]" {
		args = args[:n-1]
	}
	if i := slices.IndexFunc(args, func(word string) bool {
		return strings.Contains(word, argv.AnyWords)
	}); i >= 0 {
		c.unclearWord(args[i])
		return
	}
	for len(args) > 0 {
		used := 1
		switch {
		case len(args) >= 3 && argv.Among(comparisons, args[1]):
			used = 3
			if argv.Among(FileComparisons, args[1]) {
				c.use(roleList, args[0])
				c.use(roleList, args[2])
			}
		case argv.Among("! ( ) -a -o", args[0]) && (args[0] != "-a" || len(args) != 2) ||
			len(args) == 1:
		case argv.Among(FileTests, args[0]):
			used = 2
			c.use(roleList, args[1])
		case strings.HasPrefix(args[0], "-") || argv.CouldBeFlag(args[0]):
			used = 2
			c.shell.Test(args[0], args[1])
		}
		args = args[used:]
	}
}

func readLine(c *call) {
	value := argv.AnyText
	if len(c.operands) == 1 && argv.IsListing(c.stdin) && !strings.Contains(c.stdin, "\n") {
		value = c.stdin
	}
	c.setAll(append(c.operands, "REPLY"), value)
}

func unset(c *call) { c.setAll(c.operands, argv.AnyText) }

func (c *call) setAll(names []string, value string) {
	for _, name := range names {
		if !syntax.ValidName(name) {
			c.unclearWord(name)
		}
		if name == "REPLY" {
			c.shell.SetVariable(name, argv.AnyText)
		} else {
			c.shell.SetVariable(name, value)
		}
	}
	c.output = ""
}

func setOptions(c *call, args []string) {
	if len(args) == 0 {
		c.says("Show all variables")
		c.reveals(ShowsEnvironment)
	}
	for _, word := range args {
		letters := argv.HasPrefix(word, "-", "+") && len(word) > 1 &&
			strings.Trim(word[1:], "euxvo") == ""
		if !letters && !argv.Among("pipefail errexit nounset xtrace verbose", word) {
			changesShell(c, args)
			return
		}
	}
}

func changesShell(c *call, _ []string) {
	c.says("Change how the shell works")
	c.unclear("%s changes how later steps are read, which Sayso does not follow.", c.step.Quoted())
}

func redefines(c *call, args []string) {
	changesShell(c, args)
	if c.name[0] == "trap" && len(args) > 1 && argv.Known(args[0]) &&
		!strings.HasPrefix(args[0], "-") {
		c.shell.Eval(args[0], argv.AnyText)
		c.shell.RestoreState()
		return
	}
	c.step.Unidentified = len(args) > 0
}

func source(c *call, args []string) {
	if len(args) == 1 {
		folder, file := path.Split(filepath.ToSlash(args[0]))
		if env, last := path.Split(strings.TrimSuffix(folder, "/")); file == "activate" &&
			argv.Among("bin Scripts", last) && c.isVirtualEnv(env) {
			c.step.Does = "Use the project's Python environment"
			c.step.IsMinor = true
			c.use(roleCode, args[0])
			return
		}
	}
	c.runsScript(args)
	c.step.Unidentified = len(args) > 0 && (c.shell.IsStream(args[0]) || !argv.Known(args[0]))
	c.shell.ForgetState()
}

func eval(c *call, args []string) {
	c.harms(action.RunsCode, "Run text as a command")
	if text := strings.Join(args, " "); argv.Known(text) {
		c.shell.Eval(text, c.stdin)
	} else {
		c.unidentified("Sayso cannot tell what “eval” would run.")
	}
}

// The operators of test and [[ ]].
const (
	NumberTests     = "-eq -ne -lt -le -gt -ge"
	FileComparisons = "-nt -ot -ef"
	FileTests       = "-a -b -c -d -e -f -g -h -k -p -r -s -u -w -x -G -L -N -O -S"
)
