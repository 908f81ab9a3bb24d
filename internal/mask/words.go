package mask

import (
	"slices"
	"strings"
)

// word is one argument of a command.
type word struct {
	// text lacks the quotes that are around all of it, and starts at the offset at.
	text string
	at   int
	// literal is set in single quotes, where $NAME is no variable.
	literal bool
	// mark replaces text[hideFrom:], unless it is empty.
	mark     string
	hideFrom int
	// quotes is the length of what closed the word.
	quotes int
}

// newWord takes a word as it is written, at an offset.
func newWord(source string, at int) word {
	if isQuoted(source) {
		return word{text: source[1 : len(source)-1], at: at + 1, literal: source[0] == '\'', quotes: 1}
	}
	return word{text: source, at: at}
}

func isQuoted(s string) bool { return s != "" && isQuote(s[0]) && quoteEnd(s, 0) == len(s)-1 }

func (w *word) isFlag() bool { return strings.HasPrefix(w.text, "-") }

func hasWord(words []word, list string) bool {
	return slices.ContainsFunc(words, func(w word) bool { return has(list, w.text) })
}

// hide marks the word from an offset on, unless that only says where the value is.
func (w *word) hide(from int, mark string) {
	value := newWord(w.text[from:], 0)
	isReference := !w.literal && !value.literal && (isVariable(value.text) || fetchesValue(value.text))
	if w.mark != "" || value.text == "" || isReference || markLength(value.text) > 0 {
		return
	}
	w.hideFrom = from
	w.mark = mark
}

// fetchesValue is true of a command that gets a secret, and not of one that spells it out.
func fetchesValue(value string) bool {
	command, ok := strings.CutPrefix(value, "$(")
	return ok && !strings.HasPrefix(command, "echo") && !strings.HasPrefix(command, "printf")
}

// hidden is the span that hide marked, inside any quotes or $( ) around it.
func (w *word) hidden() span {
	value := newWord(w.text[w.hideFrom:], w.at+w.hideFrom)
	s := span{value.at, value.at + len(value.text), w.mark}
	if strings.HasPrefix(value.text, "$(") && strings.HasSuffix(value.text, ")") {
		s.from += len("$(")
		s.to -= len(")")
	}
	return s
}

// command is a program with its arguments.
type command struct {
	words []word
	// stored is set if its output goes to a file, or to a program that keeps it.
	stored bool
}

// spans finds what is to be taken out of the command.
func (c command) spans() (spans []span) {
	markArguments(c.words)
	for _, w := range c.words {
		if w.mark != "" {
			spans = append(spans, w.hidden())
		}
	}
	if printed := printedWords(c.words); c.stored && len(printed) > 0 {
		first := printed[0]
		last := printed[len(printed)-1]
		end := last.at + len(last.text) + last.quotes
		spans = append(spans, span{first.at - first.quotes, end, Contents})
	}
	return spans
}

// printedWords gives the arguments of a command that only prints them.
func printedWords(words []word) []word {
	for i, w := range words {
		switch programName(w.text) {
		case "echo", "printf", "write-output":
			return words[i+1:]
		}
	}
	return nil
}

func markPrinted(words []word) {
	printed := printedWords(words)
	for i := range printed {
		printed[i].hideFrom = 0
		printed[i].mark = Contents
	}
}

// keepsInput is true of a program that writes its input to a file, or takes it as a secret.
func keepsInput(words []word) bool {
	const keepers = "tee sponge dd pbcopy xclip wl-copy Out-File Set-Content Add-Content " +
		"login secret secrets secret-tool keyring chpasswd passwd smbpasswd htpasswd kinit cryptsetup " +
		"gpg vault pass env -S --password-stdin --with-token --stdin"
	return hasWord(words, keepers)
}

// isFile reports whether output that is redirected to target is kept.
func isFile(target string) bool {
	isDescriptor := target == "-" || all(target, isDigit)
	return !isDescriptor && !strings.HasPrefix(target, "/dev/") && target != "$null"
}

// programName drops a program's folder and its Windows ending.
func programName(path string) string {
	name := strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:])
	return strings.TrimSuffix(name, ".exe")
}
