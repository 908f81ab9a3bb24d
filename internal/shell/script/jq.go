package script

import (
	"strings"

	"sayso/internal/shell/argv"
)

// JQ reads a filter in the language of jq and yq.
func JQ(filter string) Behavior {
	var does Behavior
	for _, name := range filterNames(filter) {
		switch {
		case argv.Among("env ENV strenv envsubst", name):
			does.ReadsEnvironment = true
		case argv.Among("import include modulemeta eval system", name),
			argv.HasPrefix(name, "load", "strload", "xmlload"):
			does.ReachesOut = true
		}
	}
	return does
}

// filterNames lists the functions and variables that a filter names, leaving
// out fields and text.
func filterNames(filter string) []string {
	var names []string
	// open has, for each bracket, whether its close goes back into a string.
	var open []bool
	// A comment could hold a quote, so with one about, text counts too.
	inString, strict := false, false
	for i := 0; i < len(filter); i++ {
		switch c := filter[i]; {
		case inString && strings.HasPrefix(filter[i:], `\(`):
			open = append(open, true)
			inString = false
			i++
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString && !strict
		case inString:
		case c == '#':
			strict = true
		case c == '(':
			open = append(open, false)
		case c == ')' && len(open) > 0:
			inString = open[len(open)-1] && !strict
			open = open[:len(open)-1]
		case argv.IsWordByte(c):
			start := i
			for i+1 < len(filter) && argv.IsWordByte(filter[i+1]) {
				i++
			}
			isKey := start > 0 && filter[start-1] != '$' && strings.HasPrefix(filter[i+1:], ":") &&
				strings.ContainsAny(filter[max(start-2, 0):start], "{,")
			if (start == 0 || filter[start-1] != '.') && !isKey {
				names = append(names, filter[start:i+1])
			}
		}
	}
	return names
}
