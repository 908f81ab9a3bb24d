package reach

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Syntax is the language of a pattern.
type Syntax int

// The languages.
const (
	// Untried is any other, and may match anything.
	Untried Syntax = iota
	Fixed
	// Basic and Extended are those of grep and grep -E.
	Basic
	Extended
	// Modern is what Rust, Perl, JavaScript and .NET agree on.
	Modern
)

const (
	maxPatternLength = 4096
	digits           = "0123456789"
	punctuation      = "!\"#$%&()*+,-./:;=?@[\\]^{|}~ "
)

// translate gives Go's form of a pattern. It fails for all that it does not
// know, and for what the tools of one language read in different ways.
func translate(pattern string, language Syntax) (string, bool) {
	hasControl := strings.ContainsFunc(pattern, func(r rune) bool { return r < ' ' && r != '\t' })
	isText := !hasControl && utf8.ValidString(pattern)
	switch {
	case language == Untried || !isText || len(pattern) > maxPatternLength:
		return "", false
	case language == Fixed:
		return regexp.QuoteMeta(pattern), true
	case language == Modern:
		pattern = strings.TrimPrefix(pattern, "(?i)")
	}
	t := &translator{language: language, rest: pattern}
	for t.rest != "" {
		if !t.next() {
			return "", false
		}
	}
	return t.out.String(), t.depth == 0
}

type translator struct {
	language Syntax
	rest     string
	out      strings.Builder
	depth    int
	// inBranch is set once an alternative has begun, and repeatable after what takes a "*".
	inBranch, repeatable bool
}

// take moves past some text, if that comes next.
func (t *translator) take(text string) bool {
	rest, found := strings.CutPrefix(t.rest, text)
	t.rest = rest
	return found
}

func (t *translator) takeCharacter() string {
	_, size := utf8.DecodeRuneInString(t.rest)
	character := t.rest[:size]
	t.rest = t.rest[size:]
	return character
}

// takeOperator is take for what needs a backslash in the basic language.
func (t *translator) takeOperator(operator string) bool {
	if t.language == Basic {
		return t.take(`\` + operator)
	}
	return t.take(operator)
}

func (t *translator) next() bool {
	switch {
	case t.takeOperator("|"):
		return t.startBranch("|")
	case t.language == Modern && t.take("(?:"), t.takeOperator("("):
		t.depth++
		return t.startBranch("(?:")
	case t.takeOperator(")"):
		t.depth--
		return t.depth >= 0 && t.atom(")")
	case t.take("*"):
		return t.repeat("*")
	case t.takeOperator("+"):
		return t.repeat("+")
	case t.takeOperator("?"):
		return t.repeat("?")
	case t.takeOperator("{"):
		return t.interval()
	case t.take("["):
		return t.class()
	case t.take("."):
		return t.atom(".")
	case t.take("^"):
		return t.anchor("^", !t.inBranch)
	case t.take("$"):
		endsBranch := t.rest == "" || strings.HasPrefix(t.rest, `\|`) || strings.HasPrefix(t.rest, `\)`)
		// GNU's grep also takes it for an anchor before a plain "|" or ")".
		isDisputed := t.language == Basic && strings.IndexAny(t.rest, "|)") == 0
		return !isDisputed && t.anchor("$", endsBranch)
	case t.take(`\`):
		return t.escape(t.takeCharacter())
	}
	return t.atom(regexp.QuoteMeta(t.takeCharacter()))
}

func (t *translator) write(source string, inBranch, repeatable bool) bool {
	t.out.WriteString(source)
	t.inBranch = inBranch
	t.repeatable = repeatable
	return true
}

func (t *translator) atom(source string) bool        { return t.write(source, true, true) }
func (t *translator) assertion(source string) bool   { return t.write(source, true, false) }
func (t *translator) startBranch(source string) bool { return t.write(source, false, false) }

// anchor is plain text in the basic language, unless it stands at the edge of an alternative.
func (t *translator) anchor(source string, atEdge bool) bool {
	if t.language == Basic && !atEdge {
		return t.atom(`\` + source)
	}
	return t.assertion(source)
}

func (t *translator) repeat(source string) bool {
	if t.language == Modern {
		t.take("?") // being lazy changes the match, but not whether there is one
	}
	return t.repeatable && t.assertion(source)
}

// interval reads what follows "{".
func (t *translator) interval() bool {
	if t.language != Basic && t.repeatable && strings.IndexAny(t.rest, digits+", \t") != 0 {
		return t.atom(`\{`)
	}
	after := strings.TrimLeft(t.rest, digits+",")
	bounds := t.rest[:len(t.rest)-len(after)]
	t.rest = after
	least, most, _ := strings.Cut(bounds, ",")
	isCount := func(text string) bool {
		return text == "0" || text != "" && text[0] != '0' && !strings.Contains(text, ",")
	}
	hasBounds := isCount(least) && (most == "" || isCount(most))
	return hasBounds && t.takeOperator("}") && t.repeat("{"+bounds+"}")
}

// escape reads the character after a backslash.
func (t *translator) escape(character string) bool {
	isModern := t.language == Modern
	switch {
	case character == "":
		return false
	case strings.Contains("wWsS", character), isModern && strings.Contains("dDtnr", character):
		return t.atom(`\` + character)
	case character == "b":
		return !strings.HasPrefix(t.rest, "{") && t.assertion(`\b`)
	case !isModern && strings.Contains("<>", character):
		return t.assertion(`\b`)
	case strings.Contains(punctuation, character), isModern && strings.Contains("'`", character):
		return t.atom(regexp.QuoteMeta(character))
	}
	return false
}

// class reads what follows "[".
func (t *translator) class() bool {
	source := "["
	if t.take("^") {
		source = "[^"
	}
	if t.language != Modern && t.take("]") {
		source += `\]`
	}
	for !t.take("]") {
		member, ok := t.member()
		if !ok {
			return false
		}
		source += member
	}
	return source != "[" && source != "[^" && t.atom(source+"]")
}

var namedClasses = []string{"[:alpha:]", "[:alnum:]", "[:digit:]", "[:space:]", "[:blank:]", "[:xdigit:]"}

// member reads one character, range or named class within brackets.
func (t *translator) member() (string, bool) {
	isModern := t.language == Modern
	for _, name := range namedClasses {
		if !isModern && t.take(name) {
			return name, !t.startsRange()
		}
	}
	character := t.takeCharacter()
	switch {
	case len(character) != 1:
		return "", false
	case character == "[" && (isModern || strings.IndexAny(t.rest, ":.=") == 0):
		return "", false
	case isModern && strings.Contains("&~-", character) && strings.HasPrefix(t.rest, character):
		return "", false // Rust's operations on sets
	case isModern && character == `\`:
		escaped := t.takeCharacter()
		isKnown := len(escaped) == 1 && strings.Contains("wsdtnr'`"+punctuation, escaped)
		return `\` + escaped, isKnown && !t.startsRange()
	case t.startsRange():
		t.take("-")
		last := t.takeCharacter()
		return character + "-" + last, isPlainRange(character, last) && !t.startsRange()
	case strings.Contains(punctuation, character):
		return `\` + character, true
	}
	return character, true
}

func (t *translator) startsRange() bool {
	return strings.HasPrefix(t.rest, "-") && !strings.HasPrefix(t.rest, "-]")
}

// isPlainRange reports a range that holds the same in every locale, but for letter case.
func isPlainRange(first, last string) bool {
	within := func(low, high string) bool { return low <= first && first <= last && last <= high }
	return within("a", "z") || within("A", "Z") || within("0", "9")
}
