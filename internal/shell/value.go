package shell

import (
	"slices"
	"strings"
)

// A value is a string in which marks stand for what is only known when the
// command runs. A command that holds a mark itself is refused.
const (
	// anything is any text, within one word.
	anything = "\x00"
	// token is a harmless word, such as a number or a commit id, or nothing.
	token = "\x01"
	// found is any run of folders that a search went through. A pattern for
	// the file's name follows it, as in "src/\x02/*.go".
	found = "\x02"
	// several is any number of words of any text.
	several = "\x03"

	// gap and hold only live while a word is expanded: one splits it, and the
	// other keeps an empty pair of quotes from vanishing.
	gap  = "\x04"
	hold = "\x05"
)

func isMark(r rune) bool { return r <= 5 }

// Known reports whether all of a word's text is known.
func Known(word string) bool { return !strings.ContainsFunc(word, isMark) }

// Open reports whether a word could be any text at all in some place.
func Open(word string) bool {
	return strings.Contains(word, anything) || strings.Contains(word, several)
}

// couldBeFlag reports whether an unknown value could make a flag of a word.
func couldBeFlag(word string) bool {
	return hasPrefix(strings.TrimLeft(word, token), anything) || strings.Contains(word, several) ||
		strings.HasPrefix(word, token) && hasPrefix(strings.TrimLeft(word, token), "-") && !strings.HasSuffix(word, token)
}

// orNothing is the output of a command that might not run. Tokens and found
// names are always judged as if they could be missing, and plain text is not.
func orNothing(out string) string {
	if out == "" || isListing(out) {
		return out
	}
	return anything
}

func isNumber(word string) bool {
	word = strings.TrimPrefix(word, "-")
	return word != "" && strings.Trim(word, "0123456789"+token) == ""
}

// has reports whether word is in a list of words with spaces between them.
func has(list, word string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for at := 0; ; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
	}
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// state is what the shell could hold at one point. It is never changed, only
// copied. A nil state is a point that is never reached.
type state struct {
	// dirs lists every folder that the shell could be in.
	dirs []string
	vars []variable
}

type variable struct{ name, value string }

// Past these, folders and values become unknown, which keeps the cost linear.
const (
	maxDirs  = 6
	maxVars  = 64
	maxValue = 16 << 10
)

func (s *state) in(dirs ...string) *state { return &state{dirs, s.vars} }

func (s *state) lookup(name string) (string, bool) {
	for _, v := range s.vars {
		if v.name == name {
			return v.value, true
		}
	}
	return anything, false
}

func (s *state) set(name, value string) *state {
	if len(value) > maxValue {
		value = anything
	}
	vars := slices.DeleteFunc(slices.Clone(s.vars), func(v variable) bool { return v.name == name })
	if len(vars) == maxVars {
		vars = vars[1:]
	}
	return &state{s.dirs, append(vars, variable{name, value})}
}

// merge is a state that takes in both a and b.
func merge(a, b *state) *state {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	}
	both := &state{dirs: slices.Clone(a.dirs)}
	for _, dir := range b.dirs {
		if !slices.Contains(both.dirs, dir) {
			both.dirs = append(both.dirs, dir)
		}
	}
	if len(both.dirs) > maxDirs || slices.Contains(both.dirs, anything) {
		both.dirs = []string{anything}
	}
	if slices.Equal(a.vars, b.vars) {
		both.vars = a.vars
		return both
	}
	for _, v := range a.vars {
		if other, _ := b.lookup(v.name); other != v.value {
			if isNumber(v.value) && isNumber(other) {
				v.value = token
			} else {
				v.value = anything
			}
		}
		both.vars = append(both.vars, v)
	}
	return both
}

func (s *state) equal(other *state) bool {
	return slices.Equal(s.dirs, other.dirs) && slices.Equal(s.vars, other.vars)
}

// outcome is where a command leaves the shell, and what it prints.
type outcome struct {
	ok, failed *state
	out        string
}

func unchanged(s *state) outcome { return outcome{s, s, anything} }

func (o outcome) either() *state { return merge(o.ok, o.failed) }

// or is an outcome that takes in both o and other.
func (o outcome) or(other outcome) outcome {
	if o.out != other.out {
		o.out = anything
	}
	return outcome{merge(o.ok, other.ok), merge(o.failed, other.failed), o.out}
}
