package catalog

import (
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// flag is a flag that was given, with the entry's word on it.
type flag struct {
	name    string
	values  []string
	roles   string
	of      *program
	variant *variant
	// done is set once its values have been judged.
	done bool
}

// spec finds a flag in a list, and returns the roles of its values: "" for
// none and "?" for optional text.
func spec(list, name string) (roles string, ok bool) {
	if strings.ContainsAny(name, " \t\n=") {
		return "", false
	}
	for at := 0; ; at++ {
		i := strings.Index(list[at:], name)
		if i < 0 {
			return "", false
		}
		at += i
		if at > 0 && list[at-1] > ' ' {
			continue
		}
		rest := list[at+len(name):]
		if end := strings.IndexAny(rest, " \n"); end >= 0 {
			rest = rest[:end]
		}
		switch {
		case rest == "":
			return "", true
		case rest == "=":
			return roleText, true
		case rest[0] == '=':
			return rest[1:], true
		}
	}
}

// lookup finds a flag among those that may stand here.
func (c *call) lookup(name string) (flag, bool) {
	for _, p := range slices.Backward(c.scopes) {
		for i := range p.when {
			if roles, ok := spec(p.when[i].flags, name); ok {
				return flag{name: name, roles: roles, of: p, variant: &p.when[i]}, true
			}
		}
		if roles, ok := spec(p.flags, name); ok {
			return flag{name: name, roles: roles, of: p}, true
		}
	}
	return flag{}, false
}

// parse sorts args into flags and operands. It stops at a subcommand, or where
// the operands' roles say that another command line starts.
func (c *call) parse(p *program, args []string) {
	c.operands = nil
	c.beforeDashes = -1
	c.rest = nil
	lead := "-"
	if p.style == slashed {
		lead = "/"
	}
	for len(args) > 0 {
		word := args[0]
		switch {
		case c.beforeDashes < 0 && word == "--":
			c.beforeDashes = len(c.operands)
			args = args[1:]
			continue
		case c.beforeDashes < 0 && len(word) > 1 && strings.HasPrefix(word, lead):
			args = c.parseFlag(p.style, word, args[1:])
			continue
		}
		role := roleAt(p.operands, len(c.operands))
		if len(p.subs) > 0 || role == roleCommand || role == roleRest {
			c.rest = args
			return
		}
		if c.beforeDashes < 0 && argv.CouldBeFlag(word) {
			c.unclearWord(word)
		}
		c.operands = append(c.operands, word)
		args = args[1:]
	}
}

// ChosenAsItRuns is the reason to ask about a value that is not known yet.
const ChosenAsItRuns = "Part of it is only filled in as it runs, and could be anything."

func (c *call) unclearWord(word string) {
	if c.excusesUnknownValue() {
		return
	}
	c.hasUnknownArg = true
	if strings.Trim(string(argv.Name(word)), "…") == "" {
		c.unclear(ChosenAsItRuns)
		return
	}
	c.unclear("Part of %s is only filled in as it runs, and could be anything.", argv.Quoted(word))
}

// roleAt is the role of the nth operand.
func roleAt(roles string, n int) string {
	for ; n > 0; n-- {
		_, rest, ok := strings.Cut(roles, " ")
		if !ok {
			break
		}
		roles = rest
	}
	role, _, _ := strings.Cut(roles, " ")
	return role
}

// parseFlag takes one word of flags and their values, and returns what is left.
func (c *call) parseFlag(style style, word string, args []string) []string {
	name, value, attached := strings.Cut(word, "=")
	if style >= caseless {
		before, after, ok := strings.Cut(word, ":")
		if ok && len(before) < len(name) {
			name = before
			value = after
			attached = true
		}
		name = strings.ToLower(name)
	}
	f, ok := c.lookup(name)
	if !ok && style == whole && strings.HasPrefix(name, "--") {
		f, ok = c.lookup(name[1:])
	}
	if !ok && argv.IsNumber(word) {
		f, ok = c.lookup("-#")
	}
	isShort := style == clustered && word[1] != '-'
	switch {
	case ok && (!isShort || len(name) > 2 || !attached):
		return c.take(f, word, value, attached, args)
	case !isShort:
		c.unknownFlag(word, name)
		return args
	}
	for i := 1; i < len(word); i++ {
		name := "-" + word[i:i+1]
		f, ok = c.lookup(name)
		if !ok && argv.IsNumber(name) {
			f, ok = c.lookup("-#")
		}
		switch {
		case !ok:
			c.unknownFlag(word, name)
			if i >= argv.MaxDepth {
				return args
			}
		case f.roles != "":
			return c.take(f, word, word[i+1:], i+1 < len(word), args)
		case c.shell.Spend(2):
			c.flags = append(c.flags, f)
		}
	}
	return args
}

// take gives a flag its values.
func (c *call) take(f flag, word, value string, attached bool, args []string) []string {
	if attached && f.roles == "" {
		c.unknownFlag(word, word) // such as --dry-run=false
		if f.variant == nil || f.variant.replaces {
			return args
		}
	}
	if attached {
		f.values = []string{value}
	}
	for f.roles != "" && f.roles != "?" && len(f.values) <= strings.Count(f.roles, ",") &&
		len(args) > 0 {
		// Were the entry wrong about the value, this would be a flag that goes unjudged.
		next := args[0]
		if f.roles != roleAny && len(next) > 1 && next[0] == '-' && next[1] != ' ' &&
			!argv.IsNumber(next[:2]) {
			c.unknownFlag(word+" "+next, "")
			break
		}
		f.values = append(f.values, args[0])
		args = args[1:]
	}
	if f.roles == roleDir && len(f.values) > 0 {
		c.dir = c.enterDir(f.values[0])
		f.done = true
	}
	if c.shell.Spend(2) {
		c.flags = append(c.flags, f)
	}
	return args
}

// enterDir is the folder that a program works in after a flag such as -C.
func (c *call) enterDir(name string) string {
	c.use(roleList, name)
	_, dir, ok := c.shell.Locate(c.dir, c.shell.NativePath(name)+"/.")
	if ok && argv.Known(name) {
		return dir
	}
	return argv.AnyText
}

func (c *call) unknownFlag(word, name string) {
	if !argv.Known(name) || strings.Contains(word, argv.AnyWords) {
		c.unclearWord(word)
		return
	}
	if !c.hasUnknownArg {
		c.unknown("The option %s is not on Sayso's list of safe ones.", argv.Quoted(word))
	}
	c.hasUnknownArg = true
	c.mention(word)
	// Most programs take the start of a long flag for the whole.
	for _, p := range c.scopes {
		for i := range p.when {
			v := &p.when[i]
			if len(name) > len("--") && !v.replaces && abbreviates(name, v.flags) {
				c.flags = append(c.flags, flag{name: name, of: p, variant: v})
			}
		}
	}
}

// abbreviates reports whether name is the start of a flag in a list.
func abbreviates(name, list string) bool {
	for flag := range strings.FieldsSeq(list) {
		if strings.HasPrefix(flag, name) {
			return true
		}
	}
	return false
}

// has reports whether one of some flags, with spaces between, was given.
func (c *call) has(names string) bool {
	return slices.ContainsFunc(c.flags, func(f flag) bool { return argv.Among(names, f.name) })
}

// values lists what was given to some flags.
func (c *call) values(names string) []string {
	var values []string
	for _, f := range c.flags {
		if argv.Among(names, f.name) {
			values = append(values, f.values...)
		}
	}
	return values
}

// value is the last of values, or empty.
func (c *call) value(names string) string {
	values := c.values(names)
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// only reports whether no flag was given but some of these.
func (c *call) only(names string) bool {
	return !c.hasUnknownArg && !slices.ContainsFunc(c.flags, func(f flag) bool {
		return !argv.Among(names, f.name)
	})
}
