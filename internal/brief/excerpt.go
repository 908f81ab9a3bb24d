package brief

import (
	"strings"

	"sayso/internal/words"
)

// FirstSentence is how an agent's message starts, safe to show and without its Markdown.
func FirstSentence(message string) string {
	line := firstLine(message)
	if end := strings.Index(line, ". "); end > 0 {
		line = line[:end+1]
	}
	return words.Short(line, sentenceRoom)
}

// LastSentence is how an agent's message ends, which is where it asks.
func LastSentence(message string) string {
	message = strings.TrimSpace(message)
	line := firstLine(message[strings.LastIndex(message, "\n")+1:])
	if end := strings.LastIndex(line, ". "); end > 0 {
		line = line[end+2:]
	}
	return words.Short(line, sentenceRoom)
}

func firstLine(markdown string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(markdown), "\n")
	line = strings.NewReplacer("**", "", "`", "").Replace(line)
	return strings.TrimSpace(strings.TrimLeft(line, "#>*- "))
}
