package shell

import (
	"cmp"
	"slices"
	"strings"
)

// maker walks the tasks of one Makefile or justfile.
type maker struct {
	*call
	*recipes
	file string
	sort taskSort
	// target and needs are what $@ and $^ stand for.
	target, needs string
	// choice picks among a variable's definitions, and choices is the most met so far.
	choice, choices int
	// expanding has the variables being expanded, which may refer to themselves.
	expanding []string
}

// openRecipes reads the first of some files that exists. It is nil if none does.
func (c *call) openRecipes(dir string, names []string, isJustfile bool) *maker {
	for _, name := range names {
		file, source := c.manifest(dir, name)
		if source == nil {
			continue
		}
		m := &maker{call: c, recipes: source.recipes, file: file, sort: checkTask}
		if m.recipes == nil {
			m.recipes = newRecipes()
			m.read(source.text, isJustfile)
			source.recipes = m.recipes
		}
		return m
	}
	return nil
}

func (m *maker) read(text string, isJustfile bool) {
	const mostIncludes = 200
	for i := 0; m.spend(len(text) / 64); i++ {
		if isJustfile {
			m.readJustfile(text)
		} else if strings.Contains(text, ".RECIPEPREFIX") {
			m.refuse("The Makefile sets .RECIPEPREFIX, which Sayso does not follow.")
		} else {
			m.readMakefile(text, m.expand)
		}
		if i == len(m.includes) {
			return
		}
		if i == mostIncludes {
			m.refuse("The task's file includes more files than Sayso follows.")
			return
		}
		// What is included by a name that cannot be told, or as a list of headers, has no tasks to read.
		text = ""
		if name := m.includes[i]; !strings.Contains(name, "$") && !strings.HasSuffix(name, ".d") && !slices.Contains(m.includes[:i], name) {
			if names, _ := m.files.Glob(m.dir, name); len(names) > 1 || len(names) == 1 && names[0] != name {
				m.includes = append(m.includes, names...)
			} else if _, included := m.manifest(m.dir, name); included != nil {
				text = included.text
			}
		}
	}
}

// runGoal judges one task that the agent named.
func (m *maker) runGoal(goal string) {
	rules, _ := m.rulesFor(goal)
	if m.sort = sortTask(goal, rules != nil); has("all default", goal) {
		m.sort = checkTask
	}
	m.useTask(goal, m.sort, rules != nil)
	if sort := m.sort; m.visit(m.file, "") {
		m.sort = checkTask
		for _, text := range m.eager {
			m.expand(text)
		}
		m.sort = sort
	}
	for todo := []string{goal}; len(todo) > 0; todo = todo[1:] {
		if m.target = todo[0]; !m.visit(m.file, m.target) || !m.spend(len(m.patterns)+len(m.target)/8) {
			continue
		}
		rules, stem := m.rulesFor(m.target)
		for _, rule := range rules {
			m.needs = strings.ReplaceAll(m.expand(rule.needs), "%", stem)
			if strings.Contains(m.needs, "$") {
				m.unclear("Sayso cannot tell what the task " + quoted(m.target) + " depends on.")
			}
			if !strings.Contains(rule.needs, "%") || len(stem) < maxDepth {
				todo = append(todo, strings.Fields(m.needs)...)
			}
			m.runLines(rule.lines)
		}
	}
}

func (m *maker) runLines(lines []string) {
	if m.rules[".ONESHELL"] != nil {
		lines = []string{strings.Join(lines, "\n")}
	}
	for _, line := range lines {
		m.choices = 1
		for m.choice = 0; m.choice < min(m.choices, maxDirs); m.choice++ {
			if text := strings.TrimLeft(m.expand(line), " \t@-+"); text != "" {
				m.taskBody(text, m.dir, m.sort)
			}
		}
		m.choice = 0
	}
}

// expand puts in the values of $(NAME). What cannot be told becomes a shell
// variable, which is just as unknown.
func (m *maker) expand(text string) string {
	defer m.leave()
	if !m.enter() {
		return ""
	}
	var out strings.Builder
	for {
		before, rest, ok := strings.Cut(text, "$")
		if out.WriteString(before); !ok || rest == "" || !m.spend(1+len(before)/8) {
			return out.String()
		}
		reference := rest[:1]
		if text = rest[1:]; reference == "(" || reference == "{" {
			end := indexOutsideBrackets(text, ")}")
			if end < 0 {
				return out.String() + "$" + rest
			}
			reference, text = text[:end], text[end+1:]
		}
		value := m.reference(reference)
		m.spend(len(value) / 8)
		out.WriteString(value)
	}
}

const unknownValue = "${unknown}"

