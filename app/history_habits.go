package app

import (
	"slices"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/words"
	"sayso/prefs"
)

// habits is "Fewer prompts": narrow rules for what the user keeps approving.
type habits struct {
	*frame
	scroll *kit.Scroll
	pager  pager
}

// open lists the habits that no grant covers yet, and that can be shown whole.
func (h *habits) open(all []history.Habit) []history.Habit {
	s := &h.state.Settings
	return slices.DeleteFunc(slices.Clone(all), func(habit history.Habit) bool {
		return !showable(habit.Offer) || !slices.ContainsFunc(habit.Offer, func(rule action.Rule) bool { return !allowed(s, rule, habit.Project) })
	})
}

// allowed reports whether the settings already hold a rule, in any of their forms.
func allowed(s *prefs.Settings, rule action.Rule, project string) bool {
	if slices.Contains(s.Grants, prefs.Grant{Rule: rule}) || slices.Contains(s.Grants, prefs.Grant{Rule: rule, Project: project}) {
		return true
	}
	switch rule.Kind {
	case action.SwitchRule:
		return s.On(prefs.ID(rule.Value))
	case action.ToolRule:
		return s.On(prefs.MCP) && s.Ticked(rule.Server, rule.Value)
	case action.PrefixRule:
		return s.On(prefs.SafeCommands) && slices.Contains(s.AllowedCommands, rule.Value)
	default:
		return false
	}
}

func (h *habits) build(open []history.Habit) kit.Part {
	const about = "You have approved each of these three times or more. Allow one, and Sayso stops asking about it. " +
		"You can revoke it in the settings, under Grants."
	if len(open) == 0 {
		return kit.Column(0, nothing("No ideas yet. When you have approved the same kind of thing three times, a narrow rule for it is offered here."))
	}
	shown, more := paged(h.frame, &h.pager, "ideas", open)
	var rows []kit.Part
	for _, habit := range shown {
		rows = append(rows, h.row(habit))
	}
	return h.scroll.Over(kit.Column(10, kit.Note(about), kit.Card(rows...), more))
}

func (h *habits) row(habit history.Habit) kit.Part {
	allow := func(label, project string) kit.Part {
		return kit.Button(label, kit.Plain, func() {
			for _, rule := range habit.Offer {
				h.change(prefs.SetGrant{Grant: prefs.Grant{Rule: rule, Project: project}, On: true})
			}
		}).Named(dotted(label, prefs.Describe(habit.Offer...).String(), habit.Project))
	}
	about := dotted("Approved "+count(habit.Times, "time"), projectName(habit.Project), words.Short(habit.Example, 80))
	return item("Allow "+offerWords(habit.Offer), about,
		kit.If(habit.Project != "", allow("In this project", habit.Project)), allow("Everywhere", ""))
}
