package mask

import (
	"strings"

	"sayso/internal/secrets"
)

// scanner finds secrets that are known by how they are written, wherever they
// are: tokens, addresses, headers, and names with a value in JSON, code or SQL.
type scanner struct {
	text  string
	spans []span
}

func shapeSpans(text string) []span {
	s := scanner{text: text}
	for at := 0; at < len(text); {
		at = s.step(at)
	}
	return s.spans
}

// hide notes a span, and returns where to go on.
func (s *scanner) hide(from, to int, mark string) int {
	s.spans = append(s.spans, span{from, to, mark})
	return to
}

// step handles what begins at start, and returns where the next thing does.
func (s *scanner) step(start int) int {
	end := skip(s.text, start, isWord)
	if end == start {
		return s.punctuation(start)
	}
	word := s.text[start:end]
	if from, ok := token(word); ok {
		return s.hide(start+from, skip(s.text, end, isEncoded), Secret)
	}
	if next := s.keyword(word, end); next > end {
		return next
	}
	if next := s.login(end); next > end {
		return next
	}
	return s.named(start, end)
}

func (s *scanner) punctuation(at int) int {
	switch rest := s.text[at:]; {
	case startsWithAny(rest, `\n`, `\t`):
		return at + 2
	case markLength(rest) > 0:
		return at + markLength(rest)
	case strings.HasPrefix(rest, "://"):
		return s.address(at + len("://"))
	case strings.HasPrefix(rest, "<<<"):
		return s.value(skip(s.text, at+len("<<<"), isBlank), Contents)
	}
	return at + 1
}

// keyword handles the words that say something about what follows them.
func (s *scanner) keyword(word string, end int) int {
	rest := s.text[end:]
	switch word {
	case "PASSWORD", "password", "BY", "by":
		// SQL: WITH PASSWORD 'x', IDENTIFIED BY 'x'.
		isSQL := word != "by" || strings.HasSuffix(s.text[:end], "identified by")
		if isSQL && len(rest) > 2 && strings.HasPrefix(rest, " '") && !isSpace(rest[2]) {
			return s.value(end+1, Secret)
		}
	case "Bearer", "bearer":
		if at := skip(s.text, end, isBlank); at > end && skip(s.text, at, isWord)-at >= shortestToken {
			return s.value(at, Secret)
		}
	case "hooks.slack.com", "hooks.zapier.com", "discord.com", "discordapp.com", "api.telegram.org":
		for _, path := range [...]string{"/services/", "/hooks/catch/", "/api/webhooks/", "/bot"} {
			if strings.HasPrefix(rest, path) {
				return s.value(end+len(path), Secret)
			}
		}
	case "sqlplus", "expdp", "impdp", "sqlldr", "thin":
		return s.oracleLogin(end)
	}
	return end
}

// longestLogin bounds the search for the end of a password.
const longestLogin = 200

// near gives the text from start up to a space or a quote.
func (s *scanner) near(start int) string {
	return s.text[start:skip(s.text[:min(len(s.text), start+longestLogin)], start, isBare)]
}

// login hides the password of user:password@tcp(host), given where the user ends.
func (s *scanner) login(userEnd int) int {
	if !strings.HasPrefix(s.text[userEnd:], ":") || strings.HasPrefix(s.text[userEnd:], "://") {
		return userEnd
	}
	rest := s.near(userEnd + 1)
	for _, host := range [...]string{"@tcp(", "@unix(", "@cloudsql(", "@(", "@/"} {
		if password, _, ok := strings.Cut(rest, host); ok && !isVariable(password) {
			return s.hide(userEnd+1, userEnd+1+len(password), Secret)
		}
	}
	return userEnd
}

// oracleLogin hides the password of user/password@host.
func (s *scanner) oracleLogin(after int) int {
	start := skip(s.text, after, func(c byte) bool { return !isBare(c) || c == ':' })
	if strings.HasPrefix(s.text[start:], "-") {
		start = skip(s.text, start+len(s.near(start)), isBlank)
	}
	login, _, _ := strings.Cut(s.near(start), "@")
	user, password, ok := strings.Cut(login, "/")
	if !ok || user == "" || isVariable(password) || !strings.Contains(s.near(start), "@") {
		return after
	}
	return s.hide(start+len(user)+1, start+len(login), Secret)
}

