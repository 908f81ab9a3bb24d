package vscode

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/agents/agenttest"
)

func tool(a *agenttest.Adapter, name, input string) string {
	fields := fmt.Sprintf(`{"session_id": %q, "tool_name": %q, "tool_input": %s}`, a.T.Name(), name, input)
	return a.Payload("PreToolUse-read_file", fields)
}

func TestCapturedPayloads(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for _, row := range [][2]string{
		{"SessionStart", "heard"},
		{"UserPromptSubmit", "prompted Carry out the scripted task"},
		{"PreToolUse-read_file", "before read ~/a.txt"},
		{"PreToolUse-list_dir", "before read ~"},
		{"PreToolUse-file_search", "before read ."},
		{"PreToolUse-grep_search", `before read . {"pattern":"two","syntax":"fixed","hidden":true}`},
		{"PreToolUse-create_file", "before edit ~/b.txt"},
		{"PreToolUse-replace_string_in_file", "before edit ~/a.txt"},
		{"PreToolUse-insert_edit_into_file", "before edit ~/a.txt (e)"},
		{"PreToolUse-run_in_terminal", "before command touch allowed (Make a file)"},
		{"PostToolUse-run_in_terminal", "done"},
		{"PreToolUse-create_and_run_task", "before command make + edit ~/.vscode/tasks.json"},
		{"PreToolUse-run_vscode_command", "before other run_vscode_command"},
		{"PreToolUse-mcp_demo_echo", "before mcp demo: echo"},
		{"PreToolUse-manage_todo_list", "before todo"},
		{"PreToolUse-vscode_askQuestions", "before question Which database?"},
		{"PreToolUse-runSubagent", "before subtask Look around"},
		{"SubagentStart", "heard"},
		{"UserPromptSubmit-subagent", "heard"},
		{"SubagentStop", "heard"},
		{"PreToolUse-send_to_terminal", "before command y in /"},
		{"PreToolUse-run_in_terminal", "before command touch allowed (Make a file)"},
		{"Stop", "turn-ended"},
		{"UserPromptSubmit", "prompted Carry out the scripted task"},
	} {
		a.Reads(a.Payload(row[0]), row[1])
	}
	before := a.Event(a.Payload("PreToolUse-run_in_terminal"))
	after := a.Event(a.Payload("PostToolUse-run_in_terminal"))
	if before.Call == "" || before.Call != after.Call {
		t.Errorf("one call is named %q and %q", before.Call, after.Call)
	}
}

func TestTools(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for _, row := range [][3]string{
		{"read_file", `{"filePath": "file:///etc/%70asswd"}`, "read file:///etc/%70asswd /etc/passwd"},
		{"read_file", `{"filePath": "vscode-userdata:/x"}`, "read vscode-userdata:/x /"},
		{"multi_replace_string_in_file", `{"replacements": [{"filePath": "a"}, {"filePath": "b"}]}`, "edit a b"},
		{"apply_patch", `{"input": "*** Delete File: a"}`, "edit a"},
		{"fetch_webpage", `{"urls": ["https://a", "https://b"]}`, "browser https://a + browser https://b"},
		{"fetch_webpage", `{"urls": ["https://a", "file:///etc/passwd"]}`, "other fetch_webpage"},
		{"send_to_terminal", `{"command": ""}`, "other send_to_terminal"},
		{"run_playwright_code", `{}`, "other run_playwright_code"},
		{
			"grep_search", `{"query": "a.b", "isRegexp": false, "includePattern": "src/**/*.go"}`,
			`read src/ src//*.go . *.go ` +
				`{"pattern":"a.b|a\\.b","syntax":"rust","globs":["*.go"],"hidden":true,"ignored":true}`,
		},
		{"grep_search", `{"query": "f("}`, `read . {"pattern":"f(","syntax":"fixed","hidden":true}`},
		{"grep_search", `{"query": "(?=a)"}`, `read . {"pattern":"(?=a)","hidden":true}`},
	} {
		a.Reads(tool(a, row[0], row[1]), "before "+row[2])
	}
	a.Refuses(tool(a, "run_in_terminal", `{"command": ["ls"]}`), tool(a, "read_file", `{}`), tool(a, "", `{}`))
	if !a.Event(tool(a, "run_in_terminal", `{"command": "ls", "requestAllowNetwork": true}`)).LeavesSandbox {
		t.Error("a command that asks for the network stays in the sandbox")
	}
}

