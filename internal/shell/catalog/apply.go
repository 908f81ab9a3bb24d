package catalog

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/reach"
	"sayso/internal/shell/argv"
	"sayso/internal/words"
)

// apply turns the sorted arguments into effects.
func (c *call) apply(p *program) {
	effect := p.effect
	danger := p.danger
	roles := p.operands
	for _, f := range c.flags {
		if v := f.variant; v != nil && v.replaces && !c.hasUnknownArg {
			effect = v.effect
			danger = 0
			c.step.Stake = NoStake
			roles = cmp.Or(v.operands, roles)
			c.step.Does = cmp.Or(v.does, c.step.Does)
		}
	}
	understood := effect != unknown || danger != 0
	for _, f := range c.flags {
		if v := f.variant; v != nil && !v.replaces {
			effect = max(effect, v.effect)
			danger = danger | v.danger
			c.step.Stake = cmp.Or(v.stake, c.step.Stake)
			roles = cmp.Or(v.operands, roles)
			c.step.Does = cmp.Or(v.does, c.step.Does)
			c.step.IsMinor = false
			if v.isCode {
				c.step.Purpose = RunsScript
			}
			understood = understood || v.effect != unknown
		}
	}
	if !understood {
		c.unknown(notListed)
	}
	c.step.Dangers |= danger
	c.noteSpellings(p.same)

	c.applyValues()
	c.applyOperands(p, roles, effect)
	c.affectFolder(effect)
	if strings.HasSuffix(roles, roleCommand) {
		c.wrap(c.rest)
	}
}

// applyLeading judges flags that a subcommand does not share, and then forgets them.
func (c *call) applyLeading(p *program) {
	c.applyValues()
	for _, f := range c.flags {
		if f.variant != nil {
			c.step.Dangers |= f.variant.danger
		}
	}
	c.flags = slices.DeleteFunc(c.flags, func(f flag) bool { return f.of == p })
}

func (c *call) applyValues() {
	for n, f := range c.flags {
		for i, value := range f.values {
			role := roleAt(strings.ReplaceAll(f.roles, ",", " "), i)
			if !f.done && (value != "-" || role != roleWrite) {
				c.use(role, value)
			}
			if !f.done && argv.Among("-path -literalpath -uri", f.name) {
				c.step.Subject.Operands = append(c.step.Subject.Operands, value)
			}
			// To some programs -f=x names the file "=x", and to others "x".
			if rest, ok := strings.CutPrefix(value, "="); ok && !f.done && role != roleURL {
				c.use(role, rest)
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
	if roles == "" && len(operands) > 0 && c.step.Dangers == 0 {
		c.unknown("Sayso does not know what %s does with %s.", c.title(), argv.Quoted(operands[0]))
	}
	// Where some operands are paths, only those are worth naming.
	namesText := roles == "" || roles == roleText
	for i, word := range operands {
		role := roleAt(roles, i)
		if role == "" || c.hasUnknownArg && role == roleText {
			c.mention(word)
		}
		if role == roleCode && effect == fixes {
			c.use(roleWrite, word)
		}
		c.use(role, word)
		if role != roleText || namesText {
			c.step.Subject.Operands = append(c.step.Subject.Operands, word)
		}
	}
}

// affectFolder adds what an effect does to the folder that the program works in.
func (c *call) affectFolder(effect effect) {
	if effect == readsFolder {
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
	e := action.Effect{Tree: role == roleTree || role == roleShow || role == roleWipe}
	switch role {
	case roleList:
		e.Kind = action.Lists
	case roleEntry:
		folder, base := path.Split(word)
		if c.files.IsLink(c.dir, word) && base != "" {
			word = folder + "."
		}
		e.Kind = action.Lists
	case roleRead, roleScan, roleTree, roleShow:
		e.Kind = action.Reads
		if word == "-" {
			return
		}
	case roleWrite, roleWipe:
		e.Kind = action.Writes
	case roleCode:
		// "@file" hands many tools more flags, and a URL is not the project's.
		e.Kind = action.Runs
		isFlagFile := strings.HasPrefix(word, "@") && (c.shell.HasWritten() || c.exists(word[1:]))
		isStream := argv.HasPrefix(word, "/dev/std", "/dev/fd/")
		if isFlagFile || isStream || strings.Contains(word, "://") {
			c.unknown("%s would take further instructions from %s.", c.title(), argv.Quoted(word))
		}
	case roleOutput:
		c.useOutput(word)
		return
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
		if strings.Contains(word, argv.AnyWords) {
			c.unclearWord(word)
		}
		return
	}
	c.shell.Touch(e, c.dir, word)
	isListed := strings.Contains(word, argv.Found)
	if role == roleShow || isListed && role != roleScan && role != roleTree && e.Kind != action.Lists {
		c.shell.Expose(e.Kind, c.dir, word, reach.Scan{Flat: !e.Tree})
	}
}

// useGlob judges a pattern that picks the files a search reads.
func (c *call) useGlob(glob string) {
	if argv.Arbitrary(glob) {
		c.unclearWord(glob)
	} else if !strings.HasPrefix(glob, "!") && paths.SeeksSecret(glob) {
		c.shell.Add(ReadsSecretsNamed(glob))
	}
}

// ReadsSecretsNamed is the effect of reading by a pattern that picks secret files.
func ReadsSecretsNamed(pattern string) action.Effect {
	why := words.Say("Files named %s hold passwords or keys.", argv.Quoted(pattern))
	return action.Effect{Kind: action.Reveals, Why: why}
}

// useRevision judges what git takes for a revision, a path, or "revision:path".
func (c *call) useRevision(word string) {
	if argv.HasPrefix(word, ":!", ":^", ":(exclude)") && argv.Known(word) {
		return
	}
	_, file, ok := strings.Cut(word, ":")
	if ok && !argv.Arbitrary(word) && !filepath.IsAbs(word) {
		word = strings.TrimLeft(file[strings.LastIndex(file, ":")+1:], "/")
		_, plain, magic := strings.Cut(word, ")")
		if magic && word[0] == '(' {
			word = plain
		}
	}
	c.shell.Touch(action.Effect{Kind: action.Reads, Tree: true}, c.dir, word)
	if strings.Contains(word, argv.Found) && c.subcommand() == "blame" {
		c.shell.Expose(action.Reads, c.dir, word, reach.Scan{Flat: true})
	}
}
