// Package claudecode is the adapter for Claude Code.
package claudecode

import (
	"cmp"
	"path/filepath"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/setup"
)

const (
	id           = "claude-code"
	title        = "Claude Code"
	settingsFile = "settings.json"
)

// Agent is Claude Code, in a terminal, in an app or unattended.
var Agent = agents.Agent{
	ID: id, Title: title,
	Can: "Approves, asks about or blocks every tool call, answers questions, approves plans " +
		"and retries failed requests.",
	Cannot: "Does not override Claude Code's own deny rules, ask rules, plan mode or dontAsk mode.",

	Program:        "claude",
	FolderVariable: "CLAUDE_CONFIG_DIR",
	FolderAt:       func(moved string) string { return agents.OrInHome(moved, ".claude") },
	Files: []agents.File{{Name: settingsFile, Edit: &setup.Hooks{
		Events: []string{
			"PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit",
			"Stop", "StopFailure", "SubagentStop", "SessionStart", "SessionEnd",
		},
		Handler: handler,
	}}},
	Inspect: inspect,
	NewHook: func(call agents.Call) agents.Hook { return &hook{Call: call} },
}

// What the hooks can do, for each way of running Claude Code.
var (
	inTerminal = action.Abilities{OwnRules: true, ForcesPrompt: true, ReportsDone: true, ReportsPrompts: true}
	// withoutPrompt is for the apps, and for dontAsk mode, where "ask" is a denial.
	withoutPrompt = action.Abilities{OwnRules: true, ReportsDone: true, ReportsPrompts: true}
	unattended    = action.Abilities{
		OwnRules: true, ReportsDone: true, ReportsPrompts: true, Wait: action.UnattendedWait,
	}
	// afterFailure is for the offer of a retry, which is no tool call.
	afterFailure = action.Abilities{OwnRules: true, ReportsPrompts: true}
)

func handler(program, event string) setup.Handler {
	h := setup.Handler{Type: "command", Command: program, Args: []string{"hook", id}}
	// Only a hook that runs in the background can wake the agent after a failure.
	h.AsyncRewake = event == "StopFailure"
	if event == "PreToolUse" || event == "PermissionRequest" || h.AsyncRewake {
		h.Timeout = setup.Day
	}
	return h
}

func inspect(folder string) agents.Findings {
	path := filepath.Join(folder, settingsFile)
	return agents.Findings{Problem: cmp.Or(setup.NeedsHooksOn(path), setup.NeedsPlainJSON(title, path))}
}
