// Package mask takes secrets and the contents of files out of text that is to
// be stored. It knows secrets by their shape and by the name they are given,
// so a bare password in an unknown place is kept.
//
// It runs while an agent waits, so it reads the text once, with no regular
// expressions, and stops when it has as much as will be kept.
package mask

import (
	"strings"
	"unicode/utf8"
)

// What stands in the place of text that was taken out.
const (
	Secret   = "[secret]"
	Contents = "[contents]"
	cutMark  = "…"
)

// Text gives s as valid UTF-8 of at most limit bytes, without its secrets.
func Text(s string, limit int) string {
	masked, _ := Find(s, limit)
	return masked
}

// Find is Text that also tells what it took out.
func Find(s string, limit int) (string, Found) {
	m := scanner{text: withoutBlocks(s)}
	masked := m.run(limit)
	return masked, m.found
}

func (m *scanner) run(limit int) string {
	at := 0
	for at < len(m.text) && len(m.out)+at-m.copied <= limit {
		at = max(m.step(at), m.copied)
	}
	kept := m.text[m.copied:at]
	if m.out != nil {
		kept = string(m.out) + kept[:min(len(kept), limit+1)]
	}
	return cut(kept, limit, at == len(m.text))
}

// cut marks the end of s if it is too long, or was not whole to begin with.
func cut(s string, limit int, whole bool) string {
	whole = whole && len(s) <= limit
	s = strings.ToValidUTF8(s[:min(len(s), limit+utf8.UTFMax)], "?")
	if whole {
		return s
	}
	return strings.ToValidUTF8(s[:min(len(s), limit-len(cutMark))], "") + cutMark
}

// scanner walks the text word by word.
type scanner struct {
	text string
	// out is the masked form of text[:copied].
	out    []byte
	copied int
	found  Found
	// flags are short flags that take a secret in the current command.
	flags string
	// setting is true after a word such as "set", where a space joins a name to its value.
	setting bool
	// echoed is where the arguments of the latest echo end.
	echoed int
	// cited is where the latest citation in prose ends.
	prose bool
	cited int
}

// hide puts mark in the place of text[from:to], and returns where to go on.
func (m *scanner) hide(from, to int, mark string) int {
	if from < to {
		if from < m.cited {
			to = m.cited
		}
		if mark == Secret {
			m.found.add(m.text[from:to])
		}
		m.out = append(append(m.out, m.text[m.copied:from]...), mark...)
		m.copied = to
	}
	return to
}

// step handles what begins at start, and returns where the next thing does.
func (m *scanner) step(start int) int {
	end := skip(m.text, start, isWord)
	if end == start {
		return m.punctuation(start)
	}
	word := m.text[start:end]
	if from, ok := token(word); ok {
		return m.hide(start+from, skip(m.text, end, isEncoded), Secret)
	}
	if next := m.keyword(word, end); next > end {
		return next
	}
	if word[0] == '-' {
		if next := m.flag(start, end); next > end || m.copied == end {
			return next
		}
	}
	return m.named(start, end)
}

func (m *scanner) punctuation(at int) int {
	rest := m.text[at:]
	if m.prose && at >= m.cited && strings.HasPrefix(rest, "“") {
		m.cited = indexFrom(m.text, at, "”")
	}
	switch rest[0] {
	case '\\':
		if len(rest) > 1 && strings.IndexByte("\n\rnt", rest[1]) >= 0 {
			return at + 2
		}
	case '\n', ';', '|', '&':
		m.flags, m.setting = "", false
	case ':':
		if strings.HasPrefix(rest, "://") {
			return m.address(at + len("://"))
		}
	case '<':
		if strings.HasPrefix(rest, "<<<") {
			return m.value(skip(m.text, at+len("<<<"), isBlank), Contents)
		}
	}
	return at + 1
}

