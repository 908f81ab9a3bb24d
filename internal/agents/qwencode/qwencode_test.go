package qwencode

import (
	"fmt"
	"path/filepath"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents/agenttest"
)

const (
	before     = "PreToolUse-run_shell_command"
	permission = "PermissionRequest-run_shell_command"
)

func TestCapturedPayloads(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for name, want := range map[string]string{
		"SessionStart": "heard", "Notification-auth_success": "heard",
		"UserPromptSubmit":              "prompted Carry out the scripted task",
		before:                          "before command touch plain",
		permission:                      "permission command touch preallow",
		"PostToolUse-run_shell_command": "done command touch plain",
		"PreToolUse-read_file":          "before read ~/a.txt",
		"PreToolUse-glob":               "before read .",
		"PreToolUse-grep_search":        `before read . {"pattern":"two","syntax":"rust","hidden":true,"ignored":true}`,
		"PreToolUse-write_file":         "before edit ~/b.txt",
		"PreToolUse-edit":               "before edit ~/a.txt",
		"PreToolUse-mcp__demo__echo":    "before mcp demo: echo",
		"Stop":                          "turn-ended All finished.",
	} {
		a.Reads(a.Payload(name), want)
	}
	a.Reads(a.Payload("UserPromptSubmit", `{"submitted_prompt": null}`), "heard")
	a.Reads(a.Payload("Stop", `{"background_tasks": [{}]}`), "turn-paused All finished.")
}

func TestTools(t *testing.T) {
	a := agenttest.New(t, &Agent)
	tool := func(name, input string) string {
		return a.Payload(before, fmt.Sprintf(`{"tool_name": %q, "tool_input": %s}`, name, input))
	}
	a.Reads(tool("monitor", `{"command": "ls", "directory": "/a", "description": "Look"}`),
		"before command ls (Look) in /a")
	a.Reads(tool("read_file", `{"file_path": "/a\\ b"}`), `before read /a\ b /a b`)
	a.Reads(tool("workflow", `{}`), "before other workflow")
	a.Refuses(tool("run_shell_command", `{"command": 1}`), tool("edit", `{}`))
}

func TestOnlyDefaultPromptsAreSkipped(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for _, c := range []struct {
		settings, mode string
		skipped        bool
	}{
		{`{}`, "default", true},
		{`{"permissions": {"ask": []}}`, "auto_edit", true},
		{`{"permissions": {"ask": ["Bash(git *)"]}}`, "default", false},
		{`{"permissions": `, "default", false},
		{`{}`, "plan", false},
		{`{}`, "auto", false},
	} {
		a.Put(filepath.Join(Agent.FolderAt(""), settingsFile), c.settings)
		event := a.Event(a.Payload(permission, `{"permission_mode": "`+c.mode+`"}`))
		if event.Can.AlwaysSendsPermission != c.skipped {
			t.Errorf("%+v gives %+v", c, event.Can)
		}
	}
}

func TestAnswers(t *testing.T) {
	a := agenttest.New(t, &Agent)
	const (
		early  = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
		late   = `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":`
		denied = early + `"permissionDecision":"deny","permissionDecisionReason":"Why."}}`
	)
	a.Prints(a.Payload(before), action.Allow, early+`"additionalContext":"Mind."}}`)
	a.Prints(a.Payload(before), action.Deny, denied)
	a.Prints(a.Payload(before), action.Ask, denied)
	a.Prints(a.Payload(permission), action.Allow, late+`"allow"}}}`)
	a.Prints(a.Payload(permission), action.Deny, late+`"deny","message":"Why."}}}`)
	a.Prints(a.Payload(permission), action.Ask, "")
}

func TestHooksThatAreOffAreNamed(t *testing.T) {
	a := agenttest.New(t, &Agent)
	folder := t.TempDir()
	for settings, isProblem := range map[string]bool{
		`{"disableAllHooks": true}`: true, `{"hooks": {"disabled": ["sayso"]}}`: true,
		`{"hooks": {"disabled": ["other"]}}`: false,
	} {
		a.Put(filepath.Join(folder, settingsFile), settings)
		if problem := inspect(folder).Problem; (problem != "") != isProblem {
			t.Errorf("with %s the problem is %q", settings, problem)
		}
	}
}
