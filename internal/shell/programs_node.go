package shell

import (
	"maps"
	"slices"
	"strings"

	"sayso/internal/paths"
)

const (
	installFlags = `--frozen-lockfile --no-frozen-lockfile --immutable --prefer-offline --offline --ignore-scripts --no-audit --no-fund --no-progress --legacy-peer-deps
		--production --prod --omit= --include= --check-files --non-interactive --pure-lockfile --dry-run`
	installsPackages = "Install the project's dependencies"
)

var installsGlobally = []variant{{flags: "-g --global --location=", does: "Install {} for the whole computer", danger: Configures}}

// nodeCommands are the subcommands that npm, pnpm, yarn and bun have in common.
var nodeCommands = []program{
	{names: "install i ci", does: installsPackages, effect: checks, flags: installFlags, operands: roleText, when: installsGlobally, then: installsDeclared},
	{names: "add update up upgrade dlx create init link dedupe rebuild", does: "Download and install {packages}", danger: RunsCode, operands: roleText, when: installsGlobally, open: true,
		flags: "-D --save-dev --dev -E"},
	{names: "remove rm uninstall un unlink prune", does: "Remove {packages}", danger: Deletes, operands: roleText, when: installsGlobally},
	{names: "publish unpublish deprecate dist-tag owner access deploy", does: "Publish or change a package for everyone", danger: Publishes},
	{names: "login logout adduser set cache store global setup self-update", does: "Change the package manager's settings", danger: Configures},
	{names: "token", does: "Use the registry's tokens", instead: revealsSecret},
	{names: "ls list ll why explain outdated root prefix bin licenses fund", does: "Show the installed packages", effect: surveys, operands: roleText,
		flags: "--depth= --json --long --parseable -a --all -g --global --prod --dev --omit= --pattern="},
	{names: "view info show v search", does: "Look up {} in the registry", effect: looks, flags: "--json", operands: roleText, then: registryNames},
	{names: "audit", does: "Check the dependencies for known faults", effect: surveys, flags: "--json --audit-level= --omit= --prod --production"},
	{names: "whoami ping", does: "Check the registry", effect: looks},
	{names: "config pkg", subs: []program{
		{names: "get", does: "Show the setting {}", effect: looks, operands: roleText, then: npmSetting},
		{names: "*", does: "Change the package manager's settings", danger: Configures}}},
	{names: "version", does: "Change the package's version, and commit that"},
}