// address hides the password of a URL, or a user name long enough to be a token.
func (m *scanner) address(start int) int {
	const longestName = 15
	end := skip(m.text, start, func(c byte) bool { return !isSpace(c) && !isQuote(c) && c != '/' })
	host := m.text[start:end]
	// A password may hold a slash that nobody escaped; a port is all digits.
	if _, port, ok := strings.Cut(host, ":"); ok && !strings.ContainsAny(host, "@[$") && skip(port, 0, isDigit) < len(port) {
		host = m.text[start:skip(m.text[:min(len(m.text), end+200)], end, func(c byte) bool { return !isSpace(c) && !isQuote(c) })]
	}
	at := strings.LastIndexByte(host, '@')
	if at < 0 {
		return start
	}
	user, password, ok := strings.Cut(host[:at], ":")
	_, isToken := token(user)
	switch {
	case isToken || len(user) > longestName && (!ok || password == "" || password == "x-oauth-basic") && !isVariable(user):
		return m.hide(start, start+at, Secret)
	case ok && !isVariable(password):
		return m.hide(start+len(user)+1, start+at, Secret)
	}
	return start + at
}

// value hides the shell word or quoted string at start, unless it only names a variable.
func (m *scanner) value(start int, mark string) int {
	// A command that fetches a secret is worth keeping, unless it spells one out.
	if command, ok := strings.CutPrefix(strings.TrimPrefix(m.text[start:], `"`), "$("); ok {
		if !strings.HasPrefix(command, "echo") && !strings.HasPrefix(command, "printf") {
			return start
		}
		from := len(m.text) - len(command)
		return m.hide(from, indexFrom(m.text, from, ")"), mark)
	}
	end := valueEnd(m.text, start)
	from, to := start, end
	if to-from >= 2 && isQuote(m.text[from]) && m.text[to-1] == m.text[from] {
		from, to = from+1, to-1
	}
	if isVariable(m.text[from:to]) && m.text[start] != '\'' {
		return end
	}
	m.hide(from, to, mark)
	return end
}

func valueEnd(s string, start int) int {
	if strings.HasPrefix(s[start:], `\"`) { // JSON inside a quoted argument
		return min(len(s), indexFrom(s, start+2, `\"`)+2)
	}
	at := start
	for at < len(s) {
		switch c := s[at]; {
		case isQuote(c):
			closing := quoteEnd(s, at)
			// Later in a word, a quote may well close the string that the word is in.
			if at > start && s[at-1] != '$' && (closing == len(s) || at+1 == len(s) || !isWord(s[at+1])) {
				return at
			}
			if at = min(len(s), closing+1); at < len(s) && strings.IndexByte(",}])", s[at]) >= 0 {
				return at
			}
		case c == '\\':
			at = min(len(s), at+2)
		case isSpace(c) || c == ';' || c == '&' || c == '|':
			return at
		default:
			at++
		}
	}
	return at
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

// isVariable is true of $NAME and ${NAME}. Names with small letters could be passwords.
func isVariable(s string) bool {
	name, ok := strings.CutPrefix(s, "$")
	name = strings.Trim(name, "{}")
	return ok && name != "" && isUpper(name[0]) &&
		skip(name, 0, func(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' }) == len(name)
}

func skip(s string, at int, over func(byte) bool) int {
	for at < len(s) && over(s[at]) {
		at++
	}
	return at
}

// indexFrom finds sub from at onwards, or the end of s.
func indexFrom(s string, at int, sub string) int {
	if i := strings.Index(s[at:], sub); i >= 0 {
		return at + i
	}
	return len(s)
}

func isUpper(c byte) bool   { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool  { return isUpper(c &^ 0x20) }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isName(c byte) bool    { return isLetter(c) || isDigit(c) || c == '_' }
func isWord(c byte) bool    { return isName(c) || c == '-' || c == '.' }
func isEncoded(c byte) bool { return isWord(c) || c == '+' || c == '=' }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isSpace(c byte) bool   { return isBlank(c) || c == '\n' || c == '\r' }
func isQuote(c byte) bool   { return c == '"' || c == '\'' }
