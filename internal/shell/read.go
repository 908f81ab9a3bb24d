package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
	"sayso/internal/paths"
)

// The limits. Past one, the command asks.
const (
	maxSize  = 1 << 20
	maxDepth = 64
	// spareSteps is the work allowed beyond one step a byte, for loops and globs.
	spareSteps = 200_000

	tooLong = "The command is over Sayso's limit of 1 MB."
	tooDeep = "The command is nested more than 64 levels deep, which is Sayso's limit."
	tooMany = "A pattern in the command has more than 10,000 results, which is Sayso's limit."
	tooMuch = "The command repeats more steps than Sayso can follow."
)

// posix is sh, which may be a shell that reads bash's own syntax quite differently.
const posix action.Shell = "sh"

// Context is where a command would run.
type Context struct {
	Dir   string
	Shell action.Shell
	Files *paths.Resolver
}

// walker gathers the parts of one command line.
type walker struct {
	scope
	files *paths.Resolver
	// The catalogue is held here because its own functions cannot refer to it by name.
	programs             func(name string) (*program, *ecosystem)
	cmdlets, cmdBuiltins []program
	parts                []*Part
	steps                int
	depth                int
	// stopped is set once a limit is passed.
	stopped bool
	// changed is set once a step has written, so the disk may not be as it is now.
	changed bool
	// moved has the names of links and folders that earlier steps put in place.
	moved map[string]bool
	// manifests has the files that tasks were looked up in.
	manifests map[string]*manifest
	// tasks has those walked so far for the part tasksOf, so that each is walked once.
	tasks   map[taskKey]bool
	tasksOf *Part
}

// scope is what changes inside a wrapper, a task or a loop.
type scope struct {
	shell  action.Shell
	parent *Part
	// inTask is set in the body of a task, and inCheck if it has a check's name.
	inTask, inCheck bool
	// piped is set for a cmdlet that is handed objects, which can stand in for its paths.
	piped bool
	// pipeline is the index of the part that its pipeline starts with.
	pipeline int
	// exits gathers the states in which break and continue leave a loop.
	exits **state
}

func newWalker(c Context, size int) (*walker, *state) {
	dir, ok := c.Files.Join(c.Dir, c.Dir)
	if !ok {
		dir = anything
	}
	w := &walker{scope: scope{shell: c.Shell}, files: c.Files, programs: findProgram, cmdlets: cmdlets, cmdBuiltins: cmdBuiltins, steps: size + spareSteps}
	return w, &state{dirs: []string{dir}}
}

// Read lists the parts of a command line, in the order they would run.
func Read(command string, c Context) []*Part {
	w, start := newWalker(c, 2*len(command))
	switch {
	case len(command) > maxSize:
		w.stop(tooLong)
	case !Known(command):
		w.untold("The command holds control characters.")
	default:
		w.script(command, start, anything)
		w.checkManifests()
	}
	return withSentences(w.parts)
}

// Dangers gives the named dangers of a prefix, taken as a command.
func Dangers(prefix []string, c Context) Danger {
	w, start := newWalker(c, 0)
	w.withAssignments(prefix, start, anything)
	var dangers Danger
	for _, part := range w.parts {
		dangers |= part.Dangers
	}
	return dangers
}

// script walks source text in the current shell's language.
func (w *walker) script(source string, s *state, stdin string) outcome {
	if !w.spend(len(source) / 2) {
		return unchanged(s)
	}
	if w.onWindowsShell() {
		return w.windowsScript(source, s)
	}
	language := syntax.LangBash
	switch w.shell {
	case action.Zsh:
		language = syntax.LangZsh
	case posix:
		language = syntax.LangPOSIX
	default:
	}
	file, err := syntax.NewParser(syntax.Variant(language), syntax.KeepComments(true)).Parse(shallowReader{strings.NewReader(source)}, "")
	switch {
	case errors.Is(err, errTooDeep):
		w.stop(tooDeep)
	case err != nil:
		w.unreadable(source, err.Error())
	default:
		w.checkDoubts(file, source)
		return w.list(file.Stmts, s, stdin)
	}
	return unchanged(s)
}

var errTooDeep error = depthError{}

type depthError struct{}

func (depthError) Error() string { return tooDeep }

// shallowReader stops the parser, which has no limit of its own, before deep
// nesting can exhaust the stack.
type shallowReader struct{ *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const frames = 50 * maxDepth
	if r.Len() > 0 && r.Size() > int64(r.Len()) && runtime.Callers(frames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

func (w *walker) onWindowsShell() bool { return w.shell == action.PowerShell || w.shell == action.Cmd }

func (w *walker) newPart(words []string) *Part {
	part := &Part{Words: words, Parent: w.parent, InTask: w.inTask}
	w.parts = append(w.parts, part)
	return part
}

// note adds a part that is nothing but one effect.
func (w *walker) note(kind Kind, why string) *Part {
	part := w.newPart(nil)
	part.does = "Run a command that Sayso cannot follow"
	if kind == Reveals {
		part.does = "Use a secret"
	}
	w.add(part, Effect{Kind: kind, Text: why})
	return part
}

func (w *walker) unclear(why string) { w.note(Unclear, why) }

func (w *walker) untold(why string) *Part {
	part := w.note(Unclear, why)
	part.Unidentified = !w.inCheck
	return part
}

// unreadable is untold that counts inside a check too.
func (w *walker) unreadable(source, cause string) {
	part := w.untold("")
	part.Unidentified, part.Code = true, source
	part.Effects = []Effect{{Kind: Unclear, Text: "Sayso cannot read the command (" + shown(cause) + ")."}}
}

// stop gives up on the whole command.
func (w *walker) stop(why string) {
	if !w.stopped {
		w.stopped = true
		w.parts = append(w.parts, &Part{Unidentified: true, does: "Run a command that is too large to check", Effects: []Effect{{Kind: Exceeds, Text: why}}})
	}
}

// spend takes from the work allowed, and reports whether to go on.
func (w *walker) spend(steps int) bool {
	if w.steps -= steps; w.steps < 0 {
		w.stop(tooMuch)
	}
	return !w.stopped
}

// enter goes one level deeper, and reports whether to go on. Pair it with leave.
func (w *walker) enter() bool {
	// The line itself and its innermost program are not nesting.
	if w.depth++; w.depth > maxDepth+2 {
		w.stop(tooDeep)
	}
	return w.spend(1)
}

func (w *walker) leave() { w.depth-- }
