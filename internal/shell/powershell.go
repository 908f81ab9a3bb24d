package shell

import (
	"path"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
)

// PowerShell and cmd are read without a parser: plain words, quotes, pipes,
// sequences and redirections. Any other syntax asks, and still splits the line
// into commands, so that denied prefixes are seen.

// lineReader takes a PowerShell or cmd line apart.
type lineReader struct {
	*walker
	rest  string
	isCmd bool
	// odd is the first syntax that was not understood.
	odd string
}

func (w *walker) windowsScript(source string, s *state) outcome {
	defer w.leave()
	if !w.enter() {
		return unchanged(s)
	}
	r := &lineReader{walker: w, rest: source, isCmd: w.shell == action.Cmd}
	// PowerShell takes typographic quotes and dashes for the plain ones.
	if i := strings.IndexAny(source, "‘’‚‛“”„–—―\u00a0\u0085\u2028\u2029\v\f"); i >= 0 {
		r.odd = string([]rune(source[i:min(i+4, len(source))])[0])
	}
	result, operator := unchanged(s), ";"
	for r.rest != "" && w.spend(1) {
		from, skipped := result.either(), outcome{}
		if operator == "&&" && result.ok != nil {
			from, skipped = result.ok, outcome{failed: result.failed}
		}
		if from != nil {
			s = from
		}
		var words []string
		words, operator = r.command(s)
		words = r.listed(words)
		result = inEachDir(s, func(s *state) outcome { return w.run(words, s, anything) }).or(skipped)
		if operator == "|" || operator == "||" {
			result = unchanged(merge(s, result.either()))
		}
		if r.piped = operator == "|"; !r.piped {
			r.pipeline = len(w.parts)
		}
	}
	if r.piped = false; r.odd != "" {
		w.untold("Sayso reads only plain commands in this shell, and this one has " + quoted(r.odd) + ".").Code = source
	}
	return unchanged(merge(s, result.either()))
}

// command reads words up to an operator, judging redirections on the way.
func (r *lineReader) command(s *state) (words []string, operator string) {
	for r.spend(1) {
		r.rest = strings.TrimLeft(r.rest, " \t")
		for _, op := range [...]string{"&&", "||", "|", "\n", "\r", ";", "&", "(", ")", "{", "}"} {
			if r.isCmd && has("; { }", op) || !strings.HasPrefix(r.rest, op) {
				continue
			}
			if r.rest = r.rest[len(op):]; has("( ) { }", op) || op == "&" && !r.isCmd && len(words) > 0 {
				r.notice(op)
			}
			return words, op
		}
		switch arrow := strings.TrimLeft(r.rest[:min(len(r.rest), 2)], "123456*"); {
		case r.rest == "":
			return words, ""
		case r.rest[0] == '#' && !r.isCmd:
			r.rest = strings.TrimLeftFunc(r.rest, func(c rune) bool { return c != '\r' && c != '\n' })
		case hasPrefix(arrow, ">", "<"):
			r.redirection(s)
		default:
			words = append(words, r.word()...)
		}
	}
	return nil, ""
}

func (r *lineReader) notice(syntax string) {
	if r.odd == "" {
		r.odd = syntax
	}
}

func (r *lineReader) redirection(s *state) {
	kind := Writes
	if r.rest = strings.TrimLeft(r.rest, "123456*"); r.rest[0] == '<' {
		if kind = Reads; !r.isCmd {
			r.notice("<")
		}
	}
	if r.rest = strings.TrimPrefix(r.rest[1:], ">"); hasPrefix(r.rest, "&1", "&2") {
		r.rest = r.rest[2:]
		return
	}
	r.rest = strings.TrimLeft(r.rest, " \t")
	for _, name := range r.word() {
		if strings.ContainsAny(name, "*?[") {
			name += anything
		}
		for _, dir := range s.dirs {
			r.useFile(kind, name, dir)
		}
	}
}

// word reads one word. PowerShell's "a,b" gives a word for each.
func (r *lineReader) word() []string {
	var words []string
	var word strings.Builder
	var quote byte
	ends := " \t\r\n|&<>();{}"
	if r.isCmd {
		ends = " \t\r\n|&<>()"
	}
	for start := len(r.rest); r.rest != "" && (quote != 0 || strings.IndexByte(ends, r.rest[0]) < 0); {
		c, first := r.rest[0], len(r.rest) == start
		r.rest = r.rest[1:]
		switch {
		case c == quote && !r.isCmd && strings.HasPrefix(r.rest, string(quote)):
			word.WriteByte(c)
			r.rest = r.rest[1:]
		case c == quote:
			// PowerShell starts a new word after a word that is wholly in quotes.
			if quote = 0; !r.isCmd && r.rest != "" && strings.IndexByte(ends+",", r.rest[0]) < 0 {
				r.notice(string(c) + r.rest[:1])
			}
		case quote == 0 && (c == '"' || c == '\'' && !r.isCmd):
			quote = c
		case c == '$' && quote != '\'' && !r.isCmd:
			word.WriteString(r.variable())
		case c == ',' && quote == 0 && !r.isCmd && !strings.HasPrefix(word.String(), "-"):
			words, r.rest = append(words, word.String()+listGoesOn), strings.TrimLeft(r.rest, " ")
			word.Reset()
			start = len(r.rest)
		case r.isCmd && (strings.IndexByte("%^!\r\n", c) >= 0 || quote == 0 && (c == ';' || c == ',')),
			!r.isCmd && (c == '`' && quote != '\'' || c == '@' && first):
			r.notice(string(c))
		default:
			word.WriteByte(c)
		}
	}
	// Programs split their own command line, and read quotes inside a word differently.
	if text := word.String(); quote != 0 || text == "--%" || strings.Contains(text, `"`) || strings.HasSuffix(text, `\`) && strings.Contains(text, " ") {
		r.notice(`"`)
	}
	return append(words, word.String())
}

