// Package copilot is the adapter for GitHub Copilot CLI.
package copilot

import (
	"cmp"
	"path/filepath"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/setup"
)

const (
	id           = "copilot"
	hooksFile    = "hooks/sayso.json"
	failureEvent = "postToolUseFailure"
)

// Agent is Copilot CLI.
var Agent = agents.Agent{
	ID: id, Title: "Copilot CLI",
	Can: "Asks about or blocks every tool call, and answers questions.",
	Cannot: "Leaves Copilot CLI's own prompts in place unless you let Sayso skip them, " +
		"because its approval would also beat your --deny-tool rules. Cannot retry failed requests.",
	SkipsDenyRules: true,

	Program:        "copilot",
	FolderVariable: "COPILOT_HOME",
	FolderAt:       func(moved string) string { return agents.OrInHome(moved, ".copilot") },
	Files: []agents.File{{Name: hooksFile, Own: true, Edit: &setup.Hooks{
		Events: []string{
			"preToolUse", "permissionRequest", "postToolUse", "userPromptSubmitted",
			"agentStop", "sessionStart", "sessionEnd",
		},
		Optional: []string{failureEvent, "errorOccurred"},
		Flat:     true,
		Handler:  handler,
	}}},
	RelatedFiles: []string{"config.json", "settings.json"},
	Inspect:      inspect,
	NewHook:      func(call agents.Call) agents.Hook { return &hook{Call: call} },
}

// What the hooks can do.
var (
	abilities = action.Abilities{
		OwnRules: true, AlwaysSendsPermission: true, ReportsDone: true, ReportsPrompts: true,
	}
	// withoutFailures is for hooks that Sayso 0.1.0 set up, which hear nothing of a failed call.
	withoutFailures = action.Abilities{OwnRules: true, AlwaysSendsPermission: true, ReportsPrompts: true}
)

// handler passes the event as an argument, since most payloads do not name it.
func handler(program, event string) setup.Handler {
	h := setup.Handler{Type: "command", Exec: program, Args: []string{"hook", id, event}}
	if event == "preToolUse" || event == "permissionRequest" {
		h.TimeoutSec = setup.Day
	}
	return h
}

func inspect(folder string) agents.Findings {
	return agents.Findings{Problem: cmp.Or(
		setup.NeedsHooksOn(filepath.Join(folder, "settings.json")),
		setup.NeedsHooksOn(filepath.Join(folder, "config.json")),
	)}
}
