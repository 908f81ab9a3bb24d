package shell

import (
	"slices"

	"sayso/internal/shell/argv"
)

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
	maxDirs = 6
	maxVars = 64
)

func (s *state) in(dirs ...string) *state { return &state{dirs, s.vars} }

func (s *state) lookup(name string) (string, bool) {
	for _, v := range s.vars {
		if v.name == name {
			return v.value, true
		}
	}
	return argv.AnyText, false
}

func (s *state) set(name, value string) *state {
	if len(value) > argv.MaxValue {
		value = argv.AnyText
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
	if len(both.dirs) > maxDirs || slices.Contains(both.dirs, argv.AnyText) {
		both.dirs = []string{argv.AnyText}
	}
	if slices.Equal(a.vars, b.vars) {
		both.vars = a.vars
		return both
	}
	for _, v := range a.vars {
		if other, _ := b.lookup(v.name); other != v.value {
			if argv.IsNumber(v.value) && argv.IsNumber(other) {
				v.value = argv.Harmless
			} else {
				v.value = argv.AnyText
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

func unchanged(s *state) outcome { return outcome{s, s, argv.AnyText} }

func (o outcome) either() *state { return merge(o.ok, o.failed) }

// or is an outcome that takes in both o and other.
func (o outcome) or(other outcome) outcome {
	if o.out != other.out {
		o.out = argv.AnyText
	}
	return outcome{merge(o.ok, other.ok), merge(o.failed, other.failed), o.out}
}
