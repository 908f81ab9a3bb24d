package shell

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/textfile"
)

// taskSort is what a task's name says about it.
type taskSort int

const (
	otherTask taskSort = iota
	checkTask
	fixTask
)

const (
	checkWords = `test tests spec lint linter build compile assemble check checks typecheck typechecks tsc types verify validate vet coverage cov
		unit unittest e2e bench benchmark clippy analyze analyse eslint stylelint mypy pytest vitest jest rspec rubocop detekt ktlint checkstyle`
	formatWords = "fmt format prettier spotless tidy"
	fixWords    = "fix autofix write update apply format fmt"
	// riskyWords spoil a check's name where there is no body to go by.
	riskyWords = "deploy publish release push upload install uninstall clean reset drop delete remove destroy prune migrate seed prod production live ship docker image"
)

// sortTask reads a name such as test:unit, lint-fix or compileKotlin.
func sortTask(name string, hasBody bool) taskSort {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && !unicode.IsUpper(rune(name[i-1])) {
			spaced.WriteByte(':')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return strings.ContainsRune(":-_.", r) })
	among := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return has(list, word) })
	}
	switch {
	case len(words) == 0 || !isPlainValue(name) || strings.Contains(name, "/") || !hasBody && among(riskyWords):
		return otherTask
	case has(formatWords, words[0]) && among("check verify") && !among("fix write"):
		return checkTask
	case has(formatWords, words[0]) || words[len(words)-1] == "fix" || has(checkWords, words[0]) && among(fixWords) && words[0] != "check":
		return fixTask
	case has(checkWords, words[0]) || len(words) == 2 && has("type unit integration", words[0]) && has("check test tests", words[1]):
		return checkTask
	}
	return otherTask
}

// taskByName judges a task that has no body to read.
func (c *call) taskByName(name string) {
	c.useTask(name, sortTask(name, false), false)
}

// useTask adds what a task does by its sort.
func (c *call) useTask(name string, sort taskSort, hasBody bool) {
	if c.part.Dangers == 0 {
		c.part.does, c.part.minor = "Run the project's task {}", false
		c.part.objects = append(c.part.objects, quoted(name))
	}
	switch {
	case !Known(name):
		c.cannotTell("Sayso cannot tell which task " + quoted(name) + " is.")
	case sort == fixTask:
		c.here(fixes)
	case sort == checkTask || hasBody:
		c.here(checks)
	default:
		c.here(checks)
		c.unknown("The task " + quoted(name) + " is not named like a check, and Sayso cannot see what it does.")
		if hasPrefix(strings.ToLower(name), "deploy", "publish", "release") {
			c.part.Dangers |= Publishes
		}
	}
}

// taskBody walks the text of a task, in the folder dir.
func (c *call) taskBody(body, dir string, sort taskSort) {
	first := len(c.parts)
	c.within(func(*state) outcome {
		c.shell, c.exits = action.Bash, nil
		c.inTask, c.inCheck = true, c.inCheck || sort != otherTask
		c.script(body, &state{dirs: []string{dir}}, anything)
		for _, part := range c.parts[first:] {
			if part.Dangers&RunsOwnCode != 0 {
				part.Dangers &^= RunsOwnCode
				c.add(part, Effect{Kind: Unknown, Text: c.title() + " runs " + part.Text() + ", which Sayso cannot see into."})
			}
		}
		return outcome{}
	})
}

// taskKey is a task in a manifest.
type taskKey struct{ file, name string }

// visit reports whether a task is new to the command that the agent wrote.
func (c *call) visit(file, name string) bool {
	root := c.part
	for root.InTask {
		root = root.Parent
	}
	if c.tasksOf != root {
		c.tasksOf, c.tasks = root, map[taskKey]bool{}
	}
	key := taskKey{file, name}
	isNew := !c.tasks[key]
	c.tasks[key] = true
	return isNew && c.spend(1)
}

