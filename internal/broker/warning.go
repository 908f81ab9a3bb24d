package broker

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// warning is a change that waits for the user's word.
type warning struct {
	surface.Warning
	proceed func()
}

// newlyRisky lists the switches with a warning that after has and before lacks,
// whether ticked or granted.
func newlyRisky(before, after *prefs.Settings) []prefs.ID {
	var risky []prefs.ID
	for _, sw := range prefs.Switches {
		ticked := after.On(sw.ID) && !before.On(sw.ID)
		takesEffect := after.InEffect(sw.ID) && !before.InEffect(sw.ID)
		if sw.Warning != "" && (ticked || takesEffect) {
			risky = append(risky, sw.ID)
		}
	}
	if allowsAny(after) && !allowsAny(before) {
		risky = append(risky, prefs.AllCommands)
	}
	for _, grant := range after.Grants {
		id := riskySwitch(grant.Rule)
		if id != "" && !slices.Contains(before.Grants, grant) {
			risky = append(risky, id)
		}
	}
	return risky
}

func allowsAny(s *prefs.Settings) bool { return slices.Contains(prefs.Prefixes(s.AllowedCommands), "*") }

// riskySwitch is the switch with a warning that a rule stands for, if any.
func riskySwitch(rule action.Rule) prefs.ID {
	id := prefs.ID(rule.Value)
	if rule.Kind == action.SwitchRule && id.Switch().Warning != "" {
		return id
	}
	return ""
}

// afterWarning runs proceed now if nothing is risky, or else once the user agrees.
func (b *Broker) afterWarning(risky []prefs.ID, proceed func()) {
	var switches []prefs.ID
	for _, sw := range prefs.Switches {
		if slices.Contains(risky, sw.ID) {
			switches = append(switches, sw.ID)
		}
	}
	if len(switches) == 0 {
		proceed()
		return
	}
	b.update(func() {
		b.warning = &warning{surface.Warning{ID: b.nextID(), Switches: switches}, proceed}
	})
}

func (b *Broker) confirm(answer surface.Confirm) {
	var answered *warning
	b.update(func() {
		if b.warning != nil && b.warning.ID == answer.ID {
			answered = b.warning
			b.warning = nil
		}
	})
	if answered != nil && answer.Yes {
		answered.proceed()
	}
}
