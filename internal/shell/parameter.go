package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/paths"
)

// variable is the value of $name.
func (w *walker) variable(name string, s *state) string {
	if value, ok := s.lookup(name); ok {
		return value
	}
	switch name {
	case "HOME":
		return filepath.ToSlash(w.files.Home)
	case "PWD":
		if len(s.dirs) == 1 {
			return filepath.ToSlash(s.dirs[0])
		}
	case "?", "$", "#", "!", "RANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID", "PIPESTATUS", "pipestatus", "EPOCHSECONDS":
		return token
	case "@", "*":
		return several
	}
	return anything
}

func (w *walker) parameter(p *syntax.ParamExp, s *state) string {
	defer w.leave()
	if !w.enter() {
		return anything
	}
	if p.Param == nil || p.Flags != nil || p.NestedParam != nil || p.Excl || p.Names != 0 || p.Width ||
		p.Split != syntax.OptUnset || p.GlobSubst != syntax.OptUnset || p.RcExpand != syntax.OptUnset {
		w.untold("The command uses a kind of variable that Sayso does not follow.")
		return several
	}
	name := p.Param.Value
	value := w.variable(name, s)
	onlyTests := p.Length || p.IsSet || p.Exp != nil && (p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull)
	if _, set := s.lookup(name); secretVariable(name) && !onlyTests && (!set || Open(value)) {
		w.note(Reveals, "The variable "+shown(name)+" is named like a secret.")
	}
	if p.Index != nil {
		if index, ok := p.Index.(*syntax.Word); !ok || index.Lit() != "@" && index.Lit() != "*" {
			w.arithmetic(p.Index, s)
		}
		if value != token {
			value = several
		}
	}
	if p.Slice != nil {
		w.arithmetic(p.Slice.Offset, s)
		w.arithmetic(p.Slice.Length, s)
	}
	if p.Repl != nil {
		w.operand(p.Repl.Orig, s)
		w.operand(p.Repl.With, s)
	}
	if p.Exp != nil {
		value = w.operate(value, p.Exp, s)
	}
	switch {
	case p.Length || p.IsSet:
		return token
	case strings.Contains(value, several):
		return several
	case p.Repl != nil || len(p.Modifiers) > 0 || p.Slice != nil && value != token:
		return anything
	}
	return value
}

// operand expands the word in ${name:-word} and the like.
func (w *walker) operand(word *syntax.Word, s *state) string {
	// Inside double quotes, single quotes here do not stop a substitution.
	if word != nil && slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			return strings.ContainsAny(part.Value, "$`")
		case *syntax.Lit:
			return strings.Contains(part.Value, "(")
		}
		return false
	}) {
		w.untold("The command hides an expansion inside another, which Sayso does not follow.")
	}
	return w.text(word, s)
}

func (w *walker) operate(value string, e *syntax.Expansion, s *state) string {
	word := w.operand(e.Word, s)
	switch e.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		if value != "" && Known(value) {
			return value
		}
		if isNumber(value) && isNumber(word) {
			return token
		}
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix, syntax.RemSmallPrefix, syntax.RemLargePrefix:
		const longest = 256
		if Known(value) && len(value) < longest && e.Word != nil && e.Word.Lit() != "" && !strings.HasPrefix(e.Word.Lit(), "~") && w.spend(len(value)) {
			return trimPattern(value, e.Word.Lit(), e.Op)
		}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull, syntax.UpperFirst, syntax.UpperAll, syntax.LowerFirst, syntax.LowerAll:
	default:
		w.untold("The command uses “${…" + e.Op.String() + "…}”, which Sayso does not follow.")
	}
	if strings.Contains(value, several) {
		return several
	}
	return anything
}

// trimPattern does ${value%glob} and its three siblings.
func trimPattern(value, glob string, op syntax.ParExpOperator) string {
	matches := paths.Matcher(glob)
	for n := range len(value) + 1 {
		if op == syntax.RemLargeSuffix || op == syntax.RemLargePrefix {
			n = len(value) - n
		}
		cut, kept := value[:n], value[n:]
		if op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix {
			cut, kept = value[len(value)-n:], value[:len(value)-n]
		}
		if matches(cut) {
			return kept
		}
	}
	return value
}
