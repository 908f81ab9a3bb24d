package app

import (
	"slices"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/words"
	"sayso/prefs"
)

const habitList kit.ID = "habits"

// habits is "Fewer prompts": narrow rules for what the user keeps approving.
type habits struct {
	*activity
	scroll *kit.Scroll
	pager  pager
}

// worthOffering lists the habits that no grant covers yet, and that can be shown whole.
func (h *habits) worthOffering() (worth []history.Habit) {
	for _, habit := range h.everything.found.habits {
		missing := func(rule action.Rule) bool { return !allowed(&h.state.Settings, rule, habit.Project) }
		if showable(habit.Offer) && slices.ContainsFunc(habit.Offer, missing) {
			worth = append(worth, habit)
		}
	}
	return worth
}

// allowed reports whether the settings already hold a rule, in any of their forms.
func allowed(s *prefs.Settings, rule action.Rule, project string) bool {
	if slices.Contains(s.Grants, prefs.Grant{Rule: rule}) ||
		slices.Contains(s.Grants, prefs.Grant{Rule: rule, Project: project}) {
		return true
	}
	switch rule.Kind {
	case action.SwitchRule:
		return s.InEffect(prefs.ID(rule.Value))
	case action.ToolRule:
		return s.InEffect(prefs.MCP) && s.Ticked(rule.Server, rule.Value)
	case action.PrefixRule:
		return s.InEffect(prefs.SafeCommands) && slices.Contains(prefs.Prefixes(s.AllowedCommands), rule.Value)
	default:
		return false
	}
}

func (h *habits) key(fyne.KeyName) bool { return false }

func (h *habits) repaint() {}

func (h *habits) build() kit.Part {
	return h.scroll.Over(kit.Column(12, kit.Title("Fewer prompts"), h.ideas()).Pad(20, 20))
}

func (h *habits) ideas() kit.Part {
	offered := h.worthOffering()
	if len(offered) == 0 {
		return emptyList("No ideas yet. When you have approved the same kind of " +
			"thing three times, a narrow rule for it is offered here.")
	}
	shown, more := paged(h.frame, &h.pager, habitList, offered)
	var rows []kit.Part
	for _, habit := range shown {
		rows = append(rows, h.row(habit))
	}
	about := kit.Note("You have approved each of these three times or more. Allow one, and " +
		"Sayso stops asking about it. You can remove it in Settings, under Rules.")
	return kit.Column(10, about, kit.Card(rows...), more)
}

func (h *habits) row(habit history.Habit) kit.Part {
	id := habitList
	for _, rule := range habit.Offer {
		id = id.Of(string(rule.Kind), rule.Server, rule.Value, habit.Project)
	}
	allow := func(label, project string) kit.Part {
		return kit.Button(id.Of(project), label, kit.Plain, func() {
			for _, rule := range habit.Offer {
				h.change(prefs.SetGrant{Grant: prefs.Grant{Rule: rule, Project: project}, On: true})
			}
		})
	}
	times := count(habit.Times, "Approved once", "Approved %s times")
	about := dotted(times, projectName(habit.Project), words.Short(habit.Example, 80))
	return item(say("Allow %s", describeOffer(habit.Offer)), about,
		kit.If(habit.Project != "", allow("In this project", habit.Project)),
		allow("Everywhere", ""))
}
