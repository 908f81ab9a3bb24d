package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
	"sayso/internal/shell/taskfile"
	"sayso/internal/words"
)

// recipeRunner judges the commands of one Makefile or justfile. It is a [taskfile.Runner].
type recipeRunner struct {
	// Budget is the shell's.
	Budget
	call  *call
	tasks *taskfile.Make
	file  string
	// kind is that of the task being walked.
	kind taskfile.Kind
}

// openRecipes reads the first of some files that exists. It is nil if none does.
func (c *call) openRecipes(dir string, names []string, language taskfile.Syntax) *recipeRunner {
	for _, name := range names {
		file, manifest := c.shell.Manifest(dir, name)
		if manifest != nil {
			r := &recipeRunner{Budget: c.shell, call: c, file: file, kind: taskfile.Check}
			r.tasks = manifest.Make(language, r)
			return r
		}
	}
	return nil
}

func (r *recipeRunner) Run(command string) { r.call.taskBody(command, r.call.dir, r.kind) }

func (r *recipeRunner) Include(name string) (text string, matches []string) {
	c := r.call
	matches, _ = c.files.Glob(c.dir, name)
	if len(matches) > 1 || len(matches) == 1 && matches[0] != name {
		return "", matches
	}
	if _, included := c.shell.Manifest(c.dir, name); included != nil {
		return included.Text(), nil
	}
	return "", nil
}

func (r *recipeRunner) FirstVisit(target string) bool {
	return r.call.shell.FirstVisit(r.file, target)
}

func (r *recipeRunner) Unclear(why words.Sentence) { r.call.unclear("%s", why) }

func (r *recipeRunner) Unreadable(why words.Sentence) { r.call.unidentified("%s", why) }

// runGoal judges one task that the agent named.
func (r *recipeRunner) runGoal(goal string) {
	hasBody := r.tasks.CanMake(goal)
	kind := taskfile.KindOf(goal, hasBody)
	if argv.Among("all default", goal) {
		kind = taskfile.Build
	}
	r.call.useTask(goal, kind, hasBody)
	if r.FirstVisit("") {
		r.kind = taskfile.Check
		r.tasks.RunSetup()
	}
	r.kind = kind
	r.tasks.RunGoal(goal)
}

func runMake(c *call) {
	c.about()
	names := c.values("-f --file")
	if len(names) == 0 {
		names = []string{"GNUmakefile", "makefile", "Makefile"}
	} else if len(names) > 1 || names[0] == "-" || c.shell.IsStream(names[0]) {
		c.harms(action.RunsCode, "Run make on text that Sayso cannot see")
	}
	var goals []string
	for _, word := range c.operands {
		name, value, ok := strings.Cut(word, "=")
		if argv.IsNumber(word) && c.has("-j --jobs") {
			continue
		} else if !ok {
			goals = append(goals, word)
		} else if !HarmlessVariable(name, value) || !argv.IsPlain(value) {
			c.unknown(SetsVariable, argv.Name(name))
		}
	}
	c.runGoals(c.openRecipes(c.dir, names, taskfile.Makefile), goals)
}

func runJust(c *call) {
	if c.has("-l --list --summary") {
		return
	}
	var m *recipeRunner
	for _, name := range []string{"justfile", "Justfile", ".justfile"} {
		if dir, ok := c.shell.FindUp(c.dir, name); m == nil && ok {
			c.dir = dir
			m = c.openRecipes(dir, []string{name}, taskfile.Justfile)
		} else if m == nil {
			c.shell.Manifest(c.dir, name)
		}
	}
	// What follows a task is another task, or text that is pasted into its commands.
	var goals, args []string
	for i, word := range c.rest {
		if i == 0 || m == nil && taskfile.KindOf(word, false) != taskfile.Other ||
			m != nil && m.tasks.Names(word) {
			goals = append(goals, word)
			continue
		}
		args = append(args, word)
		if m == nil || !argv.IsPlain(strings.TrimLeft(word, "-")) {
			c.unknown("Sayso cannot tell what the task does with %s.", argv.Quoted(word))
		}
	}
	if m == nil && goals == nil {
		c.unknown("Sayso cannot tell which task is the first.")
	}
	c.runGoals(m, goals)
	c.passOn(args)
}

func (c *call) runGoals(m *recipeRunner, goals []string) {
	switch {
	case len(goals) > 0:
		c.step.PrefixLength = slices.Index(c.prefixSource(), goals[0]) + 1
	case m == nil:
		goals = []string{"build"}
	default:
		goals = []string{m.tasks.DefaultGoal()}
	}
	for _, goal := range goals {
		if m != nil {
			m.runGoal(goal)
		} else if goal == "all" {
			c.useTask(goal, taskfile.Check, false)
		} else {
			c.taskByName(goal)
		}
	}
}
