package mask

import "strings"

// markStoredValues handles a command that puts values into a store of secrets,
// whatever they are named, and reports whether this is one.
func markStoredValues(words []word) bool {
	verb := storeVerb(words)
	if verb < 0 {
		return false
	}
	const valueFlags = "-b --body --value --secret-string --secret-binary --plaintext --data"
	takesOperands := !has("create update patch write", words[verb].text)
	operands := 0
	for i := verb + 1; i < len(words); i++ {
		w := &words[i]
		name, _, assigns := strings.Cut(w.text, "=")
		switch {
		case w.mark != "" || w.text == "--secret":
		case has(valueFlags, name):
			value, from := flagValue(words[i:], len(name))
			value.hide(from, Secret)
		case w.isFlag():
			markNamedFlag(words[i:])
		case assigns && all(name, isWord) && !strings.HasSuffix(w.text, "=") || assigns && operands == 0:
			markAfter(w, 0, "=")
		case takesValue(words[i-1]):
		default:
			if operands > 0 && takesOperands {
				w.hide(0, Secret)
			}
			operands++
		}
	}
	markArguments(words[:verb:verb])
	return true
}

// takesValue is true of a flag that the next word may belong to.
func takesValue(w word) bool {
	return w.isFlag() && !has("-- --secret", w.text) && !strings.Contains(w.text, "=")
}

// storeVerb finds the word that makes a command write to a store of secrets, or gives -1.
func storeVerb(words []word) int {
	declaresSecret := hasWord(words, "--secret")
	for i := 1; i < len(words); i++ {
		switch words[i].text {
		case "config:set", "env:set", "secrets:set", "functions:config:set",
			"put-parameter", "create-secret", "put-secret-value", "update-secret":
			return i
		case "set", "put", "create", "update", "patch", "write":
			store := words[i-1].text
			if isStore(store, words[i].text) || store == "config" && declaresSecret {
				return i
			}
		}
	}
	return -1
}

func isStore(name, verb string) bool {
	switch programName(name) {
	case "secret", "secrets", "user-secrets", "kv", "vault", "bao":
		return true
	case "env", "variable", "variables", "dotenv", "dotenvx":
		return verb == "set"
	}
	return false
}
