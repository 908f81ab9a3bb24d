package script

import (
	"strings"

	"sayso/internal/shell/argv"
)

// Awk reads an awk program.
func Awk(source string) Behavior {
	reachesOut := !awkOnlyPrints(source)
	namesCommand := strings.Contains(source, "system") ||
		strings.Contains(source, "getline") ||
		strings.Contains(source, `| "`)
	return Behavior{
		ReachesOut:       reachesOut,
		RunsCommands:     reachesOut && namesCommand,
		ReadsEnvironment: strings.Contains(source, "ENVIRON"),
	}
}

// awkOnlyPrints reports whether an awk program keeps to its input and output.
// Where awks could differ over what is a string or a pattern, it says no.
func awkOnlyPrints(source string) bool {
	// These count even inside a string, so that no slip in reading can hide them.
	for _, word := range [...]string{"system", "ARGV", "SYMTAB", "\\\n", "\r"} {
		if strings.Contains(source, word) {
			return false
		}
	}
	var (
		// printing is the depth of brackets at which a print began, or -1.
		printing = -1
		depth    = 0
		getting  bool
		// last is the last character that counts. Words become 'a' for a value, 'k' for a
		// keyword, 'h' for the head of an if or a loop, and 'l' where either may follow.
		last byte = '{'
		// heads has, for each open bracket, whether a statement follows its close.
		heads []bool
	)
	for i := 0; i < len(source); i++ {
		c := source[i]
		switch {
		case c == ' ' || c == '\t':
			continue
		case c == '#':
			comment, _, _ := strings.Cut(source[i:], "\n")
			i += len(comment) - 1
			continue
		case argv.IsWordByte(c):
			start := i
			for i+1 < len(source) && argv.IsWordByte(source[i+1]) {
				i++
			}
			word := strings.TrimLeft(source[start:i+1], "0123456789")
			if strings.HasSuffix(word, "print") || strings.HasSuffix(word, "printf") {
				printing = depth
			}
			getting = getting || strings.HasSuffix(word, "getline")
			c = 'a'
			switch {
			case argv.Among("print printf return else do in case exit", word):
				c = 'k'
			case argv.Among("if while for", word):
				c = 'h'
			case argv.Among("length getline", word):
				c = 'l'
			}
		case c == '/' && strings.IndexByte("lh+-$", last) >= 0:
			return false
		case c == '"' || c == '/' && strings.IndexByte(`a)]".`, last) < 0:
			length := awkLiteralLength(source[i+1:], c)
			if length < 0 {
				return false
			}
			i += length
			c = '"'
		case c == '(':
			depth++
			heads = append(heads, last == 'h')
		case c == ')' && depth > 0:
			depth--
			if heads[depth] {
				c = 'h'
			}
			heads = heads[:depth]
		case c == ';' || c == '}' || c == '\n' && strings.IndexByte(`a)]"k`, last) >= 0 && depth == 0:
			printing = -1
			getting = false
		case c == '\n':
			continue
		case c == '|' && strings.HasPrefix(source[i:], "||"):
			i++
		case c == '|' || c == '@' || c == '>' && printing >= depth || c == '<' && getting:
			return false
		}
		last = c
	}
	return true
}

// awkLiteralLength measures a string or a pattern up to its closing mark, or is -1.
func awkLiteralLength(text string, mark byte) int {
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case mark:
			return i + 1
		case '[':
			if mark != '/' {
				continue
			}
			// Some awks end a pattern at a slash in brackets, and some do not.
			length := bracketLength(text[i+1:])
			if length < 0 ||
				strings.Contains(strings.ReplaceAll(text[i:i+length], `\/`, ""), "/") ||
				text[i+length-1] == '\\' {
				return -1
			}
			i += length
		}
	}
	return -1
}
