package prefs

import (
	"fmt"
	"strings"
)

// RuleKind says what a rule's Value is.
type RuleKind string

// The kinds of rule.
const (
	// PrefixRule allows commands as an allowed prefix does.
	PrefixRule RuleKind = "prefix"
	// ReadRule and EditRule allow what is in a folder, secrets and protected files aside.
	ReadRule RuleKind = "read-folder"
	EditRule RuleKind = "edit-folder"
	// HostRule allows fetching pages from one host.
	HostRule RuleKind = "host"
	// ToolRule allows one MCP tool of Server.
	ToolRule RuleKind = "mcp-tool"
	// SwitchRule acts as a switch being on.
	SwitchRule RuleKind = "switch"
)

// Rule allows one narrow thing. It needs the master on, and no other switch.
type Rule struct {
	Kind   RuleKind `json:"kind"`
	Value  string   `json:"value"`
	Server string   `json:"server,omitempty"`
}

// String completes the sentence "Allow ...".
func (r Rule) String() string {
	switch r.Kind {
	case PrefixRule:
		return "commands that start with “" + r.Value + "”"
	case ReadRule:
		return "reading files in " + r.Value
	case EditRule:
		return "editing files in " + r.Value
	case HostRule:
		return "pages from " + r.Value
	case ToolRule:
		return "the tool " + r.Value + " of " + r.Server
	default:
		return "“" + ID(r.Value).Switch().Label + "”"
	}
}

func (r Rule) check() error {
	switch r.Kind {
	case PrefixRule, ReadRule, EditRule, HostRule, ToolRule:
		if strings.TrimSpace(r.Value) == "" {
			return fmt.Errorf("a grant of kind %q needs a value", r.Kind)
		}
		return nil
	case SwitchRule:
		return ID(r.Value).check()
	}
	return fmt.Errorf("%q is not a kind of grant; use prefix, read-folder, edit-folder, host, mcp-tool or switch", r.Kind)
}

// Offer is a set of rules that together would cover a request.
type Offer []Rule

// String completes the sentence "Allow ...".
func (o Offer) String() string {
	parts := make([]string, len(o))
	for i, rule := range o {
		parts[i] = rule.String()
	}
	return strings.Join(parts, " and ")
}

// Grant is a rule that holds in one project, or everywhere if Project is empty.
type Grant struct {
	Rule
	Project string `json:"project,omitempty"`
}
