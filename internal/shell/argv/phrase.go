package argv

import (
	"strings"

	"sayso/internal/words"
)

// Name is a word as the argument of a sentence, with "…" for each mark.
func Name(word string) words.Name {
	return words.Name(strings.Map(markToEllipsis, word))
}

// Quoted is Name in quotation marks.
func Quoted(word string) words.Sentence { return words.Quoted(Name(word)) }

// QuotedCommand is Quoted for a program with its arguments.
func QuotedCommand(command []string) words.Sentence {
	readable := make(words.Command, len(command))
	for i, word := range command {
		readable[i] = string(Name(word))
	}
	return words.Quoted(readable)
}

func markToEllipsis(r rune) rune {
	if isMark(r) {
		return '…'
	}
	return r
}
