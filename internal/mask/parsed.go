package mask

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
)

// The parser has no limit on nesting, so these bound its stack. A command past
// them is split roughly; only its start is stored anyway.
const (
	longestParsed = 16 << 10
	mostBrackets  = 500
)

// parsedSpans masks a command line by its syntax, if the parser takes it.
func parsedSpans(source string, shell action.Shell) (spans []span, ok bool) {
	if shell == action.PowerShell || shell == action.Cmd || len(source) > longestParsed ||
		strings.Count(source, "(")+strings.Count(source, "{") > mostBrackets {
		return nil, false
	}
	language := syntax.LangBash
	if shell == action.Zsh {
		language = syntax.LangZsh
	}
	parser := syntax.NewParser(syntax.Variant(language), syntax.KeepComments(true))
	file, err := parser.Parse(strings.NewReader(source), "")
	if err != nil {
		return nil, false
	}
	s := script{source: source}
	syntax.Walk(file, s.visit)
	return s.spans, true
}

// script gathers spans from a syntax tree.
type script struct {
	source string
	spans  []span
	// storedUntil is the end of the latest statement whose output is kept.
	storedUntil int
}

func (s *script) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		if n.Cmd != nil && s.writesFile(n) {
			s.noteStored(n.Cmd)
		}
	case *syntax.BinaryCmd:
		if (n.Op == syntax.Pipe || n.Op == syntax.PipeAll) && s.keepsInput(n.Y) {
			s.noteStored(n.X)
		}
	case *syntax.CallExpr:
		c := command{words: s.words(n.Args), stored: s.offset(n.Pos()) < s.storedUntil}
		s.spans = append(s.spans, c.spans()...)
	case *syntax.Assign:
		s.spans = append(s.spans, command{words: []word{s.word(n)}}.spans()...)
	case *syntax.Redirect:
		if n.Hdoc != nil {
			s.hereDocument(n)
			return false
		}
	case *syntax.SglQuoted, *syntax.Comment:
		s.embedded(s.word(n))
	case *syntax.DblQuoted:
		s.doubleQuoted(n)
	}
	return true
}

func (s *script) noteStored(node syntax.Node) {
	s.storedUntil = max(s.storedUntil, s.offset(node.End()))
}

func (s *script) writesFile(stmt *syntax.Stmt) bool {
	return slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		isOutput := strings.Contains(r.Op.String(), ">") && (r.N == nil || r.N.Value != "2")
		return isOutput && isFile(s.word(r.Word).text)
	})
}

func (s *script) keepsInput(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return s.writesFile(stmt) || ok && keepsInput(s.words(call.Args))
}

func (s *script) hereDocument(r *syntax.Redirect) {
	delimiter := strings.Map(dropQuoting, s.word(r.Word).text)
	body := hereDocument(s.source, s.offset(r.Hdoc.Pos()), delimiter)
	if opensMessage(s.source[:s.offset(r.OpPos)]) {
		s.embedded(word{text: s.source[body.from:body.to], at: body.from})
	} else {
		s.spans = append(s.spans, body)
	}
}

// doubleQuoted leaves a command inside the quotes to the parser.
func (s *script) doubleQuoted(quoted *syntax.DblQuoted) {
	hasCommand := slices.ContainsFunc(quoted.Parts, func(part syntax.WordPart) bool {
		_, ok := part.(*syntax.CmdSubst)
		return ok
	})
	if !hasCommand {
		s.embedded(s.word(quoted))
		return
	}
	for _, part := range quoted.Parts {
		if _, ok := part.(*syntax.Lit); ok {
			s.embedded(s.word(part))
		}
	}
}

// embedded masks text that could be a script of its own, as for ssh or sh -c.
func (s *script) embedded(w word) {
	for _, body := range hereDocuments(w.text) {
		s.spans = append(s.spans, span{w.at + body.from, w.at + body.to, body.mark})
	}
	if strings.Contains(w.text, " ") {
		s.spans = append(s.spans, roughSpans(w.text, w.at)...)
	}
}

func (s *script) words(args []*syntax.Word) []word {
	words := make([]word, len(args))
	for i, arg := range args {
		words[i] = s.word(arg)
	}
	return words
}

func (s *script) word(node syntax.Node) word {
	from := s.offset(node.Pos())
	return newWord(s.source[from:max(from, s.offset(node.End()))], from)
}

func (s *script) offset(pos syntax.Pos) int { return min(int(pos.Offset()), len(s.source)) }
