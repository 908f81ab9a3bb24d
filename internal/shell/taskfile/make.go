package taskfile

import (
	"cmp"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
	"sayso/internal/words"
)

// Runner is what a [Make] hands its commands to, and takes its limits from.
type Runner interface {
	// Run takes a line of a recipe, or the command in $(shell).
	Run(command string)
	// Include gives the text of an included file, or else the names that a pattern stands for.
	Include(name string) (text string, matches []string)
	// FirstVisit reports whether a target has not been walked yet.
	FirstVisit(target string) bool
	// Unclear reports a value that cannot be told, and Unreadable a file that cannot be followed.
	Unclear(why words.Sentence)
	Unreadable(why words.Sentence)
	// Spend and Enter report whether to go on. Each Enter has its Leave.
	Spend(steps int) bool
	Enter() bool
	Leave()
}

// Syntax is the language of a file of recipes.
type Syntax int

// The languages.
const (
	Makefile Syntax = iota
	Justfile
)

// maxChoices is the most definitions of one variable that are tried.
const maxChoices = 6

// Make walks the tasks of one Makefile or justfile.
type Make struct {
	*recipes
	runner Runner
	// target and needs are what $@ and $^ stand for.
	target, needs string
	// choice picks among a variable's definitions, and choices is the most met so far.
	choice, choices int
	// expanding has the variables being expanded, which may refer to themselves.
	expanding []string
}

// Make reads the file as recipes. Reading can already run commands, as in
// "include $(shell …)".
func (f *File) Make(language Syntax, runner Runner) *Make {
	m := &Make{recipes: f.recipes, runner: runner}
	if m.recipes == nil {
		m.recipes = newRecipes()
		m.read(f.text, language)
		f.recipes = m.recipes
	}
	return m
}

// Names reports whether a rule has exactly this target.
func (m *Make) Names(target string) bool { return m.rules[target] != nil }

// CanMake reports whether any rule, a pattern too, could make a target.
func (m *Make) CanMake(target string) bool {
	rules, _ := m.rulesFor(target)
	return rules != nil
}

// DefaultGoal is what runs when no task is named.
func (m *Make) DefaultGoal() string {
	chosen := strings.TrimSpace(strings.Join(m.values[".DEFAULT_GOAL"], " "))
	return cmp.Or(chosen, m.first, "all")
}

// RunSetup hands over the commands that run whichever task is named.
func (m *Make) RunSetup() {
	for _, text := range m.eager {
		m.expand(text)
	}
}

func (m *Make) read(text string, language Syntax) {
	const mostIncludes = 200
	for i := 0; m.runner.Spend(len(text) / 64); i++ {
		if language == Justfile {
			m.readJustfile(text)
		} else if strings.Contains(text, ".RECIPEPREFIX") {
			m.runner.Unreadable(words.Say("The Makefile sets .RECIPEPREFIX, which Sayso does not follow."))
		} else {
			m.readMakefile(text, m.expand)
		}
		if i == len(m.includes) {
			return
		}
		if i == mostIncludes {
			m.runner.Unreadable(words.Say("The task's file includes more files than Sayso follows."))
			return
		}
		// What is included by a name that cannot be told, or as a list of headers, has no tasks to read.
		text = ""
		name := m.includes[i]
		if !strings.Contains(name, "$") && !strings.HasSuffix(name, ".d") &&
			!slices.Contains(m.includes[:i], name) {
			var matches []string
			text, matches = m.runner.Include(name)
			m.includes = append(m.includes, matches...)
		}
	}
}

// RunGoal hands over the commands of a task and of all that it depends on.
func (m *Make) RunGoal(goal string) {
	for todo := []string{goal}; len(todo) > 0; todo = todo[1:] {
		m.target = todo[0]
		if !m.runner.FirstVisit(m.target) || !m.runner.Spend(len(m.patterns)+len(m.target)/8) {
			continue
		}
		rules, wildcard := m.rulesFor(m.target)
		for _, rule := range rules {
			m.needs = strings.ReplaceAll(m.expand(rule.needs), "%", wildcard)
			if strings.Contains(m.needs, "$") {
				m.runner.Unclear(words.Say("Sayso cannot tell what the task %s depends on.",
					argv.Quoted(m.target)))
			}
			if !strings.Contains(rule.needs, "%") || len(wildcard) < argv.MaxDepth {
				todo = append(todo, strings.Fields(m.needs)...)
			}
			m.runLines(rule.lines)
		}
	}
}

func (m *Make) runLines(lines []string) {
	if m.rules[".ONESHELL"] != nil {
		lines = []string{strings.Join(lines, "\n")}
	}
	for _, line := range lines {
		m.choices = 1
		for m.choice = 0; m.choice < min(m.choices, maxChoices); m.choice++ {
			text := strings.TrimLeft(m.expand(line), " \t@-+")
			if text != "" {
				m.runner.Run(text)
			}
		}
		m.choice = 0
	}
}