var nodePrograms = ecosystem{programs: []program{
	{names: "npm", version: "-v", inherits: true, also: nodeCommands,
		flags: "-s --silent -q --quiet --loglevel= --no-color --prefix=dir -w= --workspace= -ws --workspaces --if-present",
		subs: []program{
			{names: "run run-script", does: "List the project's scripts", effect: looks, operands: roleText, then: npmRun},
			{names: "test t tst", effect: looks, operands: roleText, then: npmTest},
			{names: "start stop restart", does: "Start or stop the project", effect: looks, operands: roleText, then: npmStart},
			{names: "exec x", effect: looks, open: true, flags: "--no --no-install -y --yes", operands: roleText, then: npmExec},
			{names: "pack", does: "Pack the project", when: []variant{{flags: "--dry-run", effect: checks, calms: true}}, flags: "--json", then: npmPack}},
		safe: "npm ci\nnpm t -- --coverage src\nnpm run sources -- -l\nnpm run typecheck\nnpm ls -g --depth=0\nnpm view react version\nnpm run\nnpm exec -- tsc\ncd src && npm test",
		edit: "npm run lint -- --fix\nnpm run format\nnpm run lint:fix",
		asks: "npm test --script-shell=./x\nnpm test -- --config ../x.js\nnpm run sources -- ..\nnpm run deploy\nnpm start\nnpm audit fix\nnpm install --registry=http://x\n" +
			"npm --prefix ../project-old test\nnpm view git+ssh://x/y\nnpm config get\nnpm exec tsc --package=x\ncp notes.txt package.json && npm test\nnpm run $x"},
	{names: "pnpm", version: "-v", inherits: true, also: nodeCommands,
		flags: "-s --silent --reporter= -C=dir --dir=dir -F= --filter= -r --recursive -w --workspace-root --if-present --parallel --stream --no-bail",
		subs: []program{
			{names: "run", does: "List the project's scripts", effect: looks, operands: roleRest, then: runsRest},
			{names: "exec", effect: checks, open: true, operands: roleCommand},
			{names: "*", effect: looks, operands: roleRest, then: scriptOrTool}},
		safe: "pnpm test\npnpm --filter web test -- --run\npnpm -r build\npnpm exec tsc --noEmit\npnpm vitest run", asks: "pnpm clean\npnpm dlx x\npnpm exec rm x\npnpm run '/.*/'\npnpm -r clean\npnpm env use 20"},
	{names: "yarn", does: installsPackages, version: "-v", effect: checks, inherits: true, also: nodeCommands, flags: "-s --silent --cwd=dir --frozen-lockfile --immutable", then: installsDeclared,
		subs: []program{
			{names: "run", does: "List the project's scripts", effect: looks, operands: roleRest, then: scriptOrTool},
			{names: "workspace", effect: looks, operands: "text rest", then: yarnWorkspace},
			{names: "exec node workspaces npm", danger: RunsCode, open: true, then: untoldIfRuns},
			{names: "*", effect: looks, operands: roleRest, then: scriptOrTool}},
		safe: "yarn\nyarn lint\nyarn workspace web test\nyarn tsc", asks: "yarn deploy\nyarn add x\nyarn workspace web add x\nyarn test:release"},
	{names: "bun", version: "-v --revision", open: true, inherits: true, also: nodeCommands, flags: "--silent --cwd=dir -F= --filter= --bun",
		when: []variant{{flags: "-e=any --eval=any -p=any --print=any", does: "Run code given to bun", danger: RunsCode}},
		subs: []program{
			{names: "test", does: "Run the tests", effect: checks, operands: roleCode, when: updatesSnapshots,
				flags: "-t= --test-name-pattern= --timeout= --bail=? --coverage --only --todo --rerun-each= --dots --only-failures"},
			{names: "build", does: "Build {}", effect: checks, operands: roleCode, flags: "--outdir=write --outfile=write --target= --minify --compile --sourcemap=? --format= --external="},
			{names: "x", effect: looks, open: true, operands: roleRest, then: npx},
			{names: "pm", subs: []program{{names: "ls bin", does: "Show the installed packages", effect: surveys, flags: "--all"}}},
			{names: "exec repl", danger: RunsCode, open: true, then: untoldIfRuns},
			{names: "run", does: "List the project's scripts", effect: looks, operands: roleRest, then: bunRun},
			{names: "*", effect: looks, operands: roleRest, then: bunRun}},
		safe: "bun test src\nbun run lint\nbun install", asks: "bun src/app.js\nbun run build.ts\nbun -e 1\nbun run clean"},
	{names: "npx bunx", effect: looks, open: true, version: "-v", flags: "--no --no-install -y --yes -q --quiet --bun", operands: roleRest, then: npx,
		when: []variant{{flags: "-p= --package= -c= --call=", danger: RunsCode}},
		safe: "npx -y eslint .", asks: "npx jest\nnpx eslint@latest .\nnpx -p x tsc\nnpx ls"},
	{names: "pnpx corepack", does: "Download and run a package", danger: RunsCode, open: true},
	{names: "node nodejs", version: "-v", effect: looks, open: true, operands: roleRest, then: node,
		flags: `--test --test-reporter= --test-name-pattern= --test-only --test-concurrency= --experimental-test-coverage -c --check --no-warnings --enable-source-maps
			--experimental-vm-modules --experimental-strip-types --max-old-space-size=? --input-type=`,
		when: []variant{{flags: "-e=any --eval=any -p=any --print=any", does: "Run code given to node", danger: RunsCode}, {flags: "-r=code --require=code --import=code --loader=code", danger: RunsOwnCode}},
		safe: "node --test tests\nnode --check src/app.js", asks: "node -e 1\nnode\nnode src/app.js --test\nnode --test --import ./x.js\nnode --test ../x.js"},
	{names: "deno", version: "-V", open: true, subs: []program{
		{names: "test check bench info", does: "Check the project", effect: checks, flags: "--filter= -q --quiet --parallel --no-check", operands: roleCode},
		{names: "lint", does: "Check {the code}", effect: checks, operands: roleCode, when: fixesWith},
		{names: "fmt", does: "Format {the code}", effect: fixes, operands: roleCode, when: onlyChecks},
		{names: "task", effect: checks, operands: roleRest, then: namedTask},
		{names: "publish", does: "Publish the package", danger: Publishes},
		{names: "*", does: "Run code with deno", danger: RunsCode, open: true}}, safe: "deno test\ndeno fmt --check", asks: "deno run x.ts\ndeno test https://example.com/x.ts"},
}}

func npmRun(c *call) {
	if c.part.objects = nil; len(c.operands) > 0 {
		c.part.stem = slices.Index(c.offered(), c.operands[0]) + 1
		c.runScript(c.packages(), c.operands[0], c.operands[1:])
	}
}

func npmTest(c *call) {
	c.part.objects = nil
	c.runScript(c.packages(), "test", c.operands)
}

func npmStart(c *call) {
	c.part.objects = nil
	c.runScript(c.packages(), c.name[1], c.operands)
}

func npmPack(c *call) {
	for name := range strings.FieldsSeq("prepack prepare postpack") {
		c.scriptBody(c.nearestPackage(), name, "", checkTask)
	}
}

func npmExec(c *call) {
	c.rest = c.operands
	npx(c)
}

// npmSetting lets only settings be shown that are known to hold no token.
func npmSetting(c *call) {
	isPublic := len(c.operands) == 1 && has("registry prefix cache store-dir node-linker", c.operands[0])
	if c.name[1] == "config" && !isPublic {
		revealsSecret(c, nil)
	}
}

