package shell

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
)

var builtinPrograms = ecosystem{home: theShell, programs: []program{
	{names: "true false :", does: "Do nothing", effect: inert, minor: true, then: printsNothing},
	{names: "echo", does: "Print some text", effect: inert, minor: true, then: echo,
		safe: `echo "rm -rf /" $UNKNOWN`, asks: "echo $GITHUB_TOKEN\necho ~/*"},
	{names: "printf", does: "Print some text", minor: true, instead: printf,
		safe: `printf '%s\n' "$x"`, asks: "printf -v PATH %s build\nprintf \"$x\" y\nprintf %n PATH"},
	{names: "cd pushd", does: "Go to the folder {}", effect: looks, flags: "-L -P", operands: roleList, minor: true, then: changeDir,
		safe: "cd src && cat ../README.md\ncd src; cat ../README.md\ncd out/.. && ls",
		asks: "cd\ncd - && ls\ncd missing; cat ../README.md\n(cd src) && cat ../README.md\ncd missing || cat ../README.md\nchdir src; cat ../README.md\ncd -P out/.. && ls"},
	{names: "popd", does: "Go back to an earlier folder", effect: looks, minor: true, then: leaveDir, asks: "popd && ls"},
	{names: "pwd", does: "Show the current folder", effect: looks, flags: "-L -P -W", then: printsDir, safe: `ls "$(pwd)/src"`},
	{names: "test [", does: "Test a condition", minor: true, instead: testCommand,
		safe: `[ "$a" = "$b" -a ! -f go.mod ]` + "\ntest -f .env", asks: "[ -v 'a[$(id)]' ]\n[ $x ]\ntest -f ../x"},
	{names: "read", does: "Read a line of input", effect: looks, flags: "-r -s", operands: roleText, minor: true, then: readLine,
		safe: `git ls-files | while IFS= read -r f; do wc -l "$f"; done`,
		asks: "read PATH\nread 'a[$(id)]'\n" + `cat notes.txt | while read f; do cat "$f"; done`},
	{names: "set", does: "Set the shell's options", minor: true, instead: setOptions, safe: "set -euo pipefail", asks: "set\nset -a\nset -k\nset -- x"},
	{names: "unset", does: "Forget the variable {}", effect: looks, flags: "-v", operands: roleText, minor: true, then: unset,
		safe: "unset CI", asks: "unset PATH\nd=build; unset d; ls $d/"},
	{names: "exit", does: "Stop", effect: looks, operands: roleText, minor: true, then: exit, safe: "cd missing || exit 1; cat ../README.md"},
	{names: "break continue", does: "Leave the loop", effect: looks, operands: roleText, minor: true, then: leaveLoop,
		asks: "d=src; for i in 1; do d=..; break; d=src; done; ls $d"},
	{names: "wait jobs", does: "Wait for background work", effect: looks, flags: "-l", operands: roleText, minor: true},
	{names: "type which whereis where", does: "Find the program {}", effect: looks, flags: "-a -t -p -P -s", operands: roleText, safe: "which go node"},
	{names: "source .", open: true, instead: source,
		safe: "source .venv/bin/activate && pytest", asks: "source setup.sh\n. ../other/.venv/bin/activate\nsource .env"},
	{names: "eval", open: true, instead: eval, asks: "eval ls\neval \"$x\""},
	{names: "alias trap enable hash fc bind complete compgen mapfile emulate zmodload autoload", open: true, instead: redefines, asks: "alias ls=rm\ntrap 'ls' EXIT"},
	// These are only reached when quoted or wrapped, where the parser takes them for programs.
	{names: "export declare typeset local readonly let shopt setopt unsetopt getopts", open: true, instead: changesShell, asks: "command export PATH=x"},
}}

func printsNothing(c *call) { c.result.out = "" }

func printsToken(c *call) { c.result.out = token }

func printsDir(c *call) {
	if len(c.flags) == 0 {
		c.result.out = filepath.ToSlash(c.dir)
	}
}

