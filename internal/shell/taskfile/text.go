package taskfile

import "strings"

// cutOutsideQuotes is strings.Cut that looks past quotes and round brackets.
func cutOutsideQuotes(text string, separator byte) (before, after string, found bool) {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote == '"':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == separator && depth == 0:
			return text[:i], text[i+1:], true
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return text, "", false
}

func isQuoted(word string) bool {
	return len(word) > 1 && strings.ContainsAny(word[:1], "\"'`") && word[len(word)-1] == word[0]
}

func unquote(word string) string {
	if !isQuoted(word) {
		return word
	}
	return strings.ReplaceAll(word[1:len(word)-1], `\`+word[:1], word[:1])
}

// indexOutsideBrackets finds one of some characters outside the brackets of a Makefile.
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

// cutOutsideBrackets is strings.Cut by indexOutsideBrackets.
func cutOutsideBrackets(text, characters string) (before, after string, found bool) {
	if i := indexOutsideBrackets(text, characters); i >= 0 {
		return text[:i], text[i+1:], true
	}
	return text, "", false
}