// address hides the password of a URL, or a user name long enough to be a token.
func (s *scanner) address(start int) int {
	const longestName = 15
	end := skip(s.text, start, func(c byte) bool { return isBare(c) && c != '/' })
	host := s.text[start:end]
	// A password may hold a slash that nobody escaped; a port is all digits.
	_, port, _ := strings.Cut(host, ":")
	if !strings.ContainsAny(host, "@[$") && !all(port, isDigit) {
		host = s.text[start : end+len(s.near(end))]
	}
	at := strings.LastIndexByte(host, '@')
	if at < 0 {
		return start
	}
	user, password, _ := strings.Cut(host[:at], ":")
	_, isToken := token(user)
	standsAlone := password == "" || password == "x-oauth-basic"
	switch {
	case isToken || len(user) > longestName && standsAlone && !isVariable(user):
		return s.hide(start, start+at, Secret)
	case password != "" && !isVariable(password):
		return s.hide(start+len(user)+1, start+at, Secret)
	}
	return start + at
}

// named hides what = or : gives to the word at text[start:end], if it is named like a secret.
func (s *scanner) named(start, end int) int {
	name := s.text[start:end]
	// The name may be quoted, as in JSON or env["NAME"].
	closes := func(c byte) bool { return isQuote(c) || c == '\\' || c == ']' }
	after := skip(s.text[:min(len(s.text), end+3)], end, closes)
	sign := skip(s.text, after, isBlank)
	rest := s.text[sign:]
	if !startsWithAny(rest, "=", ":") || startsWithAny(rest, "===", "::", "://") {
		return end
	}
	isColon := rest[0] == ':'
	at := skip(s.text, sign+1, func(c byte) bool { return c == '=' || c == '>' })
	if isColon || sign > after {
		at = skip(s.text, at, isBlank)
	}
	inQuery := start > 0 && (s.text[start-1] == '?' || s.text[start-1] == '&')
	switch {
	case isColon && isHeader(name) && !startsWithAny(s.text[at:], `"`, `'`, `\`):
		return s.header(at)
	case secrets.Name(name) || inQuery && isSecretParameter(name):
		return s.value(at, Secret)
	}
	return end
}

func isSecretParameter(name string) bool {
	name = strings.ToLower(name)
	return has("key sig code", name) || strings.HasSuffix(name, "signature")
}

func isHeader(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "authorization") || strings.HasSuffix(name, "cookie")
}

// header hides a value that may hold spaces, and keeps a scheme such as Bearer.
func (s *scanner) header(start int) int {
	end := skip(s.text, start, func(c byte) bool { return !isQuote(c) && c != '\n' })
	scheme, _, _ := strings.Cut(s.text[start:end], " ")
	if has("bearer basic token", strings.ToLower(scheme)) {
		start = skip(s.text, start+len(scheme), isBlank)
	}
	if isVariable(s.text[start:end]) {
		return end
	}
	if start == end && end+1 < len(s.text) && isWord(s.text[end+1]) && isQuote(s.text[end]) {
		return s.value(start, Secret)
	}
	return s.hide(start, end, Secret)
}

// value hides the shell word or quoted string at start, unless it only says where the value is.
func (s *scanner) value(start int, mark string) int {
	rest := s.text[start:]
	inner := strings.TrimPrefix(rest, `"`)
	if markLength(rest) > 0 || fetchesValue(inner) {
		return start
	}
	if strings.HasPrefix(inner, "$(") {
		from := len(s.text) - len(inner) + len("$(")
		return s.hide(from, indexFrom(s.text, from, ")"), mark)
	}
	end := valueEnd(s.text, start)
	w := newWord(s.text[start:end], start)
	w.hide(0, mark)
	if w.mark != "" {
		s.spans = append(s.spans, w.hidden())
	}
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
			opensString := closing < len(s) && isWord(s[at+1])
			if at > start && s[at-1] != '$' && !opensString {
				return at
			}
			at = min(len(s), closing+1)
			if startsWithAny(s[at:], ",", "}", "]", ")") {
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