func TestASavedTaskIsItsCommand(t *testing.T) {
	a := agenttest.New(t, &Agent)
	folder := t.TempDir()
	a.Put(filepath.Join(folder, ".vscode", "tasks.json"), `{"version": "2.0.0", "tasks": [ // mine
		{"label": "test", "type": "shell", "command": "go", "args": ["test", "a b"]},
		{"label": "all", "type": "shell", "command": "ls", "dependsOn": "deploy"},
		{"label": "pick", "type": "shell", "command": "echo ${command:x}"},
	]}`)
	for id, want := range map[string]string{
		"shell: test": "command go test 'a b' in " + folder,
		"all":         "other run_task", "pick": "other run_task", "npm: build": "other run_task",
	} {
		a.Reads(tool(a, "run_task", fmt.Sprintf(`{"workspaceFolder": %q, "id": %q}`, folder, id)), "before "+want)
	}
}

func TestCommandsAreJudgedWhereTheTerminalIs(t *testing.T) {
	a := agenttest.New(t, &Agent)
	elsewhere := t.TempDir()
	moving := fmt.Sprintf(`{"command": "cd %s"}`, elsewhere)
	list := tool(a, "run_in_terminal", `{"command": "ls"}`)
	after := func(response string) string {
		const fields = `{"session_id": %q, "hook_event_name": "PostToolUse", "tool_name": "run_in_terminal",
			"tool_input": %s, "tool_response": %q}`
		return a.Payload("PreToolUse-read_file", fmt.Sprintf(fields, t.Name(), moving, response))
	}

	a.Prints(tool(a, "run_in_terminal", moving), action.Deny, denied)
	a.Reads(list, "before command ls")
	a.Event(tool(a, "run_in_terminal", moving))
	a.Reads(after(skipped+", they want to proceed without running it"), "heard")
	a.Reads(list, "before command ls")

	a.Event(tool(a, "run_in_terminal", moving))
	a.Reads(after(""), "done")
	a.Reads(list, "before command ls in "+elsewhere+" + command ls")
}

func TestAnEditIsDoneOnceItIsSaved(t *testing.T) {
	a := agenttest.New(t, &Agent)
	path := filepath.Join(t.TempDir(), "b.txt")
	input := fmt.Sprintf(`{"tool_input": {"filePath": %q, "content": "b"}}`, path)
	synctest.Test(t, func(*testing.T) {
		a.Event(a.Payload("PreToolUse-create_file", input))
		a.Reads(a.Payload("PostToolUse-create_file", input), "heard")

		a.Event(a.Payload("PreToolUse-create_file", input))
		a.Put(path, "")
		time.AfterFunc(time.Second, func() { a.Put(path, "b") })
		a.Reads(a.Payload("PostToolUse-create_file", input), "done")
		if text, _ := os.ReadFile(path); string(text) != "b" {
			t.Error("the edit was done while the file was still empty")
		}
	})
}

const (
	answer = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
	denied = answer + `"permissionDecision":"deny","permissionDecisionReason":"Why."}}`
)

func TestApprovalsAreOptIn(t *testing.T) {
	a := agenttest.New(t, &Agent)
	call := a.Payload("PreToolUse-create_file")
	a.Prints(call, action.Allow, answer+`"additionalContext":"Mind."}}`)
	a.Prints(call, action.Deny, denied)
	a.Prints(call, action.Ask, denied)
	a.Choices.SkipPrompts = true
	const allowed = `"permissionDecision":"allow","permissionDecisionReason":"Why.","additionalContext":"Mind."}}`
	a.Prints(call, action.Allow, answer+allowed)
}

func TestCopilotCLIGetsNoOpinion(t *testing.T) {
	a := agenttest.New(t, &Agent)
	a.Prints(`{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {}}`, action.Deny, "{}")
	a.Env = []string{"COPILOT_PROJECT_DIR=" + agenttest.Project}
	a.Reads(`{"hook_event_name": "Stop", "session_id": "s"}`, "nothing")
	a.Reads(a.Payload("Stop"), "turn-ended")

	if err := exec.Command("sh", "-c", command("/no such/saysoctl")).Run(); err != nil {
		t.Errorf("with no program the hook fails: %v", err)
	}
}

func TestHooksThatAreOffAreNamed(t *testing.T) {
	a := agenttest.New(t, &Agent)
	config, _ := os.UserConfigDir()
	for setting, isProblem := range map[string]bool{"true": false, "false": true} {
		a.Put(filepath.Join(config, "Code", "User", "settings.json"), `{"chat.useHooks": `+setting+`,}`)
		if problem := inspect("").Problem; (problem != "") != isProblem {
			t.Errorf("with %s the problem is %q", setting, problem)
		}
	}
}