// registryNames refuses what would be fetched from elsewhere than the registry.
func registryNames(c *call) {
	for _, name := range c.operands[:min(len(c.operands), 1)] {
		if !Known(name) || strings.Contains(name, ":") || strings.Contains(name, "/") && !strings.HasPrefix(name, "@") {
			c.unknown(quoted(name) + " is not a package in the registry.")
		}
	}
}

func runsRest(c *call) {
	if len(c.rest) > 0 {
		c.offerThrough(c.rest)
		c.runScript(c.packages(), c.rest[0], c.rest[1:])
	}
}

func scriptOrTool(c *call) { c.scriptOrToolIn(c.packages()) }

// scriptOrToolIn judges a word that names a script or, failing that, a tool.
func (c *call) scriptOrToolIn(dirs []string) {
	if len(c.rest) == 0 {
		return
	}
	if _, family := c.programs(c.rest[0]); family != nil && family.home == nodeModules && !c.hasScript(dirs, c.rest[0]) {
		c.wrap(c.rest)
		return
	}
	c.offerThrough(c.rest)
	c.runScript(dirs, c.rest[0], c.rest[1:])
}

func yarnWorkspace(c *call) {
	if c.part.objects = nil; len(c.rest) > 1 && c.rest[0] == "run" {
		c.rest = c.rest[1:]
	} else if i := slices.IndexFunc(nodeCommands, func(p program) bool { return len(c.rest) > 0 && has(p.names, c.rest[0]) }); i >= 0 {
		c.follow(&nodeCommands[i], c.rest[1:])
		return
	}
	c.scriptOrToolIn(c.members(c.operands))
}

func bunRun(c *call) {
	dirs := c.packages()
	if len(c.rest) > 0 && !c.hasScript(dirs, c.rest[0]) && (strings.ContainsAny(c.rest[0], "./") || c.rest[0] == "-") {
		c.runsScript(c.rest)
		return
	}
	c.scriptOrToolIn(dirs)
}

// npx runs the project's own copy of a tool, or else downloads one.
func npx(c *call) {
	if c.part.objects = nil; len(c.rest) == 0 {
		c.harms(RunsCode, "Run code given to {}", c.name[0])
		c.part.Untold = !c.inCheck
		return
	}
	name := c.rest[0]
	_, family := c.programs(name)
	isTool := family != nil && family.home == nodeModules
	if installed := c.installed(name); !installed && (!isTool || !c.inCheck) {
		c.harms(RunsCode, "Download and run the package {}", name)
	} else if !isTool {
		c.unknown("Sayso does not know the tool " + quoted(name) + ".")
	}
	if at := strings.LastIndex(name, "@"); at > 0 {
		c.wrap(slices.Concat([]string{name[:at]}, c.rest[1:]))
	} else {
		c.wrap(c.rest)
	}
	if Known(name) && !c.puzzled {
		c.offerThrough(c.rest)
	}
}

func node(c *call) {
	checkReporters(c)
	switch {
	case c.has("-e --eval -p --print"):
		c.mentionAll(c.rest)
	case c.has("--test") || c.has("-c --check") && len(c.rest) > 0:
		c.says("Check or test {the project}", c.rest...)
		c.here(checks)
		c.aside(&onlyCode, c.rest)
	default:
		c.runsScript(c.rest)
	}
}

// runsScripts judges npm-run-all, whose operands are patterns for scripts.
func runsScripts(c *call) {
	dir := c.nearestPackage()
	p := c.packageIn(dir)
	c.part.objects = nil
	for _, word := range c.operands {
		glob, args, _ := strings.Cut(word, " ")
		names := []string{glob}
		if strings.Contains(glob, "*") && p != nil && c.spend(len(p.scripts)) {
			matches := paths.Matcher(glob)
			names = slices.DeleteFunc(slices.Sorted(maps.Keys(p.scripts)), func(name string) bool { return !matches(name) })
		}
		for _, name := range names {
			c.runScript([]string{dir}, name, strings.Fields(args))
		}
	}
}

// concurrently runs each operand as a command, or as "npm:script".
func concurrently(c *call) {
	commands := c.operands
	c.operands = nil
	for _, command := range commands {
		if manager, script, ok := strings.Cut(command, ":"); ok && has("npm pnpm yarn bun", manager) {
			c.operands = append(c.operands, script)
		} else if Known(command) {
			c.within(func(s *state) outcome { return c.script(command, &state{dirs: s.dirs}, anything) })
		} else {
			c.cannotTell("Sayso cannot tell what " + c.title() + " would run.")
		}
	}
	runsScripts(c)
}

// monorepoTasks judges a runner that starts a script in each package.
func monorepoTasks(c *call) {
	names, args := c.operands, []string(nil)
	if c.dashes >= 0 {
		names, args = names[:c.dashes], names[c.dashes:]
	}
	c.part.objects = nil
	for _, name := range append(c.values("-t --target --targets"), names...) {
		for name := range strings.SplitSeq(name, ",") {
			c.runScript(c.members(nil), name, args)
		}
	}
}
