// Package agents speaks to each coding agent in its own terms.
//
// An agent runs a hook, which makes a [Call]. [Answer] reads that as an event,
// has it decided, and words the verdict as the agent expects. [Connect] and
// [Disconnect] put the hook in an agent's settings and take it out again.
package agents

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sayso/internal/action"
	"sayso/internal/places"
)

// WhenStopped says what connected agents do while Sayso is not running.
const WhenStopped = "Connected agents go back to their own approval rules, and your denied commands stay blocked. " +
	"MCP tools that run through Sayso, as in Claude Desktop, are refused until you start it again."

// agent is all that Sayso knows of one agent. Values are static, so that the
// hook pays nothing for them at start.
type agent struct {
	id, title   string
	can, cannot string
	// folderAt is where the agent keeps its settings, given the value of
	// folderVariable. A hook passes on variables that end in _HOME or _DIR.
	folderAt       func(moved string) string
	folderVariable string
	setup          setup
	// skipsDenyRules is set if the agent lets an approval beat its own deny rules.
	skipsDenyRules bool

	// The rest is nil for an agent without hooks.

	// sent reports whether a payload could be this agent's. Some agents also
	// run the hooks that they find in another's settings.
	sent func(*payload) bool
	read func(*hook) (action.Event, error)
	// tidies are the agent's own ways to change a path before it opens it.
	tidies []func(string) string
	reply  func(*hook, *action.Event, action.Verdict) Output
}

func all() []*agent { return []*agent{&claudeCode, &codex, &gemini, &copilot, &claudeDesktop} }

func find(id string) (*agent, error) {
	var ids []string
	for _, a := range all() {
		if a.id == id {
			return a, nil
		}
		ids = append(ids, a.id)
	}
	return nil, fmt.Errorf("unknown agent %q; use one of %s", id, strings.Join(ids, ", "))
}

// Title is an agent's name as people know it. An unknown id stands for itself.
func Title(id string) string {
	if a, err := find(id); err == nil {
		return a.title
	}
	return id
}

func (a *agent) folder() string { return a.folderAt(os.Getenv(a.folderVariable)) }

// orInHome is the folder that a variable names, or else one in the user's home.
func orInHome(moved, name string) string { return cmp.Or(moved, filepath.Join(places.Home(), name)) }
