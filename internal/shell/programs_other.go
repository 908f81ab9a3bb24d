package shell

var inlineCode = []variant{{flags: "-e=any -E=any --eval=any -p=any", does: "Run code given on the command line", danger: RunsCode}}

var otherLanguages = ecosystem{programs: []program{
	{names: "perl lua luajit Rscript julia osascript tclsh elixir runghc fish csh tcsh nu expect", version: "-v", effect: looks, open: true, operands: roleRest,
		when: inlineCode, then: interpreter, safe: "perl -v", asks: "perl -pi -e s/a/b/ x\nlua x.lua"},
	{names: "pwsh powershell", open: true, instead: powershell, safe: "pwsh -NoProfile -Command 'Get-ChildItem src'", asks: "pwsh -File x.ps1\npwsh -EncodedCommand AAAA\npowershell -c 'Remove-Item x'"},
	{names: "cmd", open: true, instead: commandPrompt, safe: "cmd /c dir", asks: "cmd /c del x\ncmd"},
	{names: "sqlite3 psql mysql mariadb mongosh redis-cli duckdb", does: "Run commands on a database", danger: RunsCode, open: true},
	{names: "vi vim nvim nano emacs ed ex gdb lldb", does: "Open an editor or a debugger, which can run commands", danger: RunsCode, open: true},
	{names: "claude codex gemini copilot aider opencode cursor-agent", does: "Start another AI agent", danger: RunsCode, open: true},
	{names: "mix", subs: []program{
		{names: "test compile credo dialyzer deps.get deps", does: "Build or check the project", effect: checks, flags: "--only= --trace --failed --stale --strict --cover --warnings-as-errors", operands: roleCode},
		{names: "format", does: "Format the code", effect: fixes, operands: roleCode, when: []variant{{flags: "--check-formatted", effect: checks, calms: true}}}}, safe: "mix test"},
	{names: "dart flutter", open: true, subs: []program{
		{names: "test analyze", does: "Check the project", effect: checks, flags: "--name= --plain-name= --coverage --no-pub --fatal-infos", operands: roleCode},
		{names: "format", does: "Format {}", effect: fixes, operands: roleCode},
		{names: "pub", subs: []program{{names: "get deps outdated", does: installsPackages, effect: checks}, {names: "publish", does: "Publish the package", danger: Publishes}}}}, safe: "flutter test"},
	{names: "zig", version: "version", open: true, subs: []program{
		{names: "build", does: "Build the project", effect: checks, flags: "--summary=", operands: roleText, then: buildTargets},
		{names: "test", does: "Run the tests", effect: checks, operands: roleCode},
		{names: "fmt", does: "Format {}", effect: fixes, operands: roleCode, when: onlyChecks}}},
	{names: "stack cabal", subs: []program{{names: "build test", does: "Build or test the project", effect: checks}}},
	{names: "shellcheck hadolint actionlint vale typos luacheck tflint", does: "Check {the project}", effect: checks, operands: roleCode,
		flags: "-x -S= -e= --severity= --exclude= --shell= --config=code --no-color --minAlertLevel=", safe: "shellcheck -x run.sh", asks: "typos -w", then: refusesSync},
	{names: "shfmt", does: "Check the formatting of {}", effect: looks, style: whole, flags: "-d -l -s -i= -ci -bn", operands: roleTree, when: []variant{{flags: "-w", does: "Format {}", operands: roleWrite}}},
}}

// interpreter judges a language's own program. Its -c or -l only checks syntax.
func interpreter(c *call) {
	switch {
	case c.part.Dangers != 0:
		c.mentionAll(c.rest)
	case c.has("-c -l") && len(c.rest) > 0:
		c.part.objects = c.rest
		c.aside(&onlyCode, c.rest)
	default:
		c.runsScript(c.rest)
	}
}

// onlyCode takes files of the project, and no flags.
var onlyCode = program{effect: looks, operands: roleCode}

// refusesSync is for vale, whose "sync" downloads styles.
func refusesSync(c *call) {
	if len(c.operands) > 0 && c.operands[0] == "sync" {
		c.unknown("“sync” downloads files into the project.")
	}
}
