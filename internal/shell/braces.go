package shell

import (
	"fmt"
	"strconv"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/shell/argv"
)

// braces expands {a,b} and {1..3} in a pattern.
func (w *walker) braces(pattern string) []string {
	if !strings.Contains(pattern, "{") {
		return []string{pattern}
	}
	var done []string
	for todo := []string{pattern}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		start, end, choices := w.firstBraces(next)
		if len(done)+len(todo)+len(choices) > paths.MaxMatches {
			w.Stop(argv.TooManyMatches)
		}
		if !w.Spend((1 + len(choices)) * (1 + len(next)/64)) {
			return nil
		}
		if choices == nil {
			done = append(done, next)
		}
		for i := range choices {
			todo = append(todo, next[:start]+choices[len(choices)-1-i]+next[end+1:])
		}
	}
	return done
}

// firstBraces finds the leftmost braces that expand, and what they expand to.
func (w *walker) firstBraces(pattern string) (start, end int, choices []string) {
	// Each open brace has its own place, then those of its commas.
	var open [][]int
	var best []int
	for i := 0; i < len(pattern) && (best == nil || len(open) > 0); i++ {
		last := len(open) - 1
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{' && len(open) == argv.MaxDepth:
			w.Stop(tooDeep)
			return 0, 0, nil
		case c == '{':
			open = append(open, []int{i})
		case c == ',' && last >= 0:
			open[last] = append(open[last], i)
		case c == '}' && last >= 0:
			group := append(open[last], i)
			open = open[:last]
			if (best == nil || group[0] < best[0]) &&
				(len(group) > 2 || sequence(pattern[group[0]+1:i]) != nil) {
				best = group
			} else if len(group) == 2 &&
				strings.Contains(pattern[i:min(i+2, len(pattern))], "},") && len(open) == 0 {
				return group[0], len(pattern) - 1, []string{argv.AnyWords} // bash reads {a},b} as a list
			}
		}
	}
	if best == nil {
		return 0, 0, nil
	}
	start = best[0]
	end = best[len(best)-1]
	if len(best) == 2 {
		return start, end, sequence(pattern[start+1 : end])
	}
	for i, at := range best[1:] {
		choices = append(choices, pattern[best[i]+1:at])
	}
	return start, end, choices
}

// sequence expands the inside of {1..9}, or is nil if it is no sequence. It
// stops just past the limit. Any range but digits or plain letters is unknown.
func sequence(inside string) []string {
	bounds := strings.SplitN(inside, "..", 4)
	if len(bounds) < 2 || len(bounds) > 3 {
		return nil
	}
	from, errFrom := strconv.Atoi(bounds[0])
	to, errTo := strconv.Atoi(bounds[1])
	format := "%d"
	switch {
	case errFrom == nil && errTo == nil:
		if len(bounds[0]) > 1 && bounds[0][0] == '0' || len(bounds[1]) > 1 && bounds[1][0] == '0' {
			format = "%0" + strconv.Itoa(min(max(len(bounds[0]), len(bounds[1])), 20)) + "d"
		}
	case len(bounds[0]) == 1 && len(bounds[1]) == 1:
		from = int(bounds[0][0])
		to = int(bounds[1][0])
		format = "%c"
		low, high := min(from, to), max(from, to)
		if (low < 'a' || high > 'z') && (low < 'A' || high > 'Z') {
			return []string{argv.AnyWords}
		}
	case !argv.Known(inside):
		return []string{argv.AnyWords}
	default:
		return nil
	}
	step := 1
	if len(bounds) == 3 {
		step, _ = strconv.Atoi(bounds[2])
		if step < 1 || step > paths.MaxMatches {
			return []string{argv.AnyWords}
		}
	}
	if to < from {
		step = -step
	}
	var items []string
	for n := from; min(from, to) <= n && n <= max(from, to) &&
		len(items) <= paths.MaxMatches; n += step {
		items = append(items, fmt.Sprintf(format, n))
	}
	return items
}
