package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

const goBuildFlags = "-C=dir -a -n -v -x -race -cover -covermode= -coverpkg= -trimpath -buildvcs=? -tags= -mod= -p= -json -ldflags=any -gcflags=any"

var goRunsTools = []variant{{flags: "-exec= -toolexec= -vettool=", danger: RunsCode}}

var goPrograms = ecosystem{programs: []program{
	{names: "go", style: whole, flags: "-C=dir", subs: []program{
		{names: "test", does: "Run the tests", effect: checks, style: whole, operands: roleCode, then: goCompilerFlags,
			flags: goBuildFlags + ` -run= -skip= -list= -count= -short -timeout= -failfast -parallel= -shuffle= -cpu= -vet= -fullpath -bench= -benchmem -benchtime= -fuzz= -fuzztime=
				-c -o=write -coverprofile=write -cpuprofile=write -memprofile=write -blockprofile=write -trace=write`,
			when: []variant{{flags: "-exec= -toolexec=", danger: RunsCode}, {flags: "-update", does: "Run the tests and update their expected output", effect: fixes}}},
		{names: "build", does: "Build {the project}", effect: checks, style: whole, flags: goBuildFlags + " -o=write", operands: roleCode, when: goRunsTools, then: goCompilerFlags},
		{names: "vet", does: "Check {the code}", effect: checks, style: whole, flags: goBuildFlags, operands: roleCode, when: goRunsTools, then: goCompilerFlags},
		{names: "list", does: "List packages", effect: surveys, style: whole, flags: "-m -u -e -f= -json=? -deps -test -versions -find -tags= -mod=", operands: roleList, when: goRunsTools},
		{names: "doc", does: "Show the documentation of {}", effect: looks, style: whole, flags: "-all -src -short -u -c -cmd", operands: roleList},
		{names: "version help", does: "Show Go's version or help", effect: looks, style: whole, flags: "-m -v", operands: roleList},
		{names: "env", does: "Show Go's settings", effect: looks, style: whole, flags: "-json -changed", operands: roleText, then: goEnv,
			when: []variant{{flags: "-w -u", does: "Change Go's settings", danger: Configures}}},
		{names: "fmt fix", does: "Format {the code}", effect: fixes, style: whole, flags: "-n -x", operands: roleCode},
		{names: "mod work", subs: []program{
			{names: "download verify graph why", does: "Download or check the project's dependencies", effect: checks, style: whole, flags: "-m -x -json", operands: roleText, then: goDownload},
			{names: "tidy vendor sync", does: "Tidy the project's dependencies", effect: fixes, style: whole, flags: "-v -e", when: []variant{{flags: "-diff", effect: checks, calms: true}}},
			{names: "init", does: "Start a Go module", effect: edits, operands: roleText}}},
		{names: "tool", open: true, subs: []program{
			{names: "cover", does: "Report the tests' coverage", effect: surveys, style: whole, flags: "-func=read"},
			{names: "pprof", does: "Show a profile", style: whole, flags: "-cum -nodecount= -alloc_space -alloc_objects -inuse_space", operands: roleCode, then: goProfiles,
				when: []variant{{flags: "-top -text -list=", effect: surveys}}},
			{names: "nm objdump", does: "Look inside {}", effect: looks, style: whole, flags: "-s= -size", operands: roleRead}}},
		{names: "run", effect: looks, open: true, style: whole, flags: goBuildFlags, operands: roleRest, when: goRunsTools, then: goRun},
		{names: "generate", does: "Run the project's generators", danger: RunsOwnCode, operands: roleCode},
		{names: "get", does: "Download and add {}", danger: RunsCode, operands: roleText},
		{names: "install", does: "Install {} on this computer", danger: Configures, operands: roleText},
		{names: "clean", does: "Delete what Go has built or cached", danger: Deletes}},
		safe: "go test -race -run 'A|B' -count=1 ./...\ngo build -o /dev/null -ldflags '-s -w -X main.v=1' .\ngo mod download\ngo env GOPATH",
		edit: "go mod tidy\ngo build -o bin/app .\ngo test -coverprofile=c.out",
		asks: "go test -exec ./x\ngo build -ldflags=-extld=./x\ngo run .\ngo env -w A=1\ngo build -o ../x\ngo vet -vettool=x\ngo test ../x\nls $(go env GOMODCACHE)\ngo mod download x@v1"},
	{names: "gofmt goimports gofumpt", does: "Check the formatting of {its input}", effect: looks, style: whole, flags: "-l -d -s -e -extra -local=", operands: roleTree,
		when: []variant{{flags: "-w", does: "Format {}", operands: roleWrite}}, safe: "gofmt -l .", edit: "gofmt -s -w src", asks: "gofmt -cpuprofile x"},
	{names: "golangci-lint", subs: []program{
		{names: "run", does: "Check {the code}", effect: checks, operands: roleCode, when: fixesWith,
			flags: "-v -n --new=? --new-from-rev= --new-from-merge-base= --timeout= -E= --enable= -D= --disable= --enable-only= --default= --no-config -c=code --config=code --build-tags= --max-issues-per-linter= --max-same-issues= --fast --fast-only --tests=? --color= --allow-parallel-runners"},
		{names: "fmt", does: "Format {the code}", effect: fixes, operands: roleCode, when: onlyChecks},
		{names: "version linters help", does: "Show the linter's version or rules", effect: looks}}, safe: "golangci-lint run ./...", edit: "golangci-lint run --fix"},
	{names: "staticcheck govulncheck errcheck revive gosec deadcode ineffassign fieldalignment modernize", does: "Check {the code}", effect: checks, style: whole, version: "-version",
		flags: "-checks= -tags= -test -json", operands: roleCode, when: []variant{{flags: "-fix", does: "Check and fix {the code}", effect: fixes}}},
	{names: "benchstat", does: "Compare {}", effect: looks, operands: roleRead},
	{names: "goreleaser", subs: []program{{names: "check", does: "Check the release settings", effect: checks}, {names: "release publish", does: "Publish a release", danger: Publishes}}},
}}

