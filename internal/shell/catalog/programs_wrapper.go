package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

var wrapperPrograms = ecosystem{programs: []program{
	{
		names: "env", effect: looks, launcher: true, operands: roleCommand, then: env,
		flags: "-i - --ignore-environment -u= --unset= -C=dir --chdir=dir -0",
		safe: `
			env CI=1 npm test
			env -u DEBUG ls`,
		asks: `
			env
			env | grep PATH
			env CI=1
			env LD_PRELOAD=x.so ls
			env -S 'git push'
			env -C .. ls`,
	},
	{
		names: "timeout gtimeout", effect: looks, launcher: true, operands: "text command",
		flags: "-k= --kill-after= -s= --signal= --foreground --preserve-status -v --verbose",
		safe:  "timeout -k 5 60s go test ./...",
		asks: `
			timeout 5 rm x
			timeout $x ls`,
	},
	{
		names: "time", effect: looks, launcher: true, operands: roleCommand,
		flags: "-p -l -v -h -f= --format= -o=write",
		asks:  `\time -o ../x ls`,
	},
	{
		names: "nice", effect: looks, launcher: true, operands: roleCommand,
		flags: "-n= -# --adjustment=",
		safe:  "nice -n 10 make test",
	},
	{
		names: "ionice", effect: looks, launcher: true, operands: roleCommand,
		flags: "-c= -n= -t",
		asks:  "ionice -c 3 -p 1",
	},
	{
		names: "stdbuf", effect: looks, launcher: true, operands: roleCommand,
		flags: "-i= -o= -e=",
		safe:  "stdbuf -oL pytest",
	},
	{
		names: "caffeinate", effect: looks, launcher: true, operands: roleCommand,
		flags: "-d -i -m -s -u -t=",
	},
	{
		names: "xvfb-run", effect: looks, launcher: true, operands: roleCommand,
		flags: "-a --auto-servernum",
		safe:  "xvfb-run -a npm test",
	},
	{
		names: "builtin noglob nocorrect nohup", effect: looks, launcher: true,
		operands: roleCommand,
		asks:     "builtin cd .. && ls",
	},
	{
		names: "exec", effect: looks, launcher: true, operands: roleCommand,
		asks: `
			exec git push
			exec -a ls rm`,
	},
	{
		names: "command", effect: looks, launcher: true, operands: roleCommand,
		flags: "-p",
		when:  []variant{{flags: "-v -V", does: "Find a program", operands: roleText}},
		safe: `
			command -v rm
			command ls`,
		asks: "command rm x",
	},
	{
		names: `setsid chronic unbuffer busybox rtk strace ltrace valgrind arch catchsegv
			torsocks proxychains winpty`,
		launcher: true, operands: roleCommand,
		flags: "-f -q -o=write -e=",
		asks:  "setsid npm test",
	},
	{
		names: "flock chroot taskset repeat", launcher: true, operands: "text command",
		then:  locked,
		flags: "-n -x -s -w= -c= --command=",
	},
	{
		names: "sudo doas pkexec run0 gsudo", does: "Run {a command} as the administrator",
		danger: action.Configures, launcher: true, operands: roleCommand,
		flags: "-u= --user= -g= -E --preserve-env=? -H -n -k -S -b -A -p=",
		asks:  "sudo ls",
	},
	{
		names: `su runuser script parallel watch entr screen tmux at batch wsl nix-shell
			hyperfine`,
		launcher: true, instead: runsAnything,
		asks: "watch ls",
	},
	{
		names: "xargs", effect: looks, launcher: true, operands: roleRest, then: xargs,
		flags: `-0 --null -r --no-run-if-empty -n= --max-args= -L= -P= --max-procs= -I= -i=?
			--replace=? -d= --delimiter= -t --verbose -x`,
		safe: `
			find src -name '*.js' | xargs wc -l
			git ls-files | head | xargs -I{} cat {}
			grep -rl TODO src | xargs grep -n x
			cat notes.txt | xargs`,
		edit: "grep -rl old src | xargs sed -i s/old/new/",
		asks: `
			cat notes.txt | xargs cat
			echo .env | xargs cat
			find . -name .env | xargs cat
			find .. | xargs cat
			find src | xargs env
			find . -name '*.md' | xargs sed -i s/a/b/
			find src | xargs -I{} sh -c 'cat {}'
			find src | xargs -d c cat`,
	},
	{
		names: "bash sh dash zsh ksh ash", effect: looks, launcher: true, operands: roleRest,
		then:  subshell,
		flags: "-c -l --login -e -u -x -v -n -o= -s --noprofile --norc",
		safe: `
			bash -lc 'git status'
			bash -n run.sh`,
		asks: `
			sh -c 'echo &>/dev/null rm x'
			bash <<'EOF'␤ls␤EOF
			bash run.sh
			sh -c "$x"
			bash -c 'cat $1' _ .env
			d=src; sh -c 'cat $d/x'
			echo ls | sh -i
			bash -o allexport -c ls
			bash -n +n run.sh`,
	},
}}

func env(c *call) {
	if !slices.ContainsFunc(c.rest, func(word string) bool { return !argv.IsAssignment(word) }) {
		c.says("Show all environment variables")
		c.reveals(ShowsEnvironment)
	}
}

