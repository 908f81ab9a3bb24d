package argv

import (
	"slices"
	"strings"
)

// Among reports whether word is in a list of words with spaces between them.
func Among(list, word string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for at := 0; ; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] <= ' ') &&
			(end == len(list) || list[end] <= ' ') {
			return true
		}
	}
}

// HasPrefix reports whether s starts with one of the prefixes.
func HasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return strings.HasPrefix(s, prefix)
	})
}

// SecretVariable reports whether a variable is named like a secret.
func SecretVariable(name string) bool {
	upper := strings.ToUpper(name)
	if name != upper && !strings.Contains(name, "_") {
		upper = strings.TrimSuffix(upper, "KEY") // a loop's $key is no secret
	}
	for piece := range strings.SplitSeq(upper, "_") {
		if Among("KEY PASS PAT PW AUTH DSN COOKIE CREDS JWT BEARER PRIVATE WEBHOOK", piece) &&
			upper != "SSH_AUTH_SOCK" {
			return true
		}
	}
	return strings.HasSuffix(upper, "_PWD") ||
		Among("DATABASE_URL DB_URL REDIS_URL POSTGRES_URL MONGODB_URI MONGO_URI MONGO_URL", upper) ||
		slices.ContainsFunc([]string{"TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE",
			"CREDENTIAL", "APIKEY", "CONNECTION_STRING"},
			func(piece string) bool {
				return strings.Contains(upper, piece) && !strings.Contains(upper, "TOKENIZER")
			})
}
