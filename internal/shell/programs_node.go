package shell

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
		flags: "-s --silent -q --quiet --loglevel= --verbose --no-color --prefix=dir -w= --workspace= -ws --workspaces --if-present",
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
	{names: "pnpm", leading: shadowingScript, version: "-v", inherits: true, also: nodeCommands,
		flags: "-s --silent --reporter= -C=dir --dir=dir -F= --filter= -r --recursive -w --workspace-root --if-present --parallel --stream --no-bail",
		subs: []program{
			{names: "run", does: "List the project's scripts", effect: looks, operands: roleRest, then: runsRest},
			{names: "exec", effect: checks, open: true, operands: roleCommand},
			{names: "*", effect: looks, operands: roleRest, then: scriptOrTool}},
		safe: "pnpm test\npnpm --filter web test -- --run\npnpm -r build\npnpm exec tsc --noEmit\npnpm vitest run", asks: "pnpm clean\npnpm dlx x\npnpm exec rm x\npnpm run '/.*/'\npnpm -r clean\npnpm env use 20"},
	{names: "yarn", leading: shadowingScript, does: installsPackages, version: "-v", effect: checks, inherits: true, also: nodeCommands, flags: "-s --silent --cwd=dir --frozen-lockfile --immutable", then: installsDeclared,
		subs: []program{
			{names: "run", does: "List the project's scripts", effect: looks, operands: roleRest, then: scriptOrTool},
			{names: "workspace", effect: looks, operands: "text rest", then: yarnWorkspace},
			{names: "exec node workspaces npm", danger: RunsCode, open: true, then: untoldIfRuns},
			{names: "*", effect: looks, operands: roleRest, then: scriptOrTool}},
		safe: "yarn\nyarn lint\nyarn workspace web test\nyarn tsc", asks: "yarn deploy\nyarn add x\nyarn workspace web add x\nyarn test:release"},
	{names: "bun", leading: shadowingScript, version: "-v --revision", open: true, inherits: true, also: nodeCommands, flags: "--silent --cwd=dir -F= --filter= --bun",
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
