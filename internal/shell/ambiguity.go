package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
	"sayso/internal/words"
)

// checkAmbiguity refuses the rare spellings that the parser reads in one way and a
// real shell in another, since a command could hide in the difference.
func (w *walker) checkAmbiguity(file *syntax.File, source string) {
	if ambiguity := w.ambiguity(file, source); ambiguity != "" {
		w.unreadable(source, words.Say(ambiguity))
	}
}

func (w *walker) ambiguity(file *syntax.File, source string) words.Template {
	if strings.Contains(source, "\r") {
		return "it holds a carriage return"
	}
	for _, start := range [...]string{"$", "<", ">", "(", "}"} {
		if strings.Contains(source, start+"\\\n") {
			return "a line is continued in the middle of an operator"
		}
	}
	if w.shell != action.Zsh && !strings.ContainsAny(source, "#`") &&
		!strings.Contains(source, "<<") {
		return ""
	}
	textOf := func(node syntax.Node) string {
		end := min(int(node.End().Offset()), len(source))
		text := source[min(int(node.Pos().Offset()), end):end]
		w.Spend(len(text) / 64)
		return text
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Comment:
			if strings.HasSuffix(strings.TrimSuffix(node.Text, "\n"), `\`) {
				return "a comment ends in a backslash"
			}
		case *syntax.CmdSubst:
			if node.Backquotes &&
				(strings.Count(textOf(node), "`") > 2 || strings.Contains(textOf(node), `\`)) {
				return "backquotes hold a backslash or more backquotes; use $( )"
			}
		case *syntax.Redirect:
			if (node.Op == syntax.Hdoc || node.Op == syntax.DashHdoc) && node.Hdoc != nil &&
				!endsPlainly(textOf(node.Word), textOf(node.Hdoc)) {
				return "shells could end its here-document in different places"
			}
		case *syntax.Word:
			if w.shell == action.Zsh && hasModifier(node.Parts) {
				return zshModifier
			}
		case *syntax.DblQuoted:
			if w.shell == action.Zsh && hasModifier(node.Parts) {
				return zshModifier
			}
		}
		if w.stopped {
			break
		}
	}
	return ""
}

// endsPlainly reports whether only the last line of a here-document could end it.
func endsPlainly(word, body string) bool {
	delimiter := strings.Trim(strings.TrimPrefix(word, `\`), `'"`)
	if delimiter == "" || strings.ContainsAny(delimiter, "'\"\\$`\n") {
		return false
	}
	if delimiter == word {
		body = strings.ReplaceAll(body, "\\\n", "")
	}
	for line := range strings.Lines(body) {
		// Inside $( ), bash also takes the delimiter with a bracket further on.
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
		if ok && (rest == "\n" || strings.Contains(rest, ")")) {
			return false
		}
	}
	return true
}

const zshModifier = "zsh takes a colon and a letter after a variable for a change to it"

// hasModifier finds $name:h and its kin, which the parser takes for a variable and plain text.
func hasModifier(parts []syntax.WordPart) bool {
	for i, part := range parts[min(1, len(parts)):] {
		param, _ := parts[i].(*syntax.ParamExp)
		lit, _ := part.(*syntax.Lit)
		if param != nil && param.Short && lit != nil && len(lit.Value) > 1 && lit.Value[0] == ':' &&
			strings.IndexByte("aAcefFghlPqQrsStuwW&", lit.Value[1]) >= 0 {
			return true
		}
	}
	return false
}
