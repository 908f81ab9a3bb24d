package prefs

import (
	"fmt"
	"maps"
	"slices"
)

// Settings is everything in the settings file. Treat a value as read-only and
// make changes with [Settings.With], which copies.
type Settings struct {
	// Version is the format of the file.
	Version int `json:"version"`
	// Enabled is the master switch.
	Enabled    bool `json:"enabled"`
	Allow      []ID `json:"allow"`
	Favourites []ID `json:"favourites"`

	MaxRequests     int `json:"max_requests"`
	WriteDelay      int `json:"write_delay_ms"`
	RetryDelay      int `json:"retry_delay_seconds"`
	QuestionTimeout int `json:"question_timeout_seconds"`
	// SavedFilesLimit is how many megabytes the copies for undo may take up.
	SavedFilesLimit int `json:"saved_files_mb"`

	SafeList bool `json:"use_safe_list"`
	Lists
	// Projects has the entries of single folders, by their names as the file has them.
	Projects map[string]Project `json:"projects"`
	// ExtraFolders lists, by project, the folders that count as part of it.
	ExtraFolders map[string][]string `json:"extra_folders"`
	Agents       map[string]Agent    `json:"agents"`

	// SessionNews announces that an agent has finished, has failed or needs the user.
	SessionNews bool  `json:"notify_sessions"`
	Sound       bool  `json:"sound"`
	Theme       Theme `json:"theme"`

	// unknownKeys are in the file, and mean nothing to this Sayso.
	unknownKeys []string
}

// Agent is what the user chose for one agent.
type Agent struct {
	// OnlyWhenAsked passes what is not covered, and forwards the agent's own prompts.
	OnlyWhenAsked bool `json:"only_when_asked"`
	// SkipPrompts lets Sayso approve for an agent whose approvals beat its own deny rules.
	SkipPrompts bool `json:"skip_prompts"`
}

// Theme is the look of the windows.
type Theme string

// The themes.
const (
	System Theme = "system"
	Light  Theme = "light"
	Dark   Theme = "dark"
)

// Default is a new install.
func Default() Settings {
	return Settings{
		Version:         latestVersion(),
		Enabled:         true,
		Allow:           []ID{Read, SafeCommands, Subtasks, Todos},
		Favourites:      []ID{Read, Edit, SafeCommands},
		WriteDelay:      1000,
		RetryDelay:      5,
		QuestionTimeout: 60,
		SavedFilesLimit: 2048,
		SafeList:        true,
		Lists: Lists{
			AllowedCommands: []Command{},
			DeniedCommands:  []Command{},
			AskCommands:     []Command{},
			ProtectedPaths:  []Pattern{},
			SecretPaths:     []Pattern{},
			MCPTools:        map[string][]string{},
			Grants:          []Grant{},
		},
		Projects:     map[string]Project{},
		ExtraFolders: map[string][]string{},
		Agents:       map[string]Agent{},
		SessionNews:  true,
		Sound:        true,
		Theme:        System,
	}
}

// Number names a setting that is a whole number. It is the key in the file.
type Number string

// The numbers.
const (
	MaxRequests     Number = "max_requests"
	WriteDelay      Number = "write_delay_ms"
	RetryDelay      Number = "retry_delay_seconds"
	QuestionTimeout Number = "question_timeout_seconds"
	SavedFilesLimit Number = "saved_files_mb"
)

// Range gives the least and the most that a number may be.
func (n Number) Range() (least, most int) {
	switch n {
	case WriteDelay:
		return 0, 5000
	case RetryDelay:
		return 1, 100
	case QuestionTimeout:
		return 1, 300
	case SavedFilesLimit:
		return 1, 1_000_000
	default:
		return 0, 1_000_000
	}
}

func (n Number) check(value int) error {
	if least, most := n.Range(); value < least || value > most {
		return fmt.Errorf("enter a whole number from %d to %d", least, most)
	}
	return nil
}

// Value reads a number.
func (s *Settings) Value(n Number) int { return *s.number(n) }

func (s *Settings) number(n Number) *int {
	switch n {
	case WriteDelay:
		return &s.WriteDelay
	case RetryDelay:
		return &s.RetryDelay
	case QuestionTimeout:
		return &s.QuestionTimeout
	case SavedFilesLimit:
		return &s.SavedFilesLimit
	default:
		return &s.MaxRequests
	}
}

// Ticked reports whether an MCP tool is marked "Always allow".
func (l *Lists) Ticked(server, tool string) bool {
	return slices.Contains(l.MCPTools[server], tool)
}

// with returns list with item at its end, or without it. It leaves list alone.
func with[T comparable](list []T, item T, present bool) []T {
	return withLike(list, item, func(other T) bool { return other == item }, present)
}

// withLike is with for items that can differ and still be the same.
func withLike[T any](list []T, item T, isSame func(T) bool, present bool) []T {
	if !present {
		return slices.DeleteFunc(append([]T{}, list...), isSame)
	}
	if slices.ContainsFunc(list, isSame) {
		return list
	}
	return append(slices.Clip(list), item)
}

// withEntry is with for one list in a map of lists.
func withEntry(lists map[string][]string, key, item string, present bool) map[string][]string {
	next := map[string][]string{}
	maps.Copy(next, lists)
	next[key] = with(lists[key], item, present)
	if len(next[key]) == 0 {
		delete(next, key)
	}
	return next
}
