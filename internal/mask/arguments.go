package mask

import (
	"strings"

	"sayso/internal/secrets"
)

// markArguments marks the words of one command that are secret by their place.
// A program is looked for in every word, which sees through sudo, docker exec and npx.
func markArguments(words []word) {
	if markStoredValues(words) {
		return
	}
	var running program
	setting := ""
	for i := range words {
		w := &words[i]
		rest := words[i:]
		switch {
		case w.mark != "":
		case w.isFlag():
			if !running.markFlag(rest) {
				markNamedFlag(rest)
			}
		case has(running.verbs, strings.ToLower(w.text)):
			markOperand(rest[1:], running.skipped)
		case setting != "" && namesSetting(w.text, setting):
			markValue(rest)
		default:
			markAssignment(words, i)
			if named, ok := programNamed(programName(w.text)); ok {
				running = named
			}
			if running.verbs == itself {
				markOperand(rest[1:], running.skipped)
				running.verbs = ""
			}
		}
		switch w.text {
		case "set", "SET", "setx", "setenv", "config", "ENV":
			setting = w.text
		}
	}
}

// namesSetting is true of a secret's name where a space joins it to its value.
// After "config", a plain word is more likely a subcommand or a folder.
func namesSetting(name, after string) bool {
	isPlain := all(name, func(c byte) bool { return isLetter(c) && !isUpper(c) })
	if strings.HasPrefix(name, "set-") || strings.Contains(name, "=") || after == "config" && isPlain {
		return false
	}
	return secrets.Name(name)
}

// markValue hides the word after words[0].
func markValue(words []word) {
	if len(words) > 1 && !words[1].isFlag() {
		words[1].hide(0, Secret)
	}
}

// markOperand hides the word that is no flag and has skipped such words before it.
func markOperand(words []word, skipped int) {
	const reach = 16
	for i := range words[:min(len(words), reach)] {
		if words[i].isFlag() {
			continue
		}
		if skipped == 0 {
			words[i].hide(0, Secret)
			return
		}
		skipped--
	}
}

// markAssignment hides the value of NAME=value, if the name is a secret's.
func markAssignment(words []word, i int) {
	name, _, ok := strings.Cut(words[i].text, "=")
	if !ok || !all(strings.TrimSuffix(name, "+"), isWord) || !secrets.Name(name) {
		return
	}
	// In sh -c 'TOKEN=x make', the value ends at the space.
	isScript := i > 0 && words[i-1].isFlag() && strings.HasSuffix(words[i-1].text, "c")
	if !isScript {
		words[i].hide(len(name)+1, Secret)
	}
}

// flagValue finds the value of the flag words[0], which is length bytes long:
// the rest of its word, or else the next word.
func flagValue(words []word, length int) (value *word, from int) {
	flag := &words[0]
	switch {
	case length < len(flag.text) && flag.text[length] == '=':
		return flag, length + 1
	case length < len(flag.text):
		return flag, length
	case len(words) > 1 && !words[1].isFlag():
		return &words[1], 0
	}
	return &word{}, 0
}

// markNamedFlag handles the flag words[0] if it means the same to every program.
func markNamedFlag(words []word) {
	name, _, _ := strings.Cut(words[0].text, "=")
	value, from := flagValue(words, len(name))
	switch name {
	case "-u", "-U", "--user", "--proxy-user":
		markLogin(value, from, ":")
	case "-H", "--header":
		markHeader(value, from)
	case "--from-literal":
		markAfter(value, from, "=")
	default:
		inner, _, assigns := strings.Cut(value.text[from:], "=")
		if all(name, isWord) && secrets.Name(name) {
			value.hide(from, Secret)
		} else if from > 0 && assigns && secrets.Name(inner) { // --env=TOKEN=x
			markAfter(value, from, "=")
		}
	}
}

// markAfter hides what follows the first separator from an offset on.
func markAfter(w *word, from int, separator string) {
	if at := indexFrom(w.text, from, separator); at < len(w.text) {
		markInside(w, from, at+len(separator))
	}
}

// markInside hides from at on, in a value that starts at from and may have quotes of its own.
func markInside(w *word, from, at int) {
	if value := w.text[from:]; from > 0 && isQuoted(value) {
		w.text = w.text[:len(w.text)-1]
		w.literal = value[0] == '\''
		w.quotes++
	}
	w.hide(min(at, len(w.text)), Secret)
}

// markLogin hides the second half of user:password.
func markLogin(w *word, from int, separator string) {
	user, password, _ := strings.Cut(w.text[from:], separator)
	secretFrom, isToken := token(user)
	switch {
	case isToken:
		markInside(w, from, from+secretFrom)
	case isNumberPair(w.text[from:]):
	case strings.HasPrefix(password, "//"): // an address
	case strings.HasPrefix(user, "+"): // date -u +%H:%M
	default:
		markAfter(w, from, separator)
	}
}

// isNumberPair is true of a user with a group, or of two ports.
func isNumberPair(s string) bool {
	first, second, ok := strings.Cut(s, ":")
	return ok && all(first, isDigit) && all(second, isDigit)
}

// markHeader hides all of a header's value. Those with a scheme are known by their shape.
func markHeader(w *word, from int) {
	name, _, ok := strings.Cut(w.text[from:], ":")
	if ok && !isHeader(name) && secrets.Name(name) {
		markInside(w, from, skip(w.text, from+len(name)+1, isBlank))
	}
}
