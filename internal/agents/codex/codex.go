// Package codex is the adapter for Codex.
package codex

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/agents/setup"
	"sayso/internal/textfile"
)

const (
	title      = "Codex"
	hooksFile  = "hooks.json"
	configFile = "config.toml"
)

// Agent is Codex.
var Agent = agents.Agent{
	ID: "codex", Title: title,
	Can: "Approves, asks about or blocks commands, patches and MCP tools, " +
		"asks before a command leaves the sandbox, and answers questions.",
	Cannot: "Does not see web searches, or text typed into a program that is already running. " +
		"Cannot retry failed requests.",

	Program:        "codex",
	FolderVariable: "CODEX_HOME",
	FolderAt:       func(moved string) string { return agents.OrInHome(moved, ".codex") },
	Files: []agents.File{{Name: hooksFile, Edit: &setup.Hooks{
		Events: []string{
			"PreToolUse", "PermissionRequest", "PostToolUse", "UserPromptSubmit",
			"Stop", "Interrupt", "SubagentStop", "SessionStart", "SessionEnd",
		},
		Handler: handler,
	}}},
	RelatedFiles: []string{configFile},
	Inspect:      inspect,
	NewHook:      func(call agents.Call) agents.Hook { return &hook{Call: call} },
}

// abilities lacks ReportsDone: no event follows a patch that fails, or a command
// that is left running.
var abilities = action.Abilities{OwnRules: true, ReportsPrompts: true}

func handler(program, event string) setup.Handler {
	h := setup.Handler{Type: "command", Command: setup.InAnyShell(runtime.GOOS, program) + " hook codex"}
	if event == "PreToolUse" || event == "PermissionRequest" {
		h.Timeout = setup.Day
	}
	return h
}

func inspect(folder string) agents.Findings {
	findings := agents.Findings{Problem: setup.NeedsPlainJSON(title, filepath.Join(folder, hooksFile))}
	state, trusted := hookState(folder)
	switch {
	case !trusted:
		findings.Step = "Start Codex and trust Sayso's hooks when it asks you to review them. " +
			"Until then Codex skips them without a word."
	case regexp.MustCompile(`(?m)^\s*enabled\s*=\s*false`).MatchString(state):
		findings.Problem = "Sayso's hook is switched off. Type /hooks in Codex and switch it on."
	}
	return findings
}

// hookState is the table that Codex keeps for Sayso's hook once the user has trusted it.
func hookState(folder string) (table string, found bool) {
	hooks, err := jsonfile.Open(filepath.Join(folder, hooksFile))
	if err != nil {
		return "", false
	}
	positions := setup.Positions(jsonfile.List(hooks.At("hooks", "PreToolUse")))
	if len(positions) == 0 {
		return "", false
	}
	config, _ := textfile.Read(filepath.Join(folder, configFile)) // with none, nothing is trusted
	key := fmt.Sprintf("%s:pre_tool_use:%d:%d", hooksFile, positions[0].Entry, positions[0].Index)
	_, rest, found := strings.Cut(string(config), key)
	table, _, _ = strings.Cut(rest, "\n[")
	return table, found
}
