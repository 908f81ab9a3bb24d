package prefs

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Prefix is the start of a command, as its words. With no words it is "*".
type Prefix []string

// Why a text would match nothing. Each says what to enter instead.
var (
	errBlank      = errors.New("type the start of a command, such as git push")
	errList       = errors.New("add each command by itself, with no commas between them")
	errJoined     = errors.New("a rule is for one command; leave out &&, | and ;")
	errSyntax     = errors.New("type the command alone, with no brackets, < >, ` or $")
	errTypography = errors.New("it has curly quotes, long dashes or invisible letters; retype it")
	errOpenQuote  = errors.New("a quote is not closed; close it or leave it out")
	errQuoted     = errors.New("leave out the quotes around the command")
	errPattern    = errors.New("a rule is the start of a command; leave out *, ^ and …")
	errNoProgram  = errors.New("start with the name of a program, as in git push --force")
	errEverything = errors.New("to mean every command, type * alone")
)

// needsQuotes are the characters that mean something in a rule, outside quotes.
const needsQuotes = ",;&|<>()`$*"

// agentsForm matches a rule as agents write it, such as Bash(git push:*).
var agentsForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^(?:bash|shell|powershell|run_shell_command)\((.*)\)$`)
})

// ParsePrefix reads an allowed or a denied command. With an error, the text is
// unlikely to match what its writer meant, and the prefix has its words as they
// stand. ok is false if it cannot match anything at all.
func ParsePrefix(text string) (prefix Prefix, ok bool, err error) {
	if isEverything(text) {
		return nil, true, nil
	}
	if strings.TrimSpace(text) == "" {
		return nil, false, errBlank
	}
	text = plainForm(text)
	prefix, unquoted, err := splitWords(text)
	switch {
	case len(prefix) == 0:
		return nil, false, errEverything
	case !slices.ContainsFunc(prefix, func(word string) bool { return !IsAssignment(word) }):
		return nil, false, errNoProgram
	case err != nil:
		return prefix, true, err
	}
	return prefix, true, findMistake(prefix, unquoted)
}

// isEverything reports whether a rule is "*".
func isEverything(text string) bool {
	fields := strings.Fields(text)
	isOther := func(field string) bool { return strings.Trim(field, `"'`) != "*" }
	return len(fields) > 0 && !slices.ContainsFunc(fields, isOther)
}

// IsAssignment reports whether a word that leads a command sets a variable.
func IsAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && name != "" && !strings.ContainsAny(name, `-/\ `)
}

// plainForm takes off what other tools put around a prefix: Bash( ), and a closing star.
func plainForm(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasSuffix(text, ")") {
		text = strings.TrimSpace(agentsForm().ReplaceAllString(text, "$1"))
	}
	for {
		rest, starred := strings.CutSuffix(text, "*")
		last, _ := utf8.DecodeLastRuneInString(rest)
		// In build/* and .* the star is a pattern for files.
		endsWord := rest == "" || last == ':' || unicode.In(last, unicode.L, unicode.N, unicode.Z)
		if !starred || !endsWord {
			return text
		}
		text = strings.TrimSpace(strings.TrimSuffix(rest, ":"))
	}
}

// splitWords splits text at spaces outside quotes. unquoted is the text with a
// plain letter in the place of each character in quotes.
func splitWords(text string) (words []string, unquoted string, err error) {
	var word, outside []rune
	var quote rune
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
			outside = append(outside, 'x')
		case r == '"' || r == '\'':
			quote = r
		case !unicode.IsSpace(r):
			word = append(word, r)
			outside = append(outside, r)
		case len(word) > 0:
			words = append(words, string(word))
			outside = append(outside, r)
			word = nil
		}
	}
	if quote != 0 {
		return strings.Fields(text), text, errOpenQuote
	}
	return words, string(outside), nil
}

// findMistake looks for what people type in a rule and no command starts with.
func findMistake(prefix Prefix, unquoted string) error {
	program, last := prefix[0], prefix[len(prefix)-1]
	isProgramList := strings.Contains(program, ",") && !IsAssignment(program)
	switch {
	case straighten(unquoted) != unquoted || strings.ContainsAny(unquoted, "\x00\x1b"):
		return errTypography
	case isProgramList || strings.Contains(unquoted, ", ") || strings.ContainsAny(unquoted, "\r\n"):
		return errList
	case strings.ContainsAny(unquoted, "&|;"):
		return errJoined
	case strings.ContainsAny(strings.ReplaceAll(unquoted, "$HOME", ""), "()<>`$"):
		return errSyntax
	case strings.Contains(unquoted, "*") || program[0] == '^' || last == "..." || last == "…":
		return errPattern
	case program[0] == '-':
		return errNoProgram
	case strings.Contains(program, " ") && !strings.ContainsAny(program, `/\=`):
		return errQuoted
	}
	return nil
}

// straighten undoes what word processors and web pages do to a command.
func straighten(text string) string {
	if !strings.ContainsAny(text, "–—−“”„‘’\u200b\u2060\ufeff\u00ad") {
		return text
	}
	// A long dash stands for two hyphens before a word, and for one before a letter or two.
	text = regexp.MustCompile(`(^|\s)[–—−](\pL[\pL-]{2})`).ReplaceAllString(text, "$1--$2")
	text = regexp.MustCompile(`(^|\s)[–—−]`).ReplaceAllString(text, "$1-")
	text = regexp.MustCompile(`[\x{200B}\x{2060}\x{FEFF}\x{AD}]`).ReplaceAllString(text, "")
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace(text)
}

// DeniedPrefixes reads a stored denied command. If it has a mistake but its
// intent is plain, as in a list with commas, what was meant is denied too.
func DeniedPrefixes(text string) []Prefix {
	var prefixes []Prefix
	literal, ok, err := ParsePrefix(text)
	if ok {
		prefixes = append(prefixes, literal)
	}
	if err == nil {
		return prefixes
	}
	isSeparator := func(r rune) bool { return r == ',' || r == '\n' }
	for _, item := range strings.FieldsFunc(straighten(text), isSeparator) {
		if meant, _, err := ParsePrefix(undecorated(item)); err == nil && len(meant) > 0 {
			prefixes = append(prefixes, meant)
		}
	}
	return prefixes
}

// undecorated takes off the quotes, the prompt and the pattern marks around a command.
func undecorated(text string) string {
	text = strings.TrimSpace(text)
	for _, quote := range []string{`"`, "'", "`"} {
		if strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			text = strings.Trim(text, quote)
		}
	}
	text = strings.TrimLeft(text, "$^* ")
	if rest, found := strings.CutSuffix(text, ".*"); found && !strings.HasSuffix(rest, " ") {
		return rest
	}
	for _, ending := range []string{" ...", "…", ";"} {
		text = strings.TrimSuffix(text, ending)
	}
	return text
}

// String is the text that ParsePrefix reads back, if no word holds a quote.
func (p Prefix) String() string {
	if len(p) == 0 {
		return "*"
	}
	words := slices.Clone(p)
	for i, word := range words {
		special := strings.ContainsAny(word, needsQuotes) || straighten(word) != word
		if special || strings.ContainsFunc(word, unicode.IsSpace) {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}
