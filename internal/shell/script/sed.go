package script

import (
	"strings"

	"sayso/internal/shell/argv"
)

// Sed reads a sed script.
func Sed(source string) Behavior {
	s := sedScript{rest: source}
	understood := s.read()
	s.does.Unreadable = !understood
	return s.does
}

// sedScript reads sed's language, in which e runs a command and r and w use files.
type sedScript struct {
	does Behavior
	rest string
}

func (s *sedScript) read() bool {
	for {
		s.skip(" \t\n;}")
		if s.rest == "" {
			return true
		}
		if !s.address() {
			return false
		}
		spaces := s.skip(" ")
		if spaces == 0 && s.rest == "" {
			return false
		}
		isRange := s.skip(",") > 0
		if isRange && !s.address() {
			return false
		}
		s.skip(" \t!")
		if s.rest == "" || !s.command() {
			return false
		}
	}
}

func (s *sedScript) skip(characters string) int {
	before := len(s.rest)
	s.rest = strings.TrimLeft(s.rest, characters)
	return before - len(s.rest)
}

func (s *sedScript) next() byte {
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

func (s *sedScript) until(ends string) string {
	end := strings.IndexAny(s.rest, ends)
	if end < 0 {
		end = len(s.rest)
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

func (s *sedScript) address() bool {
	s.skip(" ")
	if len(s.rest) > 1 && s.rest[0] == '\\' {
		s.next()
	} else if !strings.HasPrefix(s.rest, "/") {
		s.skip("0123456789$~+")
		return true
	}
	ok := s.delimited(s.next(), true)
	s.skip("IM")
	return ok
}

// delimited skips to just past the delimiter. In a pattern, brackets hide it.
func (s *sedScript) delimited(delimiter byte, pattern bool) bool {
	if delimiter >= 0x80 || strings.IndexByte("\\\n[]", delimiter) >= 0 {
		return false
	}
	for s.rest != "" {
		switch c := s.next(); {
		case c == delimiter:
			return true
		case c == '\\' && s.rest != "":
			s.next()
		case c == '[' && pattern:
			length := bracketLength(s.rest)
			if length < 0 {
				return false
			}
			s.rest = s.rest[length:]
		}
	}
	return false
}

// bracketLength measures a bracket expression from just after its "[", or is -1.
func bracketLength(text string) int {
	i := len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text, "^"), "]"))
	for ; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == ']':
			return i + 1
		case argv.HasPrefix(text[i:], "[.", "[="):
			return -1
		case strings.HasPrefix(text[i:], "[:"):
			end := strings.Index(text[i:], ":]")
			if end < 2 {
				return -1
			}
			i += end + 1
		}
	}
	return -1
}

func (s *sedScript) command() bool {
	switch command := s.next(); command {
	case '{', '=', 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z', 'F':
	case 'l', 'q', 'Q':
		s.skip(" 0123456789")
	case '#':
		s.until("\n")
	case ':', 'b', 't', 'T':
		s.skip(" ")
		s.until("; \t\n}")
	case 'a', 'i', 'c':
		s.skipText()
	case 'r', 'R':
		s.file(false)
	case 'w', 'W':
		s.file(true)
	case 'e':
		s.does.RunsCommands = true
		s.until("\n")
	case 's', 'y':
		if s.rest == "" {
			return false
		}
		delimiter := s.next()
		if !s.delimited(delimiter, command == 's') || !s.delimited(delimiter, false) {
			return false
		}
		// The flags e and w are then read as the commands of the same names.
		s.skip("gpiImM0123456789 \t")
		return s.rest == "" || strings.IndexByte(";\n}#ew", s.rest[0]) >= 0
	default:
		return false
	}
	return true
}

// skipText skips the text of a, i or c, which a backslash continues on the next line.
func (s *sedScript) skipText() {
	for {
		line := s.until("\n")
		backslashes := len(line) - len(strings.TrimRight(line, `\`))
		if backslashes%2 == 0 || s.rest == "" {
			return
		}
		s.next()
	}
}

// file takes the rest of the line for the name of a file.
func (s *sedScript) file(written bool) {
	name := strings.TrimLeft(s.until("\n"), " \t")
	s.does.Files = append(s.does.Files, File{Name: name, Written: written})
}
