package policy

import (
	"cmp"
	"slices"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/shell/catalog"
	"sayso/internal/words"
	"sayso/prefs"
)

// gravestObjection says why a request asks. It names switches only if turning them
// on would let all of it through.
func (c *coverage) gravestObjection() words.Sentence {
	byGravity := func(a, b objection) int { return cmp.Compare(a.gravity, b.gravity) }
	if c.needsOnlyScripts() {
		return words.Say("No rule of yours allows it, and %s is off.", label(prefs.Scripts))
	}
	hasSwitch := func(o objection) bool { return o.needs != "" }
	if others := slices.DeleteFunc(slices.Clone(c.objections), hasSwitch); len(others) > 0 {
		return slices.MaxFunc(others, byGravity).why
	}
	var labels words.List
	for _, id := range c.missingSwitches() {
		labels = append(labels, label(id))
	}
	off := words.Say("%s are off.", labels)
	if len(labels) == 1 {
		off = words.Say("%s is off.", labels)
	}
	return words.Paragraph(slices.MaxFunc(c.objections, byGravity).why, off)
}

// needsOnlyScripts reports whether that one switch would let the request through.
// What it covers is too intricate to tell but by trying.
func (c *coverage) needsOnlyScripts() bool {
	runsScript := func(s *step) bool {
		return slices.ContainsFunc(s.parts, func(part *shell.Part) bool { return part.Purpose == catalog.RunsScript })
	}
	canBeOn := c.settings.On(prefs.SafeCommands) && c.settings.On(prefs.Edit)
	if c.isVisit || !canBeOn || c.isOn(prefs.Scripts) || !slices.ContainsFunc(c.steps, runsScript) {
		return false
	}
	return c.cover([]action.Rule{switchRule(prefs.Scripts)}).complete()
}

// missingSwitches lists those that the objections need, with those that they need in turn.
func (c *coverage) missingSwitches() []prefs.ID {
	needed := map[prefs.ID]bool{}
	for _, o := range c.objections {
		needed[o.needs] = true
		needed[o.needs.Switch().Parent] = true
		needed[o.needs.Switch().AlsoNeeds] = true
	}
	var missing []prefs.ID
	for _, sw := range prefs.Switches {
		if needed[sw.ID] && !c.isOn(sw.ID) {
			missing = append(missing, sw.ID)
		}
	}
	return missing
}

// whyKindAsks is for a kind whose switch has a name that does not say it all.
func whyKindAsks(kind action.Kind) words.Sentence {
	if kind != action.Mode {
		return words.Sentence{}
	}
	return words.Say("Starting on a plan, or changing how the agent works, is a switch of mode.")
}

// whyDangerAsks names the kind of thing that Sayso asks about.
func whyDangerAsks(part *shell.Part) words.Sentence {
	var why words.Template
	switch {
	case part.Stake.OnlyLooks():
		why = "This tool can also change things, and no rule of yours allows it."
	case part.Dangers&action.Deletes != 0:
		why = "Sayso asks before deleting, unless a rule allows it."
	case part.Dangers&action.Publishes != 0:
		why = "Sayso asks before anything is sent, unless a rule allows it."
	case part.Dangers&(action.LosesWork|action.RewritesHistory) != 0:
		why = "Sayso asks when work could be lost, unless a rule allows it."
	case part.Dangers&action.Configures != 0:
		why = "Sayso asks before the computer or a tool is changed, unless a rule allows it."
	default:
		why = "Sayso asks before running code that could do anything, unless a rule allows it."
	}
	if task := outermostTask(part); task != part {
		return words.Paragraph(words.Say("One of the project's tasks does this."), words.Say(why))
	}
	return words.Say(why)
}
