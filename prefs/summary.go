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
	case !slices.ContainsFunc(Switches, func(sw Switch) bool { return !s.InEffect(sw.ID) }):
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
	if id == AllCommands && s.allowsEveryPrefix() {
		return true
	}
	return slices.ContainsFunc(s.Grants, func(g Grant) bool {
		granted := g.standsFor()
		return g.Project == "" && granted != "" && (granted == id || granted.Switch().Parent == id)
	})
}

func (s *Settings) allowsEveryPrefix() bool {
	return slices.ContainsFunc(Prefixes(s.AllowedCommands), isEverything) && s.InEffect(SafeCommands)
}

// RuleCount counts the rules that approve something which the summary does not
// name. Grants need no switch, so it can be above zero under None.
func (s *Settings) RuleCount() int {
	if !s.Enabled {
		return 0
	}
	count := 0
	for _, grant := range s.Grants {
		if !s.InEffect(grant.coveredBy()) {
			count++
		}
	}
	if s.InEffect(SafeCommands) && !s.InEffect(AllCommands) {
		count += len(s.AllowedCommands)
	}
	if s.InEffect(MCP) && !s.InEffect(MCPAll) {
		count += countEntries(s.MCPTools)
	}
	for _, entry := range s.Projects {
		count += len(entry.AllowedCommands) + len(entry.Grants) + countEntries(entry.MCPTools)
	}
	if len(s.Named()) > 0 && (!s.InEffect(ReadAll) || !s.InEffect(EditAll)) {
		count += countEntries(s.ExtraFolders)
	}
	return count
}

func countEntries(lists map[string][]string) int {
	count := 0
	for _, list := range lists {
		count += len(list)
	}
	return count
}

// Warns is the switch with a warning that a rule stands for, if any.
func (r Rule) Warns() ID {
	grant := r.asGrant()
	if r.Kind == AllowedCommand {
		grant.Kind = action.PrefixRule
	}
	if id := grant.standsFor(); id.Switch().Warning != "" {
		return id
	}
	return ""
}

// coveredBy is the switch that approves all that a grant does.
func (g Grant) coveredBy() ID {
	switch g.Kind {
	case action.PrefixRule:
		return AllCommands
	case action.ReadRule:
		return ReadAll
	case action.EditRule:
		return EditAll
	case action.HostRule:
		return Browser
	case action.ToolRule:
		return MCPAll
	default:
		return ID(g.Value)
	}
}

// standsFor is the switch that a grant acts as, if any.
func (g Grant) standsFor() ID {
	switch {
	case g.Kind == action.SwitchRule:
		return ID(g.Value)
	case g.Kind == action.PrefixRule && isEverything(g.Value):
		return AllCommands
	}
	return ""
}

// Named lists the switches that the summary names.
func (s *Settings) Named() []ID {
	return selectSwitches(func(sw Switch) bool {
		replaced := slices.ContainsFunc(Switches, func(sub Switch) bool {
			return sub.Parent == sw.ID && sub.ReplacesParent && s.InEffect(sub.ID)
		})
		return s.InEffect(sw.ID) && !sw.Harmless && !replaced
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
