package droid

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents/agenttest"
)

func TestCapturedPayloads(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for name, want := range map[string]string{
		"SessionStart": "heard", "Stop": "turn-ended", "SessionEnd": "session-ended",
		"PreToolUse-Execute":     "before command touch plain (Make a file)",
		"PostToolUse-Execute":    "done command touch plain (Make a file)",
		"PreToolUse-Read":        "before read ~/a.txt",
		"PreToolUse-LS":          "before read ~",
		"PreToolUse-Glob":        "before read .",
		"PreToolUse-Grep":        `before read . {"pattern":"two","syntax":"rust","hidden":true,"names_only":true}`,
		"PreToolUse-Create":      "before edit ~/b.txt",
		"PreToolUse-Edit":        "before edit ~/a.txt",
		"PreToolUse-ToolSearch":  "before bookkeeping ToolSearch",
		"PreToolUse-demo___echo": "before mcp demo: echo",
	} {
		a.Reads(a.Payload(name), want)
	}
}

func TestTools(t *testing.T) {
	a := agenttest.New(t, &Agent)
	tool := func(name, input string) string {
		return a.Payload("PreToolUse-Read", fmt.Sprintf(`{"tool_name": %q, "tool_input": %s}`, name, input))
	}
	a.Reads(tool("Glob", `{"patterns": ["*.go", "/etc/*"]}`), "before read . /etc/")
	a.Reads(tool("GenerateImage", `{"prompt": "Cake", "input_image_paths": ["/a"]}`), "before image Cake + read /a")
	a.Reads(tool("Script", `{}`), "before other Script")
	a.Refuses(tool("Execute", `{"command": 1}`), tool("Create", `{}`))
}

func TestApprovalsAreOptInAndNeverForAPlan(t *testing.T) {
	a := agenttest.New(t, &Agent)
	const (
		answer = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
		note   = `"additionalContext":"Mind."}}`
	)
	call := a.Payload("PreToolUse-Execute")
	a.Prints(call, action.Allow, answer+note)
	a.Prints(call, action.Ask, answer+`"permissionDecision":"deny","permissionDecisionReason":"Why."}}`)
	a.Choices.SkipPrompts = true
	a.Prints(call, action.Allow, answer+`"permissionDecision":"allow","permissionDecisionReason":"Why.",`+note)
	a.Prints(a.Payload("PreToolUse-Execute", `{"permission_mode": "spec"}`), action.Allow, answer+note)
}

func TestConnectingHidesNoHookOfTheUsers(t *testing.T) {
	const program = "/bin/saysoctl"
	edit := Agent.Files[1].Edit
	for text, joined := range map[string]int{
		"":                         0,
		`{"showHookOutput": true}`: 0,
		"{\r\n\t\"Stop\": [{\"hooks\": [{\"command\": \"mine\"}]}], // mine\r\n}": 1,
	} {
		added, err := edit.Add([]byte(text), program)
		if err != nil || strings.Count(string(added), program) != joined || !edit.Works(added, program) ||
			edit.Works([]byte(text), program) != (joined == 0) {
			t.Errorf("%q became %q, %v", text, added, err)
		}
		if removed, _ := edit.Remove(added); text != "" && string(removed) != text {
			t.Errorf("%q came back as %q", text, removed)
		}
	}
	if _, err := edit.Add([]byte("{\n\"Stop\" []}"), program); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a broken file gives %v", err)
	}
}

func TestHooksThatAreOffAreNamed(t *testing.T) {
	a := agenttest.New(t, &Agent)
	folder := t.TempDir()
	a.Put(filepath.Join(folder, "settings.json"), `{"hooks": {"hooksDisabled": true}}`)
	for hooks, isProblem := range map[string]bool{`{}`: true, `{"hooksDisabled": false}`: false} {
		a.Put(filepath.Join(folder, "hooks.json"), hooks)
		if problem := inspect(folder).Problem; (problem != "") != isProblem {
			t.Errorf("with %s the problem is %q", hooks, problem)
		}
	}
}
