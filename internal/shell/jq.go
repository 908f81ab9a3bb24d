package shell

import (
	"slices"
	"strings"
)

func jq(c *call) {
	if c.part.minor = len(c.operands) < 2; len(c.operands) > 0 {
		c.checkFilter(c.operands[0])
	}
}

// yq takes "eval" before its filter, or a file in place of one.
func yq(c *call) {
	for _, word := range c.operands[:min(len(c.operands), 2)] {
		c.checkFilter(word)
	}
	if len(c.operands) > 0 && (c.exists(c.dir, c.operands[0]) || len(c.operands) == 1) {
		if c.use(roleRead, c.operands[0]); c.has("-i --inplace") {
			c.use(roleWrite, c.operands[0])
		}
	}
}

// checkFilter judges a program in the language of jq and yq, which can reach
// the environment and other files.
func (c *call) checkFilter(filter string) {
	if Open(filter) {
		c.unclearWord(filter)
	}
	names := filterNames(filter)
	uses := func(list string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return has(list, name) })
	}
	if uses("env ENV strenv envsubst") {
		c.add(c.part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
	if uses("import include modulemeta eval system") || slices.ContainsFunc(names, func(name string) bool { return hasPrefix(name, "load", "strload", "xmlload") }) {
		c.unknown("The filter " + quoted(filter) + " can read other files.")
	}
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
			open, inString = append(open, true), false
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
			inString, open = open[len(open)-1] && !strict, open[:len(open)-1]
		case isWordByte(c):
			start := i
			for i+1 < len(filter) && isWordByte(filter[i+1]) {
				i++
			}
			isKey := start > 0 && filter[start-1] != '$' && strings.HasPrefix(filter[i+1:], ":") && strings.ContainsAny(filter[max(start-2, 0):start], "{,")
			if (start == 0 || filter[start-1] != '.') && !isKey {
				names = append(names, filter[start:i+1])
			}
		}
	}
	return names
}
