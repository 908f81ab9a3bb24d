// Package gemini is the adapter for Gemini CLI.
package gemini

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tailscale/hujson"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/agents/setup"
	"sayso/internal/places"
)

const (
	settingsFile = "settings.json"
	hookName     = "sayso"
)

// Agent is Gemini CLI.
var Agent = agents.Agent{
	ID: "gemini", Title: "Gemini CLI",
	Can: "Asks about or blocks every tool call, answers questions and retries failed requests.",
	Cannot: "Cannot skip Gemini CLI's own prompts, so you may be asked twice. " +
		"Gemini CLI runs no hooks in a folder that you have not trusted, " +
		"and none for tools when an editor such as Zed starts it.",

	Program:        "gemini",
	FolderVariable: "GEMINI_CLI_HOME",
	FolderAt:       func(moved string) string { return filepath.Join(cmp.Or(moved, places.Home()), ".gemini") },
	Files: []agents.File{{Name: settingsFile, Edit: &setup.Hooks{
		Events:  []string{"BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent", "SessionStart", "SessionEnd"},
		Handler: handler,
	}}},
	RelatedFiles: []string{"trustedFolders.json"},
	Inspect:      inspect,
	NewHook:      func(call agents.Call) agents.Hook { return &hook{Call: call} },
	PathReadings: pathReadings,
}

// What the hooks can do.
var (
	abilities = action.Abilities{OwnRules: true, ReportsDone: true, ReportsPrompts: true}
	// afterFailure is for the offer of a retry, which is no tool call.
	afterFailure = action.Abilities{OwnRules: true, ReportsPrompts: true}
)

func handler(program, event string) setup.Handler {
	command := setup.InShell(runtime.GOOS, program) + " hook gemini"
	h := setup.Handler{Type: "command", Name: hookName, Command: command}
	if event == "BeforeTool" || event == "AfterAgent" {
		h.Timeout = setup.Day * 1000 // milliseconds
	}
	return h
}

func inspect(folder string) agents.Findings {
	path := filepath.Join(folder, settingsFile)
	f, err := jsonfile.Open(path)
	if err != nil {
		return agents.Findings{}
	}
	if jsonfile.Text(f.At("hooksConfig", "enabled")) == "false" {
		const message = `Hooks are switched off. Remove "enabled": false from "hooksConfig" in %s.`
		return agents.Findings{Problem: fmt.Sprintf(message, path)}
	}
	disabled := jsonfile.List(f.At("hooksConfig", "disabled"))
	isOurs := func(name hujson.Value) bool { return jsonfile.Text(&name) == hookName }
	if disabled != nil && slices.ContainsFunc(disabled.Elements, isOurs) {
		return agents.Findings{Problem: "Sayso's hooks are switched off. Type /hooks enable sayso in Gemini CLI."}
	}
	return agents.Findings{}
}
