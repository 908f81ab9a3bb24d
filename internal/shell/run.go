package shell

import (
	"slices"
	"strings"
)

// call is one program being judged.
type call struct {
	*walker
	part *Part
	// before is the shell's state, and dir the folder that the program works in.
	before *state
	dir    string
	stdin  string
	result outcome

	// name is the program with the subcommands found so far.
	name []string
	// scopes are the entries whose flags may stand here, the nearest last.
	scopes   []*program
	flags    []flag
	operands []string
	// dashes counts the operands before "--", or is -1.
	dashes int
	// rest is what follows where flags end.
	rest []string
	// puzzled is set once an argument was not understood.
	puzzled bool
}

// run judges a program with its arguments. s has one folder.
func (w *walker) run(words []string, s *state, stdin string) outcome {
	defer w.leave()
	if len(words) == 0 || !w.enter() || !w.spend(len(words)/8) {
		return unchanged(s)
	}
	c := &call{walker: w, part: w.newPart(words), before: s, dir: s.dirs[0], stdin: stdin, result: unchanged(s)}
	c.name, c.part.Code = words[:1:1], stdin
	switch p := c.identify(words[0]); {
	case !Known(words[0]) || strings.Contains(words[0], "=") || strings.HasPrefix(words[0], "-"):
		c.part.does = "Run a program whose name is only known when it runs"
		c.cannotTell("Sayso cannot tell which program " + quoted(words[0]) + " is.")
		c.mentionAll(words[1:])
	case p == nil:
		c.stranger(words)
	default:
		c.follow(p, words[1:])
	}
	return c.result
}

// follow judges args by an entry, going down through its subcommands.
func (c *call) follow(p *program, args []string) {
	c.part.minor, c.part.stem = p.minor, len(c.name)
	if p.does != "" {
		c.part.does = p.does
	}
	if p.open {
		c.part.stem = 0
	}
	if p.unpiped && c.piped {
		c.unclear("Sayso cannot tell which files " + c.title() + " is handed.")
	}
	if len(args) == 1 && p.effect != inert && !c.isCmdlet() && (args[0] == "--version" || args[0] == "--help" || has(p.version, args[0])) {
		c.part.does, c.part.objects = "Show the version or help of {}", c.name[:1]
		return
	}
	switch {
	case p.instead != nil:
		p.instead(c, args)
		return
	case p.effect == inert:
		c.operands = args
	default:
		c.scopes = append(slices.DeleteFunc(c.scopes, func(outer *program) bool { return !outer.inherits }), p)
		c.parse(p, args)
		if len(p.subs) > 0 && len(c.rest) > 0 {
			c.descend(p, args)
			return
		}
		c.apply(p)
	}
	if p.then != nil {
		p.then(c)
	}
}

// descend goes on to the subcommand that c.rest starts with.
func (c *call) descend(p *program, args []string) {
	rest := c.rest
	if p.leading != nil {
		p.leading(c)
	}
	if c.rest = nil; !p.inherits {
		c.applyLeading(p)
	}
	sub := p.sub(rest[0])
	if rest[0] == "*" {
		sub = nil
	}
	if c.dashes >= 0 {
		c.unknownFlag("--", "--")
	}
	// The value of an unknown flag may stand before the subcommand.
	for i := 1; c.puzzled && sub == nil && i < min(len(rest), maxDepth); i++ {
		if sub = p.sub(rest[i]); sub != nil {
			c.mentionAll(rest[:i])
			rest = rest[i:]
		}
	}
	if !c.puzzled && c.part.Dangers == 0 && (len(rest) < len(args) || c.part.Bare != nil) {
		c.part.Bare = slices.Concat(c.name, rest)
	}
	if !Known(rest[0]) {
		c.unclearWord(rest[0])
	}
	if fallback := p.sub("*"); sub == nil && fallback != nil {
		c.follow(fallback, rest)
		if fallback.danger != 0 {
			c.offerThrough(rest)
		}
		return
	}
	c.name = append(c.name, rest[0])
	if sub == nil {
		sub = &program{}
		c.part.does = ""
		c.unknown("Sayso does not know " + c.title() + ".")
		c.mention(c.part, c.dir, rest[0])
		rest = slices.DeleteFunc(slices.Clone(rest), func(word string) bool { return word == "--help" || word == "--version" })
		if len(rest) == 0 {
			return
		}
	}
	c.follow(sub, rest[1:])
}

// title names the program and its subcommands in a sentence.
func (c *call) title() string { return quoted(strings.Join(c.name, " ")) }

func (c *call) unknown(why string) { c.add(c.part, Effect{Kind: Unknown, Text: why}) }

func (c *call) unclear(why string) { c.add(c.part, Effect{Kind: Unclear, Text: why}) }

// cannotTell is unclear for a step that could run any program.
func (c *call) cannotTell(why string) {
	c.unclear(why)
	c.part.Unidentified = !c.inCheck
}

// harms gives the part a named danger, and says what it does.
func (c *call) harms(danger Danger, does string, objects ...string) {
	c.part.Dangers |= danger
	c.says(does, objects...)
}

func (c *call) says(does string, objects ...string) {
	c.part.does, c.part.objects, c.part.minor = does, objects, false
}

func (c *call) mentionAll(words []string) {
	for _, word := range words {
		c.mention(c.part, c.dir, word)
	}
}

// within walks something as a child of this part.
func (c *call) within(walk func(s *state) outcome) outcome {
	defer func(outer scope) { c.scope = outer }(c.scope)
	c.parent = c.part
	return walk(c.before.in(c.dir))
}

// wrap judges a command that this program runs. Words may start with variables.
func (c *call) wrap(words []string) {
	if len(words) == 0 {
		return
	}
	// An unknown word before the command could vanish or split, and so shift it.
	own := c.part.Words[:max(len(c.part.Words)-len(c.rest), 0)]
	if c.puzzled || len(c.rest) > 0 && slices.Contains(own, token) {
		c.cannotTell("Sayso cannot tell which program " + c.title() + " would run.")
	}
	first := len(c.parts)
	inner := c.within(func(s *state) outcome { return c.withAssignments(words, s, c.stdin) })
	// Some wrappers, such as command, run cd in the shell itself.
	c.result = outcome{merge(c.before, inner.ok), merge(c.before, inner.failed), orNothing(inner.out)}
	if first == len(c.parts) {
		return
	}
	child := c.parts[first]
	if c.part.minor = c.part.Dangers == 0; child.stem > 0 && child.Bare == nil && c.part.Bare == nil && len(words) < len(c.part.Words) {
		c.part.stem = len(c.part.Words) - len(words) + child.stem
	}
	if child.Parent == c.part && len(c.part.objects) == 0 {
		c.part.objects = []string{quoted(strings.Join(words[:min(len(words), 12)], " "))}
	}
}

func (c *call) isCmdlet() bool { return c.onWindowsShell() && c.cmdlet(c.name[0]) != nil }
