package shell

import (
	"slices"
	"strings"
)

var taskPrograms = ecosystem{programs: []program{
	{names: "make gmake mingw32-make", effect: checks, operands: roleText, version: "-v", then: runMake,
		flags: "-j=? --jobs=? -k --keep-going -s --silent -B --always-make -n --dry-run -w --no-print-directory -C=dir --directory=dir -f=code --file=code -#",
		when:  []variant{{flags: "-E= --eval=", danger: RunsCode}},
		safe:  "make\nmake -j4 test\nmake -j 4 test\nmake -C src lint V=1", edit: "make fmt",
		asks: "make test deploy\nmake test SHELL=./x\nmake test V='1; id'\nmake -f - test\nmake -C .. test\nmake install\necho x >> Makefile; make test\necho x > GNUmakefile; make test"},
	{names: "just", effect: checks, flags: "-l --list --summary -q --quiet -v", operands: roleRest, then: runJust, does: "List the project's tasks",
		when: []variant{{flags: "-c --command --shell= --set=text,text", danger: RunsCode}}, safe: "just test\njust --list", asks: "just deploy\njust test deploy\njust"},
	{names: "task rake invoke inv poe mage", does: "List the project's tasks", effect: checks, flags: "-l --list --list-all -T --tasks -v -s", operands: roleText, then: namedTasks,
		safe: "task test lint\nrake -T", asks: "rake db:drop\ntask"},
	{names: "mise rtx", version: "-v", subs: []program{
		{names: "ls list current which where doctor version outdated", does: "Show the project's tools", effect: surveys, flags: "--json --current", operands: roleText},
		{names: "tasks", does: "List the project's tasks", effect: surveys, subs: []program{{names: "ls info deps", effect: surveys, operands: roleText}}},
		{names: "run r", effect: checks, flags: "-q --quiet -f --force", operands: roleRest, then: namedTask},
		{names: "exec x", effect: checks, open: true, operands: roleCommand},
		{names: "use install i uninstall upgrade trust set settings self-update", does: "Change the tools that are installed", danger: Configures},
		{names: "env", does: "Show the environment", instead: revealsSecret}},
		safe: "mise run test:unit\nmise exec -- go test ./...", edit: "mise run fmt", asks: "mise run release\nmise run test ::: deploy\nmise run build:deploy\nmise exec node@20 -- node x.js"},
	{names: "pre-commit prek lefthook", subs: []program{
		{names: "run", does: "Run the project's commit checks, which may tidy files", effect: fixes, operands: roleCode,
			flags: "-a --all-files --files -v --verbose --show-diff-on-failure --from-ref= --to-ref= --color= --last-commit"},
		{names: "install uninstall autoupdate", does: "Change git's hooks", danger: Configures},
		{names: "try-repo", danger: RunsCode}}, edit: "pre-commit run --all-files", asks: "pre-commit install\npre-commit run -c ../x.yaml"},
	{names: "bazel bazelisk", subs: []program{
		{names: "build test coverage", does: "Build or test {}", effect: checks, operands: roleText, flags: "-c= --config= -k --keep_going --test_output= --test_filter= --verbose_failures"},
		{names: "query info version", does: "Look at the build", effect: checks, operands: roleText, flags: "--output="},
		{names: "run", does: "Run {}", danger: RunsOwnCode, operands: roleText}, {names: "clean", does: "Delete the build's output", danger: Deletes}},
		safe: "bazel test //..."},
}}

// namedTasks judges each operand as a task, by its name.
func namedTasks(c *call) {
	if c.has("-l --list --list-all -T --tasks") {
		return
	}
	c.part.objects = nil
	if len(c.operands) == 0 {
		c.unknown("Sayso cannot tell which task " + c.title() + " runs by itself.")
		return
	}
	c.part.stem = slices.Index(c.offered(), c.operands[0]) + 1
	for _, name := range c.operands {
		c.taskByName(name)
	}
}

// namedTask judges a task by its name, and the arguments that are passed on to it.
func namedTask(c *call) {
	if len(c.rest) == 0 {
		c.unknown("Sayso cannot tell which task " + c.title() + " runs by itself.")
		return
	}
	c.offerThrough(c.rest)
	c.taskByName(c.rest[0])
	// ::: starts another task, and the rest may be pasted into a command.
	if i := slices.IndexFunc(c.rest[1:], func(word string) bool { return word == ":::" || strings.ContainsAny(word, "$`;") }); i >= 0 {
		c.unknown("Sayso cannot tell what the task does with " + quoted(c.rest[1+i]) + ".")
	}
	c.passOn(c.rest[1:])
}
