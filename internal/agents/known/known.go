// Package known lists the agents that Sayso has an adapter for.
package known

import (
	"errors"
	"fmt"
	"strings"

	"sayso/internal/agents"
	"sayso/internal/agents/claudecode"
	"sayso/internal/agents/claudedesktop"
	"sayso/internal/agents/codex"
	"sayso/internal/agents/copilot"
	"sayso/internal/agents/cursor"
	"sayso/internal/agents/droid"
	"sayso/internal/agents/gemini"
	"sayso/internal/agents/kilo"
	"sayso/internal/agents/opencode"
	"sayso/internal/agents/qwencode"
	"sayso/internal/agents/vscode"
)

// Agents are in the order in which they are shown.
var Agents = []*agents.Agent{
	&claudecode.Agent,
	&codex.Agent,
	&gemini.Agent,
	&copilot.Agent,
	&claudedesktop.Agent,
	&vscode.Agent,
	&opencode.Agent,
	&kilo.Agent,
	&qwencode.Agent,
	&droid.Agent,
	&cursor.Agent,
}

// Find looks an agent up by its id.
func Find(id string) (*agents.Agent, error) {
	var ids []string
	for _, agent := range Agents {
		if agent.ID == id {
			return agent, nil
		}
		ids = append(ids, agent.ID)
	}
	return nil, fmt.Errorf("unknown agent %q; use one of %s", id, strings.Join(ids, ", "))
}

// FindHooked is Find for an agent that must have hooks.
func FindHooked(id string) (*agents.Agent, error) {
	if id == "" {
		return nil, errors.New("name the agent, as in: saysoctl hook claude-code")
	}
	agent, err := Find(id)
	if err == nil && agent.NewHook == nil {
		return nil, fmt.Errorf("%s has no hooks; run: saysoctl connect %s", agent.Title, agent.ID)
	}
	return agent, err
}

// Title is an agent's name as people know it. An unknown id stands for itself.
func Title(id string) string {
	if agent, err := Find(id); err == nil {
		return agent.Title
	}
	return id
}
