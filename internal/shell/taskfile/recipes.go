package taskfile

import (
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// recipes is a Makefile or a justfile. Conditions are not worked out: every
// branch counts.
type recipes struct {
	rules    map[string][]*rule
	patterns []string
	// values has each variable's definitions.
	values map[string][]string
	// first is what runs when no task is named.
	first string
	// eager is text that is expanded as the file is read, whichever task runs.
	eager    []string
	includes []string
}

type rule struct {
	needs string
	lines []string
}

func (r *recipes) add(targets []string, needs string) *rule {
	added := &rule{needs: needs}
	for _, target := range targets {
		if strings.Contains(target, "%") && r.rules[target] == nil {
			r.patterns = append(r.patterns, target)
		} else if r.first == "" && !strings.HasPrefix(target, ".") {
			r.first = target
		}
		r.rules[target] = append(r.rules[target], added)
	}
	return added
}

func newRecipes() *recipes {
	return &recipes{rules: map[string][]*rule{}, values: map[string][]string{}}
}

// readMakefile takes in the text of a Makefile.
func (r *recipes) readMakefile(text string, expand func(string) string) {
	var current *rule
	defining := ""
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		bare, _, _ := strings.Cut(strings.TrimSpace(line), "#")
		for _, modifier := range [...]string{"export ", "override "} {
			bare = strings.TrimPrefix(bare, modifier)
		}
		word, rest, _ := strings.Cut(bare, " ")
		at := indexOutsideBrackets(bare, ":=")
		switch {
		case defining != "" && word == "endef":
			defining = ""
		case defining != "":
			r.values[defining][len(r.values[defining])-1] += strings.TrimLeft(line, " \t@-+") + "\n"
		case strings.HasPrefix(line, "\t") && current != nil:
			current.lines = append(current.lines, line)
		case word == "define":
			defining = strings.TrimRight(rest, " :=?+")
			r.values[defining] = append(r.values[defining], "")
		case argv.Among("include -include sinclude", word):
			r.includes = append(r.includes, strings.Fields(expand(rest))...)
		case at < 0 || argv.Among("ifeq ifneq ifdef ifndef else", word):
			r.eager = append(r.eager, bare)
			// A recipe indented with spaces is a fault to make, but its meaning is plain.
			if current != nil && strings.HasPrefix(line, " ") &&
				!argv.Among("ifeq ifneq ifdef ifndef else endif", word) {
				current.lines = append(current.lines, line)
			}
		case strings.HasPrefix(strings.TrimLeft(bare[at:], ":"), "="):
			r.define(bare)
		default:
			needs, recipe, _ := strings.Cut(strings.TrimLeft(bare[at:], ":"), ";")
			if strings.Contains(needs, "=") && indexOutsideBrackets(needs, "=") >= 0 {
				r.define(strings.TrimPrefix(strings.TrimSpace(needs), "export "))
				continue
			}
			current = r.add(strings.Fields(expand(bare[:at])), needs)
			current.lines = append(current.lines, recipe)
		}
	}
}

func (r *recipes) define(line string) {
	left, value, _ := strings.Cut(line, "=")
	name, value := strings.TrimRight(left, " \t:?+!"), strings.TrimSpace(value)
	old := r.values[name]
	switch {
	case strings.HasSuffix(left, "!"):
		value = "$(shell " + value + ")"
		fallthrough
	case strings.HasSuffix(left, ":"):
		r.eager = append(r.eager, value)
	case strings.HasSuffix(left, "+") && len(old) > 0 && len(old[len(old)-1]) < argv.MaxValue:
		old[len(old)-1] += " " + value
		return
	}
	r.values[name] = append(old, value)
}

func indexOutsideBrackets(text, characters string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(characters, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return -1
}

// readJustfile takes in a justfile, and puts it in a Makefile's terms.
func (r *recipes) readJustfile(text string) {
	var current *rule
	inMakesTerms := strings.NewReplacer("$", "$$", "{{ ", "$(", " }}", ")", "{{", "$(", "}}", ")")
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		head, rest, ok := strings.Cut(line, ":")
		words := strings.Fields(strings.TrimPrefix(strings.TrimPrefix(head, "@"), "export "))
		switch {
		case argv.HasPrefix(line, " ", "\t") && current != nil:
			// Its lines may be one script, with ifs and loops that span them.
			current.lines[0] += strings.TrimLeft(inMakesTerms.Replace(line), " \t@-") + "\n"
		case argv.HasPrefix(line, "import ", "import? "):
			r.includes = append(r.includes, strings.Trim(line[strings.Index(line, " "):], ` '"`))
		case !ok || len(words) == 0 || argv.HasPrefix(line, "#", "[", "set "):
		case words[0] == "alias" && len(words) == 2:
			first := r.first
			r.add(words[1:], strings.TrimPrefix(rest, "="))
			r.first = first
		case strings.HasPrefix(rest, "="):
			value := strings.TrimSpace(rest[1:])
			if command, runs := strings.CutPrefix(value, "`"); runs {
				value = "$(shell " + inMakesTerms.Replace(strings.TrimSuffix(command, "`")) + ")"
			}
			r.define(words[0] + ":=" + strings.Trim(value, `'"`))
		default:
			needs, _, _ := strings.Cut(rest, "#")
			current = r.add(words[:1], strings.NewReplacer("(", " ", ")", " ").Replace(needs))
			current.lines = []string{""}
		}
	}
}

// rulesFor lists the rules that could make a target, with what their % stands for.
func (r *recipes) rulesFor(target string) (rules []*rule, wildcard string) {
	rules = slices.Clip(r.rules[target])
	if slices.ContainsFunc(rules, func(r *rule) bool {
		return strings.TrimSpace(strings.Join(r.lines, "")) != ""
	}) {
		return rules, ""
	}
	for _, pattern := range r.patterns {
		before, after, _ := strings.Cut(pattern, "%")
		if len(target) >= len(pattern) && strings.HasPrefix(target, before) &&
			strings.HasSuffix(target, after) {
			rules = append(rules, r.rules[pattern]...)
			wildcard = target[len(before) : len(target)-len(after)]
		}
	}
	if rules == nil {
		rules = r.rules[".DEFAULT"]
	}
	return rules, wildcard
}
