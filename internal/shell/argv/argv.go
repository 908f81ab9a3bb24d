// Package argv is about the words of a command line once the shell has expanded them.
//
// Some of their text is only known when the command runs. A mark, such as
// [AnyText], stands in for it, so that a word is still a plain string.
package argv

import (
	"path"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A value is a string in which marks stand for what is only known when the
// command runs. A command that holds a mark itself is refused.
const (
	// AnyText is any text, within one word.
	AnyText = "\x00"
	// Harmless is a harmless word, such as a number or a commit id, or nothing.
	Harmless = "\x01"
	// Found is any run of folders that a search went through. A pattern for
	// the file's name follows it, as in "src/\x02/*.go".
	Found = "\x02"
	// AnyWords is any number of words of any text.
	AnyWords = "\x03"

	// WordBreak and EmptyQuotes only live while a word is expanded: one splits it, and the
	// other keeps an empty pair of quotes from vanishing.
	WordBreak   = "\x04"
	EmptyQuotes = "\x05"
)

func isMark(r rune) bool { return r <= 5 }

// Known reports whether all of a word's text is known.
func Known(word string) bool { return !strings.ContainsFunc(word, isMark) }

// Arbitrary reports whether a word could be any text at all in some place.
func Arbitrary(word string) bool {
	return strings.Contains(word, AnyText) || strings.Contains(word, AnyWords)
}

// CouldBeFlag reports whether an unknown value could make a flag of a word.
func CouldBeFlag(word string) bool {
	return HasPrefix(strings.TrimLeft(word, Harmless), AnyText) || strings.Contains(word, AnyWords) ||
		strings.HasPrefix(word, Harmless) && HasPrefix(strings.TrimLeft(word, Harmless), "-") &&
			!strings.HasSuffix(word, Harmless)
}

// OrNothing is the output of a command that might not run. Harmless and Found
// names are always judged as if they could be missing, and plain text is not.
func OrNothing(out string) string {
	if out == "" || IsListing(out) {
		return out
	}
	return AnyText
}

// IsNumber reports whether a word is a whole number, or a mark for one.
func IsNumber(word string) bool {
	word = strings.TrimPrefix(word, "-")
	return word != "" && strings.Trim(word, "0123456789"+Harmless) == ""
}

// IsListing reports whether every line of a value is a harmless word or a name
// that a search found.
func IsListing(value string) bool {
	for line := range strings.SplitSeq(value, "\n") {
		if Arbitrary(line) || !strings.Contains(line, Found) && line != Harmless {
			return false
		}
	}
	return true
}

// IsAssignment reports whether a word is NAME=value.
func IsAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && syntax.ValidName(name)
}

// IsPlain reports whether text stays one harmless word when it is pasted into a recipe.
func IsPlain(text string) bool {
	return !strings.HasPrefix(text, "-") && !strings.ContainsFunc(text, func(r rune) bool {
		return r > 'z' || !IsWordByte(byte(r)) && !strings.ContainsRune("-./:", r)
	})
}

// IsWordByte reports whether c is an ASCII letter, a digit or "_".
func IsWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// ProgramName is what a program is called, without its folder or, where the
// system ignores them, its letter case and its ending.
func ProgramName(word string) string {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		name = strings.ToLower(name)
	}
	ending := path.Ext(name)
	if Among(".exe .cmd .bat .com", strings.ToLower(ending)) {
		return strings.ToLower(strings.TrimSuffix(name, ending))
	}
	return name
}
