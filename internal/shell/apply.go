package shell

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/paths"
)

// apply turns the sorted arguments into effects.
func (c *call) apply(p *program) {
	effect, danger, roles := p.effect, p.danger, p.operands
	for _, f := range c.flags {
		if v := f.variant; v != nil && v.calms && !c.puzzled {
			effect, danger, roles = v.effect, 0, cmp.Or(v.operands, roles)
			c.part.does = cmp.Or(v.does, c.part.does)
		}
	}
	understood := effect != unknown || danger != 0
	for _, f := range c.flags {
		if v := f.variant; v != nil && !v.calms {
			effect, danger, roles = max(effect, v.effect), danger|v.danger, cmp.Or(v.operands, roles)
			c.part.does, c.part.minor = cmp.Or(v.does, c.part.does), false
			understood = understood || v.effect != unknown
		}
	}
	if !understood {
		c.unknown("Sayso does not know " + c.title() + " to be safe.")
	}
	c.part.Dangers |= danger

	c.applyValues()
	c.applyOperands(p, roles, effect)
	c.here(effect)
	if strings.HasSuffix(roles, roleCommand) {
		c.wrap(c.rest)
	}
}

// applyLeading judges flags that a subcommand does not share, and then forgets them.
func (c *call) applyLeading(p *program) {
	c.applyValues()
	for _, f := range c.flags {
		if f.variant != nil {
			c.part.Dangers |= f.variant.danger
		}
	}
	c.flags = slices.DeleteFunc(c.flags, func(f flag) bool { return f.of == p })
}

func (c *call) applyValues() {
	for n, f := range c.flags {
		for i, value := range f.values {
			if role := roleAt(strings.ReplaceAll(f.roles, ",", " "), i); !f.done && (value != "-" || role != roleWrite) {
				c.use(role, value)
			}
		}
		c.flags[n].done = true
	}
}

func (c *call) applyOperands(p *program, roles string, effect effect) {
	operands := c.operands
	if p.implied != "" && len(operands) <= strings.Count(roles, " ") {
		operands = append(operands[:len(operands):len(operands)], p.implied)
	}
	if roles == "" && len(operands) > 0 && c.part.Dangers == 0 {
		c.unknown("Sayso does not know what " + c.title() + " does with " + quoted(operands[0]) + ".")
	}
	// Where some operands are paths, only those are worth naming.
	namesText := roles == "" || roles == roleText
	for i, word := range operands {
		role := roleAt(roles, i)
		if role == "" || c.puzzled && role == roleText {
			c.mention(c.part, c.dir, word)
		}
		if role == roleCode && effect == fixes {
			c.use(roleWrite, word)
		}
		if c.use(role, word); role != roleText || namesText {
			c.part.objects = append(c.part.objects, word)
		}
	}
}

// here adds what an effect does to the folder that the program works in.
func (c *call) here(effect effect) {
	if effect == surveys {
		c.use(roleRead, ".")
	}
	if effect == checks || effect == fixes {
		c.use(roleCode, ".")
	}
	if effect == edits || effect == fixes {
		c.use(roleWrite, ".")
	}
}

// use adds the effect of an argument with a role.
func (c *call) use(role, word string) {
	e := Effect{Tree: role == roleTree || role == roleWipe}
	switch role {
	case roleList:
		e.Kind = Lists
	case roleEntry:
		if folder, base := path.Split(word); c.files.IsLink(c.dir, word) && base != "" {
			word = folder + "."
		}
		e.Kind = Lists
	case roleRead, roleTree:
		if e.Kind = Reads; word == "-" {
			return
		}
	case roleWrite, roleWipe:
		e.Kind = Writes
	case roleCode:
		// "@file" hands many tools more flags, and a URL is not the project's.
		if e.Kind = Runs; strings.Contains(word, "://") || strings.HasPrefix(word, "@") && (c.changed || c.exists(c.dir, word[1:])) ||
			hasPrefix(word, "/dev/std", "/dev/fd/") {
			c.unknown(c.title() + " would take its orders from " + quoted(word) + ".")
		}
	case roleGlob:
		c.useGlob(word)
		return
	case roleRev:
		c.useRevision(word)
		return
	case roleURL:
		c.fetch(word)
		return
	default:
		if strings.Contains(word, several) {
			c.unclearWord(word)
		}
		return
	}
	c.touch(c.part, e, c.dir, word)
}

// useGlob judges a pattern that picks the files a search reads.
func (c *call) useGlob(glob string) {
	if Open(glob) {
		c.unclearWord(glob)
	} else if !strings.HasPrefix(glob, "!") && paths.SeeksSecret(glob) {
		c.add(c.part, Effect{Kind: Reveals, Text: "It reads files named " + quoted(glob) + ", which hold secrets."})
	}
}

// useRevision judges what git takes for a revision, a path, or "revision:path".
func (c *call) useRevision(word string) {
	if hasPrefix(word, ":!", ":^", ":(exclude)") && Known(word) {
		return
	}
	if _, file, ok := strings.Cut(word, ":"); ok && !Open(word) && !filepath.IsAbs(word) {
		word = strings.TrimLeft(file[strings.LastIndex(file, ":")+1:], "/")
		if _, plain, magic := strings.Cut(word, ")"); magic && word[0] == '(' {
			word = plain
		}
	}
	c.touch(c.part, Effect{Kind: Reads, Tree: true}, c.dir, word)
}

// fetch judges an address that is asked for a page.
func (c *call) fetch(address string) {
	host, ok := Host(address)
	switch {
	case Open(address) || strings.Contains(address, found):
		c.unclearWord(address)
	case !ok:
		c.unknown(quoted(address) + " is not the address of a web page.")
		c.mention(c.part, c.dir, strings.TrimPrefix(address, "file://"))
	default:
		c.add(c.part, Effect{Kind: Fetches, Text: host})
	}
}

// Host is the host of a web address, in lower case. It fails for any scheme but
// HTTP, and for addresses that programs read in different ways.
func Host(address string) (string, bool) {
	if !strings.Contains(address, "://") {
		if hasPrefix(strings.ToLower(address), "ftp.", "dict.", "ldap.", "imap.", "smtp.", "pop3.") {
			return "", false // curl guesses the protocol from these
		}
		address = "http://" + address
	}
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.User != nil || parsed.Hostname() == "" ||
		strings.HasSuffix(rest, ":") || strings.ContainsAny(rest, `\{}`) {
		return "", false
	}
	return strings.ToLower(strings.TrimSuffix(parsed.Hostname(), ".")), true
}