// goCompilerFlags looks inside -ldflags and -gcflags, which can name a linker or a file to write.
func goCompilerFlags(c *call) {
	for _, list := range c.values("-ldflags -gcflags") {
		words := strings.Fields(strings.TrimPrefix(list, "all="))
		for i, word := range words {
			if Open(word) || !has("-s -w -X -N -l -m -m=2 -S -e", word) && !strings.HasPrefix(word, "-X=") && (i == 0 || words[i-1] != "-X") {
				c.unknown("Sayso does not know the compiler's option " + quoted(word) + ".")
			}
		}
	}
}

// goEnv knows that Go's own folders are somewhere outside the project.
func goEnv(c *call) {
	if len(c.operands) == 1 && len(c.flags) == 0 && has("GOMODCACHE GOPATH GOROOT GOCACHE", c.operands[0]) {
		c.result.out = filepath.ToSlash(c.files.Home) + "/go/" + token
	}
}

func goDownload(c *call) {
	if restsOnProject(c); slices.ContainsFunc(c.operands, func(word string) bool { return strings.Contains(word, "@") || !Known(word) }) {
		c.unknown("It downloads a module that the project does not declare.")
	}
}

// goProfiles refuses host:port, which pprof would fetch from.
func goProfiles(c *call) {
	if slices.ContainsFunc(c.operands, func(word string) bool { return !c.exists(c.dir, word) && strings.ContainsAny(word, ":/") }) {
		c.unknown("The profile could be an address on the network.")
	}
}

func goRun(c *call) {
	goCompilerFlags(c)
	if c.runsScript(c.rest); len(c.rest) > 0 && strings.Contains(c.rest[0], "@") {
		c.harms(RunsCode, "Download and run {}", c.rest[0])
	} else if len(c.rest) > 0 {
		c.part.does = "Build and run {}"
	}
}
