package shell

import "strings"

const cargoFlags = `-p= --package= --workspace --all --exclude= --lib --bin= --bins --test= --tests --example= --examples --bench= --benches --all-targets --doc -r --release --profile=
	-F= --features= --all-features --no-default-features --target= --target-dir=code --manifest-path=code -j= --jobs= --keep-going --message-format= --no-deps`

var rustPrograms = ecosystem{programs: []program{
	{names: "cargo", version: "-V", instead: cargo,
		safe: "cargo +nightly test -p a --lib name -- --nocapture --test-threads=1\ncargo clippy --all-targets -- -D warnings\ncargo fmt --all -- --check\ncargo tree -i serde\ncargo nextest run",
		edit: "cargo fmt\ncargo clippy --fix --allow-dirty",
		asks: "cargo run\ncargo test --config 'target.x.runner=\"sh\"'\ncargo clippy -- -C linker=./x\ncargo test -- --logfile ../x\ncargo install x\ncargo doc --open\ncargo +/tmp/x build\ncargo clean"},
	{names: "rustc", version: "-V -vV"},
	{names: "rustfmt", does: "Format {}", effect: fixes, flags: "--edition=", operands: roleCode, when: onlyChecks},
	{names: "rustup", version: "-V", subs: []program{
		{names: "show which", does: "Show the Rust toolchains", effect: looks, operands: roleText},
		{names: "toolchain target component", subs: []program{
			{names: "list", does: "Show the Rust toolchains", effect: looks, flags: "--installed"}, {names: "*", does: "Change the Rust toolchains", danger: Configures}}},
		{names: "run", open: true, operands: "text command"},
		{names: "*", does: "Change the Rust toolchains", danger: Configures}}, safe: "rustup target list --installed"},
}}

var cargoCommands = program{inherits: true, flags: "-q --quiet -v --verbose --color= --locked --frozen --offline", when: []variant{{flags: "--config= -Z=", danger: RunsCode}},
	subs: []program{
		{names: "build b check c doc d fetch", does: "Build or check the project", effect: checks, flags: cargoFlags + " --document-private-items --timings"},
		{names: "test t bench", does: "Run the tests", effect: checks, flags: cargoFlags + " --no-run --no-fail-fast", operands: roleText, then: cargoTest},
		{names: "nextest", subs: []program{{names: "run list", does: "Run the tests", effect: checks, flags: cargoFlags + " -E= --no-capture --no-fail-fast", operands: roleText, then: cargoTest}}},
		{names: "clippy", does: "Check the code", effect: checks, flags: cargoFlags + " --allow-dirty --allow-staged", operands: roleText, when: fixesWith, then: cargoClippy},
		{names: "fmt", does: "Format the code", effect: looks, flags: "--all -p= --package= --check --manifest-path=code", operands: roleText, then: cargoFormat},
		{names: "fix", does: "Fix the compiler's warnings", effect: fixes, flags: cargoFlags + " --allow-dirty --allow-staged"},
		{names: "tree metadata pkgid locate-project verify-project audit outdated machete", does: "Show the project's dependencies", effect: checks,
			flags: cargoFlags + " -i= --invert= -e= --edges= -d --duplicates --depth= --prefix= --format-version="},
		{names: "deny", subs: []program{{names: "check", does: "Check the project's dependencies", effect: checks, operands: roleText}}},
		{names: "search info version", does: "Look up {} in the registry", effect: looks, flags: "--limit=", operands: roleText},
		{names: "run r", does: "Build and run the project", danger: RunsOwnCode, flags: cargoFlags},
		{names: "add remove update", does: "Change the project's packages", danger: RunsCode},
		{names: "install uninstall login logout", does: "Change what is installed on this computer", danger: Configures},
		{names: "publish yank owner", does: "Publish or change a package for everyone", danger: Publishes},
		{names: "clean", does: "Delete the build's output", danger: Deletes}}}

func cargo(c *call, args []string) {
	if len(args) > 1 && has("+stable +beta +nightly", args[0]) {
		args = args[1:]
	} else if len(args) > 1 && strings.HasPrefix(args[0], "+") {
		c.unknownFlag(args[0], args[0])
		args = args[1:]
	}
	c.follow(&cargoCommands, args)
}

var (
	rustTestFlags = program{effect: looks, operands: roleText,
		flags: "--nocapture --no-capture --show-output --test-threads= --ignored --include-ignored --exact --skip= --list --no-run -q --quiet --color= --format="}
	clippyFlags = program{effect: looks, flags: "-D= -W= -A= -F= --deny= --warn= --allow= --no-deps"}
)

// afterDashes is what follows "--", which is for another program.
func (c *call) afterDashes() []string {
	if c.dashes < 0 {
		return nil
	}
	return c.operands[c.dashes:]
}

func cargoTest(c *call) { c.aside(&rustTestFlags, c.afterDashes()) }

func cargoClippy(c *call) {
	c.part.objects = nil
	c.aside(&clippyFlags, c.operands)
}

var rustfmtFlags = program{effect: fixes, operands: roleCode, when: onlyChecks}

func cargoFormat(c *call) {
	args := c.operands
	if c.has("--check") {
		args = append(args, "--check")
	}
	if c.aside(&rustfmtFlags, args); len(args) > 0 && args[len(args)-1] == "--check" {
		c.says("Check the formatting")
	}
}
