package action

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

// Offer is a set of rules that together would cover a request.
type Offer []Rule
