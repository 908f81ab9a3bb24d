package prefs

import (
	"slices"
	"strings"

	"sayso/internal/action"
)

// Extent is how much is auto-approved, as the summary and the icon tell it.
type Extent int

// The extents.
const (
	Off Extent = iota
	None
	Some
	All
)

// Extent says how much the settings approve.
func (s *Settings) Extent() Extent {
	switch {
	case !s.Enabled:
		return Off
	case s.AllOn():
		return All
	case len(s.Named()) == 0:
		return None
	}
	return Some
}

// InEffect reports whether a switch is ticked, or a rule does the same in every project.
func (s *Settings) InEffect(id ID) bool {
	if s.On(id) {
		return true
	}
	if id == AllCommands && s.InEffect(SafeCommands) && slices.Contains(s.AllowedCommands, "*") {
		return true
	}
	return slices.ContainsFunc(s.Grants, func(g Grant) bool {
		granted := g.standsFor()
		return g.Project == "" && granted != "" && (granted == id || granted.Switch().Parent == id)
	})
}

// standsFor is the switch that a grant acts as, if any.
func (g Grant) standsFor() ID {
	switch {
	case g.Kind == action.SwitchRule:
		return ID(g.Value)
	case g.Kind == action.PrefixRule && g.Value == "*":
		return AllCommands
	}
	return ""
}

// Named lists the switches that the summary names.
func (s *Settings) Named() []ID {
	return selectSwitches(func(sw Switch) bool {
		replaced := slices.ContainsFunc(Switches, func(sub Switch) bool {
			return sub.Parent == sw.ID && sub.Replaces && s.InEffect(sub.ID)
		})
		return s.InEffect(sw.ID) && !sw.Quiet && !replaced
	})
}

// Summary says in a few words what is auto-approved.
func (s *Settings) Summary() string {
	switch s.Extent() {
	case Off:
		return "Off"
	case None:
		return "None"
	case All:
		return "All"
	case Some:
	}
	var names []string
	for _, id := range s.Named() {
		names = append(names, id.Switch().Short)
	}
	return strings.Join(names, ", ")
}
