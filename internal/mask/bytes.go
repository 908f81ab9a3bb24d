package mask

import "strings"

// skip finds the first byte from at onwards that over does not hold of, or the end of s.
func skip(s string, at int, over func(byte) bool) int {
	for at < len(s) && over(s[at]) {
		at++
	}
	return at
}

func all(s string, are func(byte) bool) bool { return skip(s, 0, are) == len(s) }

// indexFrom finds sub from at onwards, or the end of s.
func indexFrom(s string, at int, sub string) int {
	if i := strings.Index(s[at:], sub); i >= 0 {
		return at + i
	}
	return len(s)
}

// quoteEnd finds the quote that closes the one at open, or the end of s.
func quoteEnd(s string, open int) int {
	for at := open + 1; at < len(s); at++ {
		if s[at] == s[open] {
			return at
		}
		if s[at] == '\\' && s[open] == '"' {
			at++
		}
	}
	return len(s)
}

// has reports whether word is in a list that spaces divide.
func has(list, word string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return word != ""
		}
	}
	return false
}

// isVariable is true of $NAME and ${NAME}. Names with small letters could be passwords.
func isVariable(s string) bool {
	name, ok := strings.CutPrefix(s, "$")
	name = strings.Trim(name, "{}")
	return ok && name != "" && isUpper(name[0]) &&
		all(name, func(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' })
}

func isUpper(c byte) bool   { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool  { return isUpper(c) || 'a' <= c && c <= 'z' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isName(c byte) bool    { return isLetter(c) || isDigit(c) || c == '_' }
func isWord(c byte) bool    { return isName(c) || c == '-' || c == '.' }
func isEncoded(c byte) bool { return isWord(c) || c == '+' || c == '=' }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isSpace(c byte) bool   { return isBlank(c) || c == '\n' || c == '\r' }
func isQuote(c byte) bool   { return c == '"' || c == '\'' }
func isBare(c byte) bool    { return !isSpace(c) && !isQuote(c) }