func (m *maker) reference(name string) string {
	if function, args, ok := strings.Cut(name, " "); ok {
		return m.function(function, args)
	}
	if values := m.recipes.values[name]; len(values) > 0 && !slices.Contains(m.expanding, name) {
		m.choices, m.expanding = max(m.choices, len(values)), append(m.expanding, name)
		defer func() { m.expanding = m.expanding[:len(m.expanding)-1] }()
		return m.expand(values[len(values)-1-min(m.choice, len(values)-1)])
	}
	switch name {
	case "$":
		return "$"
	case "@":
		return m.target
	case "<", "^":
		return m.needs
	case "RM":
		return "rm -f"
	case "MAKE":
		return "make"
	case "CURDIR", "PWD":
		return "."
	case "HOME":
		return "${HOME}"
	}
	if secretVariable(name) && isAssignment(name+"=") {
		return "${" + name + "}"
	}
	// It is most often empty, as in $(QUIET)rm.
	if m.choices = max(m.choices, 2); m.choice == 1 {
		return ""
	}
	return unknownValue
}

func (m *maker) function(name, args string) string {
	afterComma := func(text string) string { return text[indexOutsideBrackets(text, ",")+1:] }
	switch name {
	case "shell":
		m.taskBody(m.expand(args), m.dir, m.sort)
	case "call":
		called, given, _ := strings.Cut(args, ",")
		for i := 1; i < 10; i++ {
			var arg string
			arg, given, _ = strings.Cut(given, ",")
			m.recipes.values[string(rune('0'+i))] = []string{arg}
		}
		return m.reference(strings.TrimSpace(called))
	case "foreach":
		return m.expand(afterComma(afterComma(args)))
	case "if":
		branches := afterComma(args)
		m.choices = max(m.choices, 2)
		if comma := indexOutsideBrackets(branches, ","); comma >= 0 && m.choice == 0 {
			return m.expand(branches[:comma])
		}
		return m.expand(afterComma(branches))
	case "info", "warning", "error":
		m.expand(args)
		return ""
	default:
		m.expand(args)
	}
	return unknownValue
}

func runMake(c *call) {
	c.part.objects = nil
	names := c.values("-f --file")
	if len(names) == 0 {
		names = []string{"GNUmakefile", "makefile", "Makefile"}
	} else if len(names) > 1 || names[0] == "-" || c.isStream(names[0]) {
		c.harms(RunsCode, "Run make on text that Sayso cannot see")
	}
	var goals []string
	for _, word := range c.operands {
		if name, value, ok := strings.Cut(word, "="); isNumber(word) && c.has("-j --jobs") {
			continue
		} else if !ok {
			goals = append(goals, word)
		} else if !harmlessVariable(name, value) || !isPlainValue(value) {
			c.unknown(unknownVariable(name))
		}
	}
	c.runGoals(c.openRecipes(c.dir, names, false), goals)
}

// isPlainValue reports whether text stays one harmless word when it is pasted into a recipe.
func isPlainValue(text string) bool {
	return !strings.HasPrefix(text, "-") && !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || !isWordByte(byte(r)) && !strings.ContainsRune("-./:", r) })
}

func runJust(c *call) {
	if c.has("-l --list --summary") {
		return
	}
	var m *maker
	for _, name := range []string{"justfile", "Justfile", ".justfile"} {
		if dir, ok := c.findUp(c.dir, name); m == nil && ok {
			c.dir = dir
			m = c.openRecipes(dir, []string{name}, true)
		} else if m == nil {
			c.manifest(c.dir, name)
		}
	}
	// What follows a task is another task, or text that is pasted into its commands.
	var goals, args []string
	for i, word := range c.rest {
		if i == 0 || m == nil && sortTask(word, false) != otherTask || m != nil && m.rules[word] != nil {
			goals = append(goals, word)
		} else if args = append(args, word); m == nil || !isPlainValue(strings.TrimLeft(word, "-")) {
			c.unknown("Sayso cannot tell what the task does with " + quoted(word) + ".")
		}
	}
	if m == nil && goals == nil {
		c.unknown("Sayso cannot tell which task is the first.")
	}
	c.runGoals(m, goals)
	c.passOn(args)
}

func (c *call) runGoals(m *maker, goals []string) {
	switch {
	case len(goals) > 0:
		c.part.stem = slices.Index(c.offered(), goals[0]) + 1
	case m == nil:
		goals = []string{"build"}
	default:
		goals = []string{cmp.Or(strings.TrimSpace(strings.Join(m.recipes.values[".DEFAULT_GOAL"], " ")), m.first, "all")}
	}
	for _, goal := range goals {
		if m != nil {
			m.runGoal(goal)
		} else if goal == "all" {
			c.useTask(goal, checkTask, false)
		} else {
			c.taskByName(goal)
		}
	}
}
