package catalog

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/shell/argv"
	"sayso/internal/shell/taskfile"
)

const (
	testsProduction = "It runs tests against production, where they could change real data."
	// targetFlags pick what a test runner works against.
	targetFlags = `-c --config --configuration --project --selectProjects --env --environment
		--mode --settings --ds --base-url`
	codeEndings = ".js .mjs .cjs .jsx .ts .mts .cts .tsx .coffee .py .rb .php .exs .dart"
)

// runsTests asks if a test runner is pointed at production.
func runsTests(c *call) {
	if c.shell.Environment().Production ||
		slices.ContainsFunc(c.values(targetFlags), taskfile.NamesProduction) {
		c.unknown(testsProduction)
	}
}

// runsTestFiles is for a runner that loads whatever file it is given.
func runsTestFiles(c *call) {
	runsTests(c)
	c.onlyTests(c.operands)
}

// loadsTestFiles adds the flags that load code.
func loadsTestFiles(c *call) {
	checkReporters(c)
	c.checkLoaded(c.values("-r --require --import --file"))
	// These take source files, and run the tests that use them.
	if c.has("--findRelatedTests") || slices.Contains(c.operands, "related") {
		runsTests(c)
		return
	}
	runsTestFiles(c)
}

// runsWholeFolders is for a runner that loads every file in a folder that it is given.
func runsWholeFolders(c *call) {
	loadsTestFiles(c)
	for _, word := range c.operands {
		if c.isFolder(word) && !c.isTest(word+"/a") {
			c.notATest(word)
		}
	}
}

// onlyTests asks about each file of code that is no test.
func (c *call) onlyTests(words []string) {
	for _, word := range words {
		file, _, _ := strings.Cut(word, "::")
		file = strings.TrimRight(file, ":0123456789")
		isScript := argv.Among(codeEndings, path.Ext(file)) || strings.HasPrefix(file, "scripts/")
		if isScript && !c.isTest(file) {
			c.notATest(word)
		}
	}
}

func (c *call) isTest(file string) bool {
	file = filepath.ToSlash(c.shell.NativePath(file))
	// What the folders above are called says nothing.
	if rest, ok := paths.Rel(c.dir, filepath.FromSlash(file)); ok {
		file = filepath.ToSlash(rest)
	}
	if here := filepath.Base(c.dir); argv.Among("test tests spec __tests__ e2e", here) {
		file = path.Join(here, file)
	}
	return taskfile.IsTest(path.Clean(file))
}

func (c *call) notATest(word string) {
	c.unknown("It would run %s, which is not named like a test.", argv.Quoted(word))
}

// checkLoaded judges the modules that a tool is told to load first. A check may
// load its own, and those that only teach the tool a language.
func (c *call) checkLoaded(modules []string) {
	for _, module := range modules {
		_, isRisky := taskfile.RiskyWord(module, false)
		isCompiler := argv.Among("tsx tsx/esm ts-node/register ts-node/esm @babel/register", module)
		if isRisky || !c.inCheck && !isCompiler {
			c.unknown("It loads %s, which is code.", argv.Quoted(module))
		}
	}
}

// unittest takes modules with dots as well as files.
func unittest(c *call) {
	runsTestFiles(c)
	if len(c.operands) > 0 && c.operands[0] == "discover" {
		return
	}
	for _, word := range c.operands {
		if !strings.HasSuffix(word, ".py") && !c.isTest(strings.ReplaceAll(word, ".", "/")) &&
			!strings.HasPrefix(word, "test") {
			c.notATest(word)
		}
	}
}

// runsTestsIfNamed is for an entry that builds under one name and tests under another.
func runsTestsIfNamed(c *call) {
	if taskfile.RunsTests(c.name[len(c.name)-1]) {
		runsTests(c)
	}
}

func runsTestFilesIfNamed(c *call) {
	if taskfile.RunsTests(c.name[len(c.name)-1]) {
		runsTestFiles(c)
	}
}
