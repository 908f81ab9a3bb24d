package shell

import (
	"slices"
	"strings"

	"sayso/internal/action"
)

var wrapperPrograms = ecosystem{programs: []program{
	{names: "env", effect: looks, open: true, flags: "-i - --ignore-environment -u= --unset= -C=dir --chdir=dir -0", operands: roleCommand, then: env,
		safe: "env CI=1 npm test\nenv -u DEBUG ls", asks: "env\nenv | grep PATH\nenv CI=1\nenv LD_PRELOAD=x.so ls\nenv -S 'git push'\nenv -C .. ls"},
	{names: "timeout gtimeout", effect: looks, open: true, operands: "text command",
		flags: "-k= --kill-after= -s= --signal= --foreground --preserve-status -v --verbose",
		safe:  "timeout -k 5 60s go test ./...", asks: "timeout 5 rm x\ntimeout $x ls"},
	{names: "time", effect: looks, open: true, flags: "-p -l -v -h -f= --format= -o=write", operands: roleCommand, asks: `\time -o ../x ls`},
	{names: "nice", effect: looks, open: true, flags: "-n= -# --adjustment=", operands: roleCommand, safe: "nice -n 10 make test"},
	{names: "ionice", effect: looks, open: true, flags: "-c= -n= -t", operands: roleCommand, asks: "ionice -c 3 -p 1"},
	{names: "stdbuf", effect: looks, open: true, flags: "-i= -o= -e=", operands: roleCommand, safe: "stdbuf -oL pytest"},
	{names: "caffeinate", effect: looks, open: true, flags: "-d -i -m -s -u -t=", operands: roleCommand},
	{names: "xvfb-run", effect: looks, open: true, flags: "-a --auto-servernum", operands: roleCommand, safe: "xvfb-run -a npm test"},
	{names: "builtin noglob nocorrect nohup", effect: looks, open: true, operands: roleCommand, asks: "builtin cd .. && ls"},
	{names: "exec", effect: looks, open: true, operands: roleCommand, asks: "exec git push\nexec -a ls rm"},
	{names: "command", effect: looks, open: true, flags: "-p", operands: roleCommand,
		when: []variant{{flags: "-v -V", does: "Find a program", operands: roleText}},
		safe: "command -v rm\ncommand ls", asks: "command rm x"},
	{names: "setsid chronic unbuffer busybox rtk strace ltrace valgrind arch catchsegv torsocks proxychains winpty", open: true, operands: roleCommand,
		flags: "-f -q -o=write -e=", asks: "setsid npm test"},
	{names: "flock chroot taskset repeat", open: true, flags: "-n -x -s -w= -c= --command=", operands: "text command", then: locked},
	{names: "sudo doas pkexec run0 gsudo", does: "Run {a command} as the administrator", danger: Configures, open: true, operands: roleCommand,
		flags: "-u= --user= -g= -E --preserve-env=? -H -n -k -S -b -A -p=", asks: "sudo ls"},
	{names: "su runuser script parallel watch entr screen tmux at batch wsl nix-shell hyperfine", open: true, instead: runsAnything, asks: "watch ls"},
	{names: "xargs", effect: looks, open: true, operands: roleRest, then: xargs,
		flags: "-0 --null -r --no-run-if-empty -n= --max-args= -L= -P= --max-procs= -I= -i=? --replace=? -d= --delimiter= -t --verbose -x",
		safe:  "find src -name '*.js' | xargs wc -l\ngit ls-files | head | xargs -I{} cat {}\ngrep -rl TODO src | xargs grep -n x\ncat notes.txt | xargs",
		edit:  "grep -rl old src | xargs sed -i s/old/new/",
		asks: "cat notes.txt | xargs cat\necho .env | xargs cat\nfind . -name .env | xargs cat\nfind .. | xargs cat\nfind src | xargs env\n" +
			"find . -name '*.md' | xargs sed -i s/a/b/\nfind src | xargs -I{} sh -c 'cat {}'\nfind src | xargs -d c cat"},
	{names: "bash sh dash zsh ksh ash", effect: looks, open: true, operands: roleRest, then: subshell,
		flags: "-c -l --login -e -u -x -v -n -o= -s --noprofile --norc",
		safe:  "bash -lc 'git status'\nbash -n run.sh",
		asks:  "sh -c 'echo &>/dev/null rm x'\nbash <<'EOF'␤ls␤EOF\nbash run.sh\nsh -c \"$x\"\nbash -c 'cat $1' _ .env\nd=src; sh -c 'cat $d/x'\necho ls | sh -i\nbash -o allexport -c ls\nbash -n +n run.sh"},
}}