// manifest is a file that tasks are looked up in.
type manifest struct {
	text string
	err  error
	// What the text means is worked out once, by the reader for its kind.
	packageJSON *packageJSON
	recipes     *recipes
}

// manifest reads a file, and notes that the verdict rests on it. It is nil if
// the file is missing or cannot be read, and then the second also asks.
func (c *call) manifest(dir, name string) (path string, m *manifest) {
	path, ok := c.restsOnFile(dir, name)
	if !ok {
		c.refuse("Sayso cannot tell where " + quoted(name) + " is.")
		return "", nil
	}
	if m = c.manifests[path]; m == nil {
		data, err := textfile.Read(path)
		m = &manifest{text: strings.ReplaceAll(string(data), "\r\n", "\n"), err: err}
		c.manifests[path] = m
		c.steps += len(m.text)
	}
	switch {
	case errors.Is(m.err, fs.ErrNotExist):
	case m.err != nil:
		c.refuse("Sayso cannot read " + shown(name) + " (" + shown(m.err.Error()) + ").")
	case !Known(m.text):
		c.refuse(shown(name) + " holds control characters. Save it as UTF-8.")
	default:
		return path, m
	}
	return path, nil
}

// restsOn notes that the verdict takes a file to stay as it is.
func (c *call) restsOn(name string) { c.restsOnFile(c.dir, name) }

func (c *call) restsOnFile(dir, name string) (path string, ok bool) {
	if _, path, ok = c.locate(dir, name); ok && c.manifests[path] == nil {
		if c.manifests == nil {
			c.manifests = map[string]*manifest{}
		}
		c.manifests[path] = nil
	}
	return path, ok
}

// refuse is unclear that counts inside a check too.
func (c *call) refuse(why string) {
	c.part.Effects = append(c.part.Effects, Effect{Kind: Unclear, Text: why})
}

// checkManifests asks if the command changes a file that its tasks were read
// from, since what Sayso read is then not what would run.
func (w *walker) checkManifests() {
	if len(w.manifests) == 0 {
		return
	}
	for _, part := range w.parts {
		for _, e := range part.Effects {
			if e.Kind == Writes && !e.CheckOutput && w.reachesManifest(e) {
				part := w.note(Unclear, "The command changes a file that says what to run or install, so Sayso cannot tell what would run.")
				part.Unidentified, part.does = true, "Change a task and run it"
				return
			}
		}
	}
}

func (w *walker) reachesManifest(e Effect) bool {
	for path := range w.manifests {
		if !w.spend(1) || strings.EqualFold(e.Path, path) ||
			e.Tree && paths.Within(e.Path, path) && (e.Only == "" || paths.Matcher(e.Only)(filepath.Base(path))) {
			return true
		}
	}
	return false
}

// passedOn are the arguments that may be handed to a check. They are what the
// common test runners, linters and compilers take.
var passedOn = program{effect: looks, operands: roleCode, style: whole, then: checkReporters,
	flags: jsTestFlags + ` -v -vv -q -x -s -k= -m= --tb= -run= -race -short -count= --quiet --noEmit --pretty=? --max-warnings= --check --release --no-cache --force --continue`,
	when:  []variant{{flags: "--fix --write -u --update --updateSnapshot --update-snapshots", effect: fixes}},
}

// passOn judges the arguments that follow a check's name.
func (c *call) passOn(args []string) {
	args = slices.DeleteFunc(slices.Clone(args), func(word string) bool { return word == "--" })
	if len(args) > 0 {
		c.aside(&passedOn, args)
	}
}

// aside judges further arguments by another entry, keeping what the part says of itself.
func (c *call) aside(p *program, args []string) {
	other, said := *c, *c.part
	other.scopes, other.flags = nil, nil
	other.follow(p, args)
	if c.part.stem, c.part.minor = said.stem, said.minor; c.part.Dangers == said.Dangers {
		c.part.does, c.part.objects = said.does, said.objects
	}
}