// listGoesOn ends each item of a list but the last.
const listGoesOn = gap

// variable reads what follows a "$".
func (r *lineReader) variable() string {
	rest := strings.TrimLeftFunc(r.rest, func(c rune) bool { return c > '~' || c == ':' || isWordByte(byte(c)) })
	name := strings.ToLower(r.rest[:len(r.rest)-len(rest)])
	r.rest = rest
	switch variable, isEnv := strings.CutPrefix(name, "env:"); {
	case name == "" && hasPrefix(r.rest, `"`):
		return "$"
	case hasPrefix(r.rest, ".", "[") || name == "":
	case name == "null":
		return "/dev/null"
	case name == "home" || name == "env:userprofile":
		return r.files.Home
	case name == "true" || name == "false" || name == "lastexitcode":
		return token
	case isEnv && secretVariable(strings.ToUpper(variable)):
		r.note(Reveals, "The variable "+shown(variable)+" is named like a secret.")
		return anything
	case isEnv:
		return anything
	}
	r.notice("$" + name)
	return several
}

// listed drops the marks of lists. A cmdlet takes a list as one argument, and
// how a program gets it depends on PowerShell's version.
func (r *lineReader) listed(words []string) []string {
	for i, word := range words {
		if item, ok := strings.CutSuffix(word, listGoesOn); ok {
			// Where an item belongs to a flag, it passes for one more operand.
			if words[i] = item; r.cmdlet(words[0]) == nil || !r.cmdlet(words[0]).takesLists() {
				r.notice(",")
			}
		}
	}
	return words
}

// takesLists reports whether more operands could only be more files to look at.
func (p *program) takesLists() bool {
	return p.effect == inert || p.effect == looks && p.then == nil && !strings.Contains(p.operands, roleWrite) || p.danger != 0
}

// wildcards lists the files that a name matches in these shells, which leave
// that to each program, and let a star match a leading dot.
func (w *walker) wildcards(dir, name string) []string {
	if !w.onWindowsShell() || !strings.ContainsAny(name, "*?[") || !Known(name) || !Known(dir) {
		return nil
	}
	folder, base := path.Split(name)
	var names []string
	fits := paths.Matcher(base)
	for _, glob := range []string{name, folder + ".*"} {
		matches, err := w.files.Glob(dir, glob)
		if err != nil {
			w.stop(tooMany)
		}
		names = append(names, slices.DeleteFunc(matches, func(match string) bool { return !fits(path.Base(match)) })...)
	}
	return slices.DeleteFunc(names, func(match string) bool { return strings.ContainsAny(match, "*?[") })
}

// powershell judges pwsh -Command, whose text is read like any other line.
func powershell(c *call, args []string) {
	for len(args) > 0 && has("-noprofile -nologo -noninteractive -nop", strings.ToLower(args[0])) {
		args = args[1:]
	}
	switch {
	case len(args) > 1 && has("-command -c", strings.ToLower(args[0])) && args[1] != "-":
		c.otherShell(action.PowerShell, args[1:])
	case len(args) > 1 && strings.EqualFold(args[0], "-file"):
		c.runsScript(args[1:])
	default:
		runsAnything(c, args)
	}
}

func commandPrompt(c *call, args []string) {
	// Git Bash needs the slash doubled.
	if len(args) > 1 && has("/c //c", strings.ToLower(args[0])) && (len(args) == 2 || !slices.ContainsFunc(args, func(word string) bool { return strings.Contains(word, " ") })) {
		c.otherShell(action.Cmd, args[1:])
	} else {
		runsAnything(c, args)
	}
}

func (c *call) otherShell(shell action.Shell, words []string) {
	source := strings.Join(words, " ")
	if !Known(source) {
		c.cannotTell("Sayso cannot tell what " + c.title() + " would run.")
		return
	}
	c.part.minor = true
	c.within(func(s *state) outcome {
		c.shell = shell
		return c.script(source, &state{dirs: s.dirs}, anything)
	})
}
