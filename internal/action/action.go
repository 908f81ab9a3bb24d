// Package action is the vocabulary that every part of Sayso shares.
//
// An agent wants to take an [Action]. Sayso answers with a [Verdict]. Agents
// with hooks also say where in its life the action is, which makes an [Event].
package action

import (
	"encoding/json"
	"strings"
)

// Kind says what sort of thing an agent wants to do.
type Kind string

// The kinds of action.
const (
	Read        Kind = "read"
	Edit        Kind = "edit"
	Command     Kind = "command"
	Browser     Kind = "browser"
	Search      Kind = "search"
	Image       Kind = "image"
	MCP         Kind = "mcp"
	Question    Kind = "question"
	Mode        Kind = "mode"
	Subtask     Kind = "subtask"
	Retry       Kind = "retry"
	Todo        Kind = "todo"
	Bookkeeping Kind = "bookkeeping"
	Other       Kind = "other"
	// Undo is Sayso's own request to put files back. No agent can send it.
	Undo Kind = "undo"
	// Settings is a change of them, in the history. No agent can ask for it.
	Settings Kind = "settings"
)

// Shell names the language of a command. Empty means Bash.
type Shell string

// The shells that Sayso can read.
const (
	Bash       Shell = "bash"
	Zsh        Shell = "zsh"
	PowerShell Shell = "powershell"
	Cmd        Shell = "cmd"
)

// Action is one thing an agent wants to do. All its text is the agent's, so
// none of it is trusted.
type Action struct {
	Kind      Kind   `json:"kind"`
	Agent     string `json:"agent,omitempty"`
	Session   string `json:"session,omitempty"`
	Workspace string `json:"workspace,omitempty"`
	Cwd       string `json:"cwd,omitempty"`

	Paths []string `json:"paths,omitempty"`
	// Diff is a unified diff.
	Diff string `json:"diff,omitempty"`
	// Rewrites stand in for Diff, which is only worked out if a person is asked.
	Rewrites []Rewrite `json:"-"`
	// Deletes lists the Paths that an edit removes.
	Deletes []string `json:"deletes,omitempty"`
	// Search is set for a Read that searches through its Paths.
	Search *TextSearch `json:"search,omitempty"`

	Command string `json:"command,omitempty"`
	Shell   Shell  `json:"shell,omitempty"`

	URL    string `json:"url,omitempty"`
	Query  string `json:"query,omitempty"`
	Prompt string `json:"prompt,omitempty"`

	Server string `json:"server,omitempty"`
	Tool   string `json:"tool,omitempty"`
	// Resource is the URI read from an MCP server, in place of a Tool.
	Resource string          `json:"resource,omitempty"`
	Input    json.RawMessage `json:"input,omitempty"`

	Questions []Query `json:"questions,omitempty"`

	// Claim is what the agent says that the action does. It never bears on a verdict.
	Claim string `json:"description,omitempty"`

	// Detail is free text. For a Mode it is the plan, in Markdown.
	Detail string `json:"detail,omitempty"`
}

// Rewrite replaces Old with New in a file, or all of the file if Whole is set.
type Rewrite struct {
	Path, Old, New string
	Whole, Every   bool
}

// Query is one question for the user.
type Query struct {
	Question    string       `json:"question"`
	Header      string       `json:"header,omitempty"`
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	Multiple    bool         `json:"multiple,omitempty"`
}

// Suggestion is an answer that the agent proposes.
type Suggestion struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// UnmarshalJSON also takes a bare string as the label.
func (s *Suggestion) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &s.Label)
	}
	type object Suggestion
	return json.Unmarshal(data, (*object)(s))
}

// Dir is the folder that relative paths start from.
func (a *Action) Dir() string {
	if a.Cwd != "" {
		return a.Cwd
	}
	return a.Workspace
}

// Subject is the exact thing acted on: the command, the paths, the address.
// It never holds the contents of a file.
func (a *Action) Subject() string {
	switch a.Kind {
	case Read, Edit, Undo:
		return strings.Join(a.Paths, "\n")
	case Command:
		return a.Command
	case Browser:
		return a.URL
	case Search:
		return a.Query
	case Image:
		return a.Prompt
	case MCP:
		return a.Server + ": " + a.Tool + a.Resource
	case Question:
		questions := make([]string, len(a.Questions))
		for i, q := range a.Questions {
			questions[i] = q.Question
		}
		return strings.Join(questions, "\n")
	default:
		return a.Detail
	}
}
