package shell

import (
	"slices"
	"strings"
)

var sedFlags = program{effect: looks, operands: roleText,
	flags: "-n --quiet --silent -E -r --regexp-extended -s -u -z --posix -e=any --expression=any -i=? --in-place=?",
	when:  []variant{{flags: "-f=read --file=read", does: "Run a sed script from a file", danger: RunsCode}},
}

func sed(c *call, args []string) {
	// BSD's sed takes the suffix of -i as the next word.
	if i := slices.Index(args, "-i"); i >= 0 && i+1 < len(args) && has(".bak .orig .tmp", args[i+1]) {
		args = slices.Concat(args[:i], []string{"-i" + args[i+1]}, args[i+2:])
	} else if i >= 0 && i+1 < len(args) && args[i+1] == "" {
		// GNU's sed takes that for an empty script, and the script for a file.
		if args = slices.Concat(args[:i+1], args[i+2:]); i+1 < len(args) && c.exists(c.dir, args[i+1]) {
			c.use(roleWrite, args[i+1])
		}
	}
	c.follow(&sedFlags, args)
	scripts, files := c.values("-e --expression"), c.operands
	if len(scripts) == 0 && len(files) > 0 && !c.has("-f --file") {
		scripts, files = files[:1], files[1:]
	}
	c.part.objects, c.part.minor = files, len(files) == 0 && c.part.Dangers == 0
	// An abbreviation of --in-place is unknown, but must still count as a write.
	inPlace := c.has("-i --in-place") || c.puzzled && slices.ContainsFunc(args, func(word string) bool { return hasPrefix(word, "--i", "-I") })
	suffix := c.value("-i --in-place")
	if strings.ContainsAny(suffix, "/*") {
		c.unclearWord(suffix)
	}
	for _, file := range files {
		if c.use(roleRead, file); inPlace {
			c.says("Change {}", files...)
			if c.use(roleWrite, file); suffix != "" {
				c.use(roleWrite, file+suffix)
			}
		}
	}
	// A token is a number here, or else sed fails.
	script := strings.ReplaceAll(strings.Join(scripts, "\n"), token, "1")
	if !Known(script) {
		c.unclear("Sayso cannot tell what sed's script would be.")
	} else if !(&sedScript{c, script}).read() {
		c.unknown("Sayso cannot follow the sed script " + quoted(script) + ".")
	}
}

// sedScript reads sed's language, in which e runs a command and r and w use files.
type sedScript struct {
	c    *call
	rest string
}

func (s *sedScript) read() bool {
	for {
		if s.skip(" \t\n;}"); s.rest == "" {
			return true
		}
		if !s.address() || s.skip(" ") == 0 && s.rest == "" {
			return false
		}
		if s.skip(",") > 0 && !s.address() {
			return false
		}
		if s.skip(" \t!"); s.rest == "" || !s.command() {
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
		case hasPrefix(text[i:], "[.", "[="):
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
		for line := s.until("\n"); (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 && s.rest != ""; line = s.until("\n") {
			s.next()
		}
	case 'r', 'R':
		s.c.use(roleRead, strings.TrimLeft(s.until("\n"), " \t"))
	case 'w', 'W':
		s.c.use(roleWrite, strings.TrimLeft(s.until("\n"), " \t"))
	case 'e':
		s.c.harms(RunsCode, "Run a command from inside sed")
		s.c.part.Unidentified = true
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
