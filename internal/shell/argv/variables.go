package argv

import "strings"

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
	for piece := range strings.FieldsSeq(secretPieces) {
		if strings.Contains(upper, piece) && !strings.Contains(upper, "TOKENIZER") {
			return true
		}
	}
	return strings.HasSuffix(upper, "_PWD") || Among(secretNames, upper)
}

// What makes a variable's name a secret's: all of it, or a piece anywhere in it.
const (
	secretNames  = "DATABASE_URL DB_URL REDIS_URL POSTGRES_URL MONGODB_URI MONGO_URI MONGO_URL"
	secretPieces = "TOKEN SECRET PASSWORD PASSWD PASSPHRASE CREDENTIAL APIKEY CONNECTION_STRING"
)
