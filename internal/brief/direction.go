package brief

import (
	"strings"

	"golang.org/x/text/unicode/bidi"
)

// InOrder keeps the parts of a command or a path in their order on screen. Between
// right-to-left words a desktop would swap them, and draw > as <.
func InOrder(exact string) string {
	const leftToRightMark = '\u200e'
	if !strings.ContainsFunc(exact, isRightToLeft) {
		return exact
	}
	var out strings.Builder
	out.WriteRune(leftToRightMark)
	inWord := false
	for _, r := range exact {
		if inWord && !isRightToLeft(r) && classOf(r) != bidi.NSM {
			out.WriteRune(leftToRightMark)
			inWord = false
		}
		inWord = inWord || isRightToLeft(r)
		out.WriteRune(r)
	}
	return out.String()
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func isRightToLeft(r rune) bool { return classOf(r) == bidi.R || classOf(r) == bidi.AL }
