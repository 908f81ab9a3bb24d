package reach

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"sayso/internal/textfile"
)

// Pattern is what a search looks for. A nil Pattern matches in any file.
type Pattern struct {
	// Texts are alternatives.
	Texts  []string
	Syntax Syntax
	// WholeWords and Multiline are as grep's -w and rg's -U.
	WholeWords, Multiline bool
}

// maxTried is the most bytes that a pattern is tried on. In the rest it may match.
const maxTried = 4 << 20

// Matching lists the files in which the pattern may match, with or without
// regard to letter case. Those are all, if it cannot be translated.
func (p *Pattern) Matching(files []string) []string {
	if p == nil || len(files) == 0 {
		return files
	}
	m, ok := p.compile()
	if !ok {
		return files
	}
	left := int64(maxTried)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() || info.Size() > left {
			return false
		}
		left -= info.Size()
		data, err := os.ReadFile(file)
		return err == nil && !m.matchesFile(data)
	})
}

// matcher is a translated pattern.
type matcher struct {
	exact *regexp.Regexp
	// loose stands in where text is not plain ASCII. There, tools and locales
	// disagree on what a letter, a character and a line are. It is made when needed.
	loose     *regexp.Regexp
	multiline bool
}

func (p *Pattern) compile() (*matcher, bool) {
	var choices []string
	for _, text := range p.Texts {
		source, ok := translate(text, p.Syntax)
		if !ok {
			return nil, false
		}
		choices = append(choices, source)
	}
	source := "(?:" + strings.Join(choices, "|") + ")"
	if p.WholeWords {
		source = `(?:^|\W)` + source + `(?:\W|$)`
	}
	if strings.Contains(source, "[^") {
		source += "|(?-i:" + source + ")" // ignoring case narrows a class such as [^a-z]
	}
	exact, err := regexp.Compile("(?ims)" + source)
	return &matcher{exact: exact, multiline: p.Multiline}, err == nil
}

// matchesFile tries the bytes as grep sees them, and the text as rg does.
func (m *matcher) matchesFile(data []byte) bool {
	if m.matchesText(string(data)) {
		return true
	}
	decoded, err := io.ReadAll(textfile.Decode(bytes.NewReader(data)))
	return err != nil || !bytes.Equal(decoded, data) && m.matchesText(string(decoded))
}

func (m *matcher) matchesText(text string) bool {
	if m.multiline {
		return m.matches(text)
	}
	for line := range strings.Lines(text) {
		if m.matches(strings.TrimSuffix(line, "\n")) {
			return true
		}
	}
	return false
}

func (m *matcher) matches(text string) bool {
	if strings.ContainsFunc(text, isUnusual) {
		return m.matchesLoosely(text)
	}
	if m.exact.MatchString(text) {
		return true
	}
	// Some tools take a carriage return for part of the line break.
	return strings.Contains(text, "\r") && m.exact.MatchString(strings.ReplaceAll(text, "\r", ""))
}

func isUnusual(r rune) bool { return r > '~' || r < ' ' && r != '\t' && r != '\n' && r != '\r' }

func (m *matcher) matchesLoosely(text string) bool {
	if m.loose == nil {
		tree, err := syntax.Parse(m.exact.String(), syntax.Perl)
		if err != nil {
			return true
		}
		loosen(tree)
		m.loose, err = regexp.Compile(tree.String())
		if err != nil {
			return true
		}
	}
	return m.loose.MatchString(text) || m.loose.MatchString(strings.ReplaceAll(text, "\r", ""))
}

// loosen lets each class also match unusual characters, or a part of one, and
// lets each anchor hold anywhere.
func loosen(tree *syntax.Regexp) {
	for _, sub := range tree.Sub {
		loosen(sub)
	}
	switch tree.Op {
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		class := syntax.Regexp{Op: tree.Op, Rune: slices.Clone(tree.Rune)}
		unusual := &syntax.Regexp{Op: syntax.OpCharClass, Rune: []rune{0, 0x1f, 0x7f, 0x10ffff}}
		some := &syntax.Regexp{Op: syntax.OpStar, Sub: []*syntax.Regexp{unusual}}
		*tree = syntax.Regexp{Op: syntax.OpAlternate, Sub: []*syntax.Regexp{&class, some}}
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		*tree = syntax.Regexp{Op: syntax.OpEmptyMatch}
	default:
	}
}
