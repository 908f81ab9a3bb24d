package mask

import "strings"

// named hides the value of the word at text[start:end], if it is named like a secret.
func (m *scanner) named(start, end int) int {
	name := m.text[start:end]
	// The name may be quoted, as in JSON or env["NAME"].
	after := skip(m.text[:min(len(m.text), end+3)], end, func(c byte) bool { return isQuote(c) || c == '\\' || c == ']' })
	at := skip(m.text, after, isBlank)
	if at == len(m.text) || strings.HasPrefix(m.text[at:], "===") {
		return end
	}
	sign := m.text[at]
	switch {
	case sign == '=' || sign == ':' && !strings.HasPrefix(m.text[at:], "::") && !strings.HasPrefix(m.text[at:], "://"):
		spaced := sign == ':' || at > after
		if at = skip(m.text, at+1, func(c byte) bool { return c == '=' || c == '>' }); spaced {
			at = skip(m.text, at, isBlank)
		}
	case at > end && after == end && sign != '-' && sign != '<' && sign != '>' &&
		(name[0] == '-' || m.setting && strings.ContainsAny(name, "_.-")):
		if strings.HasPrefix(m.text[at:], "\\\n") {
			at = skip(m.text, at+2, isBlank)
		}
	default:
		return end
	}
	inQuery := start > 0 && (m.text[start-1] == '?' || m.text[start-1] == '&')
	switch {
	case sign == ':' && isHeader(name) && at < len(m.text) && !isQuote(m.text[at]) && m.text[at] != '\\':
		return m.header(at)
	case isSecretName(name) || inQuery && isSecretParameter(name):
		return m.argument(start, at)
	}
	return end
}

// argument hides the value at text[at:] of the name at text[start:]. If one pair
// of quotes holds both, it lasts to their end, unless they hold a script for -c.
func (m *scanner) argument(start, at int) int {
	copied := m.copied
	end := m.value(at, Secret)
	if start < 2 || m.copied == copied || !isQuote(m.text[start-1]) || !isBlank(m.text[start-2]) ||
		strings.HasSuffix(m.text[:start-1], "c ") {
		return end
	}
	if closing := quoteEnd(m.text, start-1); closing > end && m.copied == end {
		m.found.add(m.text[end:closing])
		m.copied = closing
	}
	return end
}

func isSecretParameter(name string) bool {
	name = strings.ToLower(name)
	return name == "key" || name == "sig" || name == "code" || strings.HasSuffix(name, "signature")
}

func isHeader(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "authorization") || strings.HasSuffix(name, "cookie")
}

// header hides a value that may hold spaces, and keeps a scheme such as Bearer.
func (m *scanner) header(start int) int {
	end := skip(m.text, start, func(c byte) bool { return !isQuote(c) && c != '\n' })
	scheme, _, _ := strings.Cut(m.text[start:end], " ")
	switch strings.ToLower(scheme) {
	case "bearer", "basic", "token":
		start = skip(m.text, start+len(scheme), isBlank)
	}
	if isVariable(m.text[start:end]) {
		return end
	}
	if start == end && end+1 < len(m.text) && isWord(m.text[end+1]) && isQuote(m.text[end]) {
		return m.value(start, Secret)
	}
	return m.hide(start, end, Secret)
}

// isSecretName judges a name by its parts: API_KEY, clientSecret, --db-password.
func isSecretName(name string) bool {
	if name == "PWD" {
		return false
	}
	parts := nameParts(name)
	secret := false
	for i, part := range parts {
		last := i == len(parts)-1
		switch part {
		case "no", "max":
			if i == 0 {
				return false
			}
		case "file", "path", "dir", "stdin", "name", "id", "type", "count", "limit", "length", "helper", "endpoint",
			"go", "py", "js", "ts", "rs", "txt", "md", "json", "yaml", "yml":
			secret = secret && !last
		case "pass", "pwd", "pw", "auth", "authorization", "cookie", "pat", "jwt", "creds", "bearer", "otp", "dsn":
			secret = secret || last
		case "key":
			secret = secret || i > 0 && !isPlainKey(parts[i-1])
		default:
			secret = secret || isSecretWord(part)
		}
	}
	return secret
}

func isPlainKey(kind string) bool {
	switch kind {
	case "sort", "cache", "primary", "foreign", "partition", "public", "host":
		return true
	}
	return false
}

// isSecretWord also knows names that are run together, as in PGPASSWORD.
func isSecretWord(word string) bool {
	for _, ending := range [...]string{
		"password", "passwd", "passphrase", "secret", "token", "credential", "credentials",
		"apikey", "accesskey", "secretkey", "privatekey", "authkey", "sshpass", "storepass", "keypass", "dbpass", "requirepass",
	} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// nameParts splits at anything but letters, and where a capital follows a small letter.
func nameParts(name string) (parts []string) {
	lower := strings.ToLower(name)
	for at := 0; at < len(name); {
		end := skip(name, skip(name, at, isUpper), func(c byte) bool { return isLetter(c) && !isUpper(c) })
		if end > at {
			parts = append(parts, lower[at:end])
		}
		at = max(end, at+1)
	}
	return parts
}

// Mentions reports whether prose speaks of a secret, so that a reply to it may be one.
func Mentions(prose string) bool {
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(prose), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if isSecretWord(word) || isSecretWord(previous+word) || word == "pin" && previous != "to" {
			return true
		}
		previous = word
	}
	return false
}
