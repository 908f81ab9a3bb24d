package prefs

import (
	"bytes"
	"encoding/json"
)

// Lists has the rules that the top level and each project's entry can hold.
type Lists struct {
	AllowedCommands []Command `json:"allowed_commands,omitzero"`
	DeniedCommands  []Command `json:"denied_commands,omitzero"`
	// AskCommands ask whatever the switches say.
	AskCommands    []Command `json:"ask_commands,omitzero"`
	ProtectedPaths []Pattern `json:"protected_paths,omitzero"`
	SecretPaths    []Pattern `json:"secret_paths,omitzero"`
	// MCPTools lists the tools marked "Always allow", by server.
	MCPTools map[string][]string `json:"mcp_tools,omitzero"`
	Grants   []Grant             `json:"grants,omitzero"`
}

// Origin says where a rule came from. Any other value than these is the id of
// the agent from which it was imported.
type Origin string

// The origins that are no agent.
const (
	Typed Origin = "typed"
	// Always is an approval that the user made lasting.
	Always Origin = "always"
)

// Command is an item of a list of commands. With nothing but a Prefix, the file
// has it as a plain string.
type Command struct {
	Prefix string `json:"prefix"`
	// Exact keeps an allowed command from covering any further words.
	Exact bool `json:"exact,omitempty"`
	// Note is what the agent is told with a denial.
	Note string `json:"note,omitempty"`
	// From is empty for Typed.
	From Origin `json:"from,omitempty"`
}

// Commands makes a list of plain prefixes.
func Commands(prefixes ...string) []Command {
	list := make([]Command, len(prefixes))
	for i, prefix := range prefixes {
		list[i].Prefix = prefix
	}
	return list
}

// Prefixes is the reverse of [Commands].
func Prefixes(list []Command) []string {
	prefixes := make([]string, len(list))
	for i, command := range list {
		prefixes[i] = command.Prefix
	}
	return prefixes
}

// MarshalJSON writes a string where that says it all.
func (c Command) MarshalJSON() ([]byte, error) {
	type object Command
	if c == (Command{Prefix: c.Prefix}) {
		return marshal(c.Prefix)
	}
	return marshal(object(c))
}

// UnmarshalJSON takes a string or an object.
func (c *Command) UnmarshalJSON(data []byte) error {
	type object Command
	*c = Command{}
	if data[0] == '{' {
		return json.Unmarshal(data, (*object)(c))
	}
	return json.Unmarshal(data, &c.Prefix)
}

// Pattern is an item of a list of paths: a line as .gitignore has them. With no
// origin, the file has it as a plain string.
type Pattern struct {
	Pattern string `json:"pattern"`
	// From is empty for Typed.
	From Origin `json:"from,omitempty"`
}

// MarshalJSON writes a string where that says it all.
func (p Pattern) MarshalJSON() ([]byte, error) {
	type object Pattern
	if p.From == "" {
		return marshal(p.Pattern)
	}
	return marshal(object(p))
}

// UnmarshalJSON takes a string or an object.
func (p *Pattern) UnmarshalJSON(data []byte) error {
	type object Pattern
	*p = Pattern{}
	if data[0] == '{' {
		return json.Unmarshal(data, (*object)(p))
	}
	return json.Unmarshal(data, &p.Pattern)
}

// Optional is a setting that a project may leave to what is above it.
type Optional[T any] struct {
	Value T
	IsSet bool
}

// Set makes an Optional that has a value.
func Set[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or is the value, or else another.
func (o Optional[T]) Or(other T) T {
	if o.IsSet {
		return o.Value
	}
	return other
}

// MarshalJSON writes the bare value.
func (o Optional[T]) MarshalJSON() ([]byte, error) { return marshal(o.Value) }

// UnmarshalJSON takes null for the zero value, which turns things off.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	o.IsSet = true
	return json.Unmarshal(data, &o.Value)
}

// marshal leaves < > and & as they are, for people who read the file.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.Bytes(), err
}
