package mask

import "strings"

// roughSpans masks the commands in text that no parser takes: prose, PowerShell,
// a command that was cut short, or a script in quotes. The text starts at offset.
func roughSpans(text string, offset int) (spans []span) {
	quoted := splitRoughly(text, offset, func(pipeline []command) {
		stored := false
		for i := len(pipeline) - 1; i >= 0; i-- {
			c := pipeline[i]
			c.stored = c.stored || stored
			stored = c.stored || i > 0 && keepsInput(c.words)
			spans = append(spans, c.spans()...)
		}
	})
	// This ends, because quotes of one kind do not nest.
	for _, inner := range quoted {
		spans = append(spans, roughSpans(inner.text, inner.at)...)
	}
	return spans
}

// splitter cuts text into words, commands and pipelines by its quotes and operators.
type splitter struct {
	text   string
	offset int
	visit  func(pipeline []command)

	pipeline []command
	current  command
	// quoted has what was in quotes and could be a script.
	quoted []word
	// open counts the brackets that began a command.
	open int
}

// splitRoughly visits each pipeline, and returns the quoted parts that hold several words.
func splitRoughly(text string, offset int, visit func(pipeline []command)) (quoted []word) {
	s := splitter{text: text, offset: offset, visit: visit}
	for at := 0; at < len(text); {
		at = s.step(at)
	}
	s.endPipeline()
	return s.quoted
}

// step handles what begins at at, and returns where the next thing does.
func (s *splitter) step(at int) int {
	rest := s.text[at:]
	switch c := rest[0]; {
	case isBlank(c) || c == '\r' || c == '<':
	case startsWithAny(rest, "\\\n", "`\n", "\\\r\n", "`\r\n"): // the line goes on
		return indexFrom(s.text, at, "\n") + 1
	case startsWithAny(rest, ">", "&>", "1>", "2>", "*>"):
		return s.redirect(at)
	case startsWithAny(rest, "||", "&&"):
		s.endPipeline()
		return at + 2
	case c == '|':
		s.endCommand()
	case c == '(':
		s.open++
		s.endPipeline()
	case c == ')':
		s.open = max(0, s.open-1)
		s.endPipeline()
	case c == '\n' || isOperator(c):
		s.endPipeline()
	default:
		end := s.wordEnd(at)
		s.current.words = append(s.current.words, newWord(s.text[at:end], s.offset+at))
		if strings.HasSuffix(s.text[at:end], "$(") {
			s.open++
			s.endPipeline()
		}
		return end
	}
	return at + 1
}

func (s *splitter) redirect(at int) int {
	start := skip(s.text, at+1, func(c byte) bool { return isBlank(c) || c == '>' || c == '|' || c == '&' })
	end := s.wordEnd(start)
	if s.text[at] != '2' && isFile(newWord(s.text[start:end], 0).text) {
		s.current.stored = true
	}
	return end
}

func (s *splitter) wordEnd(at int) int {
	for at < len(s.text) {
		switch c := s.text[at]; {
		case isQuote(c):
			at = s.skipQuoted(at+1, quoteEnd(s.text, at), 1)
		case strings.HasPrefix(s.text[at:], `\"`): // quotes inside a quoted script
			at = s.skipQuoted(at+2, indexFrom(s.text, at+2, `\"`), 2)
		case c == '\\':
			at += 2
		case strings.HasPrefix(s.text[at:], "$("):
			return at + 2
		case c == '(' || c == ')' && s.open == 0:
			at++
		case isSpace(c) || isOperator(c):
			return at
		default:
			at++
		}
	}
	return len(s.text)
}

func (s *splitter) skipQuoted(from, to, quoteLength int) int {
	if inner := s.text[from:to]; strings.Contains(inner, " ") {
		s.quoted = append(s.quoted, word{text: inner, at: s.offset + from})
	}
	return to + quoteLength
}

func (s *splitter) endCommand() {
	s.pipeline = append(s.pipeline, s.current)
	s.current = command{}
}

func (s *splitter) endPipeline() {
	s.endCommand()
	s.visit(s.pipeline)
	s.pipeline = s.pipeline[:0]
}

func isOperator(c byte) bool { return strings.IndexByte(";&|<>()", c) >= 0 }

func startsWithAny(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