// runsAnything is for programs that take commands in ways that are not followed
// in full. The likeliest reading is walked, so that a denied command is denied.
func runsAnything(c *call, args []string) {
	c.step.Dangers |= action.RunsCode
	c.step.Unidentified = !c.inCheck
	c.mentionAll(args)
	if i := slices.IndexFunc(args, func(word string) bool {
		return argv.Among("-c -qc -lc --command", word)
	}); i >= 0 && i+1 < len(args) {
		args = args[i+1 : i+2]
	}
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || argv.IsNumber(args[0])) {
		args = args[1:]
	}
	if source := strings.Join(args, " "); argv.Known(source) {
		c.runText(source)
	}
}

// locked judges flock, which also takes its command as text after -c.
func locked(c *call) {
	if c.has("-c --command") {
		runsAnything(c, c.values("-c --command"))
	}
}

func xargs(c *call) {
	inputs := []string{argv.AnyWords}
	switch delimiter := c.value("-d --delimiter"); {
	case delimiter != "" && delimiter != `\n` && delimiter != "\n":
	case argv.IsListing(c.stdin) &&
		(c.has("-0 --null -d --delimiter -I") || !strings.ContainsAny(c.stdin, ` "'\`)):
		inputs = strings.Split(c.stdin, "\n")
	}
	c.stdin = argv.AnyText
	words := slices.Clip(c.rest)
	if len(words) == 0 {
		words = []string{"echo"}
	}
	marker := c.value("-I -i --replace")
	if marker == "" && c.has("-i --replace") {
		marker = "{}"
	}
	if !argv.Known(marker) {
		c.unclearWord(marker)
	}
	// GNU's xargs drops -I when -n or -L follows it.
	if marker == "" || c.has("-n --max-args -L") {
		// Twice, since there can be many, and a second operand can have another role.
		c.wrap(slices.Concat(words, inputs, inputs))
	}
	if marker != "" {
		for _, input := range inputs {
			c.wrap(substitute(words, marker, strings.ReplaceAll(input, argv.AnyWords, argv.AnyText)))
		}
	}
	c.shell.RestoreState()
	c.step.PrefixLength = 0
	if !argv.IsListing(c.output) {
		c.output = argv.AnyText
	}
}

func substitute(words []string, marker, value string) []string {
	out := make([]string, len(words))
	for i, word := range words {
		out[i] = argv.AnyText
		if strings.Count(word, marker)*len(value) <= argv.MaxValue {
			out[i] = strings.ReplaceAll(word, marker, value)
		}
	}
	return out
}

// subshell judges sh and its kin: a script on the command line or the input is
// walked, and one in a file is not.
func subshell(c *call) {
	if options := c.values("-o"); slices.ContainsFunc(options, func(o string) bool {
		return !argv.Among("pipefail errexit nounset xtrace", o)
	}) ||
		len(c.rest) > 0 && (strings.HasPrefix(c.rest[0], "+") || c.rest[0] == "-") {
		c.hasUnknownArg = true
	}
	if c.hasUnknownArg {
		c.unidentified("Sayso cannot tell what %s would run with these options.", c.title())
	}
	source, stdin := c.stdin, argv.AnyText
	switch {
	case c.has("-c") && len(c.rest) > 0:
		source = c.rest[0]
		stdin = c.stdin
		c.mentionAll(c.rest[1:])
	case c.has("-n") && len(c.rest) > 0:
		c.says("Check the syntax of {}", c.rest[0])
		c.use(roleRead, c.rest[0])
		return
	case len(c.rest) > 0 && !c.has("-s"):
		c.runsScript(c.rest)
		c.step.Unidentified = c.step.Unidentified || c.shell.IsStream(c.rest[0]) ||
			!argv.Known(c.rest[0])
		return
	default:
		// Text piped to a shell always asks, though what can be read of it is walked.
		c.harms(action.RunsCode, "Run its input as a script")
	}
	if !argv.Known(source) {
		c.harms(action.RunsCode, "Run a script that is only known when it runs")
		c.step.Unidentified = !c.inCheck
		if c.has("-c") {
			c.unclear("Sayso cannot tell what %s would run.", c.title())
		}
		return
	}
	c.step.IsMinor = c.step.Dangers == 0
	language := action.Shell(argv.ProgramName(c.name[0]))
	if language != action.Bash && language != action.Zsh {
		language = POSIX
	}
	output := c.shell.RunScript(Script{Source: source, Language: language, Dir: c.dir, Stdin: stdin})
	c.output = argv.OrNothing(output)
}

// runsScript judges an interpreter's script and the arguments after it.
func (c *call) runsScript(words []string) {
	if len(words) == 0 || words[0] == "-" || c.shell.IsStream(words[0]) {
		c.harms(action.RunsCode, "Run code given to {}", c.name[0])
		return
	}
	c.harms(action.RunsOwnCode, "Run the script {}", words[0])
	c.use(roleCode, words[0])
	c.mentionAll(words[1:])
	c.offerPrefixThrough(words)
}

// prefixSource is the words that prefixes are cut from.
func (c *call) prefixSource() []string {
	if c.step.Bare != nil {
		return c.step.Bare
	}
	return c.step.Words
}

// offerPrefixThrough lets a prefix be offered that ends with the first of the last words.
func (c *call) offerPrefixThrough(last []string) {
	c.step.PrefixLength = max(len(c.prefixSource())-len(last)+1, 0)
}