func env(c *call) {
	if !slices.ContainsFunc(c.rest, func(word string) bool { return !isAssignment(word) }) {
		c.says("Show all environment variables")
		c.add(c.part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
}

// runsAnything is for programs that take commands in ways that are not followed
// in full. The likeliest reading is walked, so that a denied command is denied.
func runsAnything(c *call, args []string) {
	c.part.Dangers |= RunsCode
	c.part.Unidentified = !c.inCheck
	c.mentionAll(args)
	if i := slices.IndexFunc(args, func(word string) bool { return has("-c -qc -lc --command", word) }); i >= 0 && i+1 < len(args) {
		args = args[i+1 : i+2]
	}
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || isNumber(args[0])) {
		args = args[1:]
	}
	if source := strings.Join(args, " "); Known(source) {
		c.within(func(s *state) outcome { return c.script(source, &state{dirs: s.dirs}, anything) })
	}
}

// locked judges flock, which also takes its command as text after -c.
func locked(c *call) {
	if c.has("-c --command") {
		runsAnything(c, c.values("-c --command"))
	}
}

// isListing reports whether every line of a value is a harmless word or a name
// that a search found.
func isListing(value string) bool {
	for line := range strings.SplitSeq(value, "\n") {
		if Open(line) || !strings.Contains(line, found) && line != token {
			return false
		}
	}
	return true
}

func xargs(c *call) {
	inputs := []string{several}
	switch delimiter := c.value("-d --delimiter"); {
	case delimiter != "" && delimiter != `\n` && delimiter != "\n":
	case isListing(c.stdin) && (c.has("-0 --null -d --delimiter -I") || !strings.ContainsAny(c.stdin, ` "'\`)):
		inputs = strings.Split(c.stdin, "\n")
	}
	c.stdin = anything
	words := slices.Clip(c.rest)
	if len(words) == 0 {
		words = []string{"echo"}
	}
	marker := c.value("-I -i --replace")
	if marker == "" && c.has("-i --replace") {
		marker = "{}"
	}
	if !Known(marker) {
		c.unclearWord(marker)
	}
	// GNU's xargs drops -I when -n or -L follows it.
	if marker == "" || c.has("-n --max-args -L") {
		// Twice, since there can be many, and a second operand can have another role.
		c.wrap(slices.Concat(words, inputs, inputs))
	}
	if marker != "" {
		for _, input := range inputs {
			c.wrap(substitute(words, marker, strings.ReplaceAll(input, several, anything)))
		}
	}
	if c.result.ok, c.result.failed, c.part.stem = c.before, c.before, 0; !isListing(c.result.out) {
		c.result.out = anything
	}
}

func substitute(words []string, marker, value string) []string {
	out := make([]string, len(words))
	for i, word := range words {
		if out[i] = anything; strings.Count(word, marker)*len(value) <= maxValue {
			out[i] = strings.ReplaceAll(word, marker, value)
		}
	}
	return out
}

// subshell judges sh and its kin: a script on the command line or the input is
// walked, and one in a file is not.
func subshell(c *call) {
	if options := c.values("-o"); slices.ContainsFunc(options, func(o string) bool { return !has("pipefail errexit nounset xtrace", o) }) ||
		len(c.rest) > 0 && (strings.HasPrefix(c.rest[0], "+") || c.rest[0] == "-") {
		c.puzzled = true
	}
	if c.puzzled {
		c.cannotTell("Sayso cannot tell what " + c.title() + " would run with these options.")
	}
	source, stdin := c.stdin, anything
	switch {
	case c.has("-c") && len(c.rest) > 0:
		source, stdin = c.rest[0], c.stdin
		c.mentionAll(c.rest[1:])
	case c.has("-n") && len(c.rest) > 0:
		c.says("Check the syntax of {}", c.rest[0])
		c.use(roleRead, c.rest[0])
		return
	case len(c.rest) > 0 && !c.has("-s"):
		c.runsScript(c.rest)
		c.part.Unidentified = c.part.Unidentified || c.isStream(c.rest[0]) || !Known(c.rest[0])
		return
	default:
		// Text piped to a shell always asks, though what can be read of it is walked.
		c.harms(RunsCode, "Run its input as a script")
	}
	if !Known(source) {
		c.harms(RunsCode, "Run a script that is only known when it runs")
		c.part.Unidentified = !c.inCheck
		if c.has("-c") {
			c.unclear("Sayso cannot tell what " + c.title() + " would run.")
		}
		return
	}
	c.part.minor = c.part.Dangers == 0
	inner := c.within(func(s *state) outcome {
		if c.shell = action.Shell(ProgramName(c.name[0])); c.shell != action.Bash && c.shell != action.Zsh {
			c.shell = posix
		}
		c.exits = nil
		return c.script(source, &state{dirs: s.dirs}, stdin)
	})
	c.result.out = orNothing(inner.out)
}

// runsScript judges an interpreter's script and the arguments after it.
func (c *call) runsScript(words []string) {
	if len(words) == 0 || words[0] == "-" || c.isStream(words[0]) {
		c.harms(RunsCode, "Run code given to {}", c.name[0])
		return
	}
	c.harms(RunsOwnCode, "Run the script {}", words[0])
	c.use(roleCode, words[0])
	c.mentionAll(words[1:])
	c.offerThrough(words)
}

// offered is the words that prefixes are cut from.
func (c *call) offered() []string {
	if c.part.Bare != nil {
		return c.part.Bare
	}
	return c.part.Words
}

// offerThrough lets a prefix be offered that ends with the first of the last words.
func (c *call) offerThrough(last []string) { c.part.stem = max(len(c.offered())-len(last)+1, 0) }
