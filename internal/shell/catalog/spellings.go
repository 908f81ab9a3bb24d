package catalog

import (
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// noteSpellings adds the other spellings of the flags that were given.
func (c *call) noteSpellings(groups string) {
	for group := range strings.FieldsSeq(groups) {
		spellings := strings.ReplaceAll(group, ",", " ")
		isSpelled := func(word string) bool { return mayBeOneOf(spellings, word) }
		// A flag that the entry leaves out, so that it asks, is only among the words.
		if c.has(spellings) || c.hasUnknownArg && slices.ContainsFunc(c.step.Words, isSpelled) {
			c.spells(spellings)
		}
	}
}

// mayBeOneOf reports whether a word abbreviates one of some flags, or has one in its cluster.
func mayBeOneOf(flags, word string) bool {
	if strings.HasPrefix(word, "--") {
		return word != "--" && abbreviates(word, flags)
	}
	isFlag := func(letter rune) bool { return argv.Among(flags, "-"+string(letter)) }
	return strings.HasPrefix(word, "-") && !strings.Contains(word, " ") &&
		strings.ContainsFunc(word[1:], isFlag)
}

// spells says that the call amounts to some flags, with spaces between.
func (c *call) spells(flags string) {
	c.step.Spellings = append(c.step.Spellings, strings.Fields(flags)...)
}