func echo(c *call) {
	text := strings.Join(c.operands, " ")
	// Shells differ over options and backslashes.
	if !strings.HasPrefix(text, "-") && !strings.Contains(text, `\`) {
		c.result.out = strings.ReplaceAll(text, several, anything) + "\n"
	}
}

func printf(c *call, args []string) {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && (couldBeFlag(args[0]) || strings.HasPrefix(args[0], "-v")) {
		c.unclear("“printf” could set a variable here.")
	}
	if len(args) == 0 {
		return
	}
	for _, directive := range strings.Split(strings.ReplaceAll(args[0], "%%", ""), "%")[1:] {
		verb := strings.TrimLeft(directive, "-+ #'0123456789.*$lhjztL")
		// zsh evaluates what is to be printed as a number.
		calculates := c.shell == action.Zsh && !hasPrefix(verb, "s", "b", "q") &&
			slices.ContainsFunc(args[1:], func(arg string) bool { return Open(arg) || strings.ContainsAny(arg, "[=") })
		if strings.HasPrefix(verb, "n") || calculates {
			c.unclear("“printf” could set a variable here.")
			return
		}
	}
}

func changeDir(c *call) {
	c.result.out = ""
	target := c.variable("HOME", c.before)
	if len(c.operands) == 0 {
		c.use(roleList, target)
		c.part.objects = []string{"~"}
	} else {
		target = c.operands[0]
	}
	logical, physical, ok := c.locate(c.dir, c.spelled(target)+"/.")
	// "-" and "+1" go back, and zsh reads two operands as a substitution.
	if !ok || !Known(target) || len(c.operands) > 1 || hasPrefix(target, "-", "+") || c.puzzled || target == "" || len(c.operands) == 0 && c.name[0] != "cd" || c.onWindowsShell() && strings.ContainsAny(target, "*?[") {
		c.result.ok = c.before.in(anything)
		return
	}
	// The shell takes ".." off the name first, and only then asks the disk.
	_, lexical, _ := c.locate(c.dir, logical)
	if len(c.operands) == 1 && !c.has("-P") && lexical != physical && c.files.IsFolder(lexical) && len(c.part.Effects) == 1 {
		c.part.Effects, physical = nil, lexical
		c.use(roleList, logical)
	}
	switch c.result.ok = c.before.in(logical); {
	case c.has("-P"):
		c.result.ok = c.before.in(physical)
	case lexical != physical:
		c.result.ok = c.before.in(logical, physical)
	}
	// Not every shell has pushd.
	if c.name[0] != "pushd" && c.files.IsFolder(physical) && !c.changed && canEnter(physical) {
		c.result.failed = nil
	}
}

func canEnter(folder string) bool {
	_, err := os.Stat(folder + "/.")
	return err == nil
}

func leaveDir(c *call) { c.result.ok = c.before.in(anything) }

func exit(c *call) {
	if c.checkNumbers(); len(c.operands) < 2 && !c.puzzled {
		c.result = outcome{}
	}
}

func leaveLoop(c *call) {
	if c.checkNumbers(); c.exits != nil {
		*c.exits = merge(*c.exits, c.before)
	}
}

// checkNumbers is for operands that zsh evaluates as a calculation.
func (c *call) checkNumbers() {
	for _, word := range c.operands {
		c.number(word, c.before)
	}
}

// testCommand judges test and [. An unknown word must stand where it can only
// be an operand, since as the operator -v it could run code.
func testCommand(c *call, args []string) {
	c.result.out = ""
	const comparisons = "= == != < > " + numberTests + " " + fileComparisons
	if n := len(args); n > 0 && args[n-1] == "]" {
		args = args[:n-1]
	}
	if i := slices.IndexFunc(args, func(word string) bool { return strings.Contains(word, several) }); i >= 0 {
		c.unclearWord(args[i])
		return
	}
	for len(args) > 0 {
		used := 1
		switch {
		case len(args) >= 3 && has(comparisons, args[1]):
			if used = 3; has(fileComparisons, args[1]) {
				c.use(roleList, args[0])
				c.use(roleList, args[2])
			}
		case has("! ( ) -a -o", args[0]) && (args[0] != "-a" || len(args) != 2) || len(args) == 1:
		case has(fileTests, args[0]):
			used = 2
			c.use(roleList, args[1])
		case strings.HasPrefix(args[0], "-") || couldBeFlag(args[0]):
			used = 2
			c.testOne(args[0], args[1], c.before)
		}
		args = args[used:]
	}
}

func readLine(c *call) {
	value := anything
	if len(c.operands) == 1 && isListing(c.stdin) && !strings.Contains(c.stdin, "\n") {
		value = c.stdin
	}
	c.setAll(append(c.operands, "REPLY"), value)
}

func unset(c *call) { c.setAll(c.operands, anything) }

func (c *call) setAll(names []string, value string) {
	s := c.before
	for _, name := range names {
		if !syntax.ValidName(name) {
			c.unclearWord(name)
		}
		if c.checkVariable(name, value, false); name == "REPLY" {
			s = s.set(name, anything)
		} else {
			s = s.set(name, value)
		}
	}
	c.result = outcome{s, s, ""}
}

func setOptions(c *call, args []string) {
	if len(args) == 0 {
		c.says("Show all variables")
		c.add(c.part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
	for _, word := range args {
		letters := hasPrefix(word, "-", "+") && len(word) > 1 && strings.Trim(word[1:], "euxvo") == ""
		if !letters && !has("pipefail errexit nounset xtrace verbose", word) {
			changesShell(c, args)
			return
		}
	}
}

func changesShell(c *call, _ []string) {
	c.says("Change how the shell works")
	c.unclear(c.part.Text() + " changes how later steps are read, which Sayso does not follow.")
}

func redefines(c *call, args []string) {
	changesShell(c, args)
	if c.name[0] == "trap" && len(args) > 1 && Known(args[0]) && !strings.HasPrefix(args[0], "-") {
		c.within(func(s *state) outcome { return c.script(args[0], s, anything) })
		return
	}
	c.part.Unidentified = len(args) > 0
}

func source(c *call, args []string) {
	if len(args) == 1 {
		folder, file := path.Split(filepath.ToSlash(args[0]))
		if env, last := path.Split(strings.TrimSuffix(folder, "/")); file == "activate" && has("bin Scripts", last) && c.isVirtualEnv(env) {
			c.part.does, c.part.minor = "Use the project's Python environment", true
			c.use(roleCode, args[0])
			return
		}
	}
	c.runsScript(args)
	c.part.Unidentified = len(args) > 0 && (c.isStream(args[0]) || !Known(args[0]))
	c.result = unchanged(&state{dirs: []string{anything}})
}

func eval(c *call, args []string) {
	c.harms(RunsCode, "Run text as a command")
	if text := strings.Join(args, " "); Known(text) {
		inner := c.within(func(s *state) outcome { return c.script(text, s, c.stdin) })
		c.result = unchanged(cmp.Or(inner.either(), c.before))
	} else {
		c.cannotTell("Sayso cannot tell what “eval” would run.")
	}
}
