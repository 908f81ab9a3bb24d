package cursor

import (
	"fmt"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents/agenttest"
)

// The payloads and the tools' inputs have the fields that @cursor/sdk 1.5.3 gives them.

func tool(a *agenttest.Adapter, name, input string) string {
	fields := fmt.Sprintf(`{"conversation_id": %q, "tool_name": %q, "tool_input": %s}`, a.T.Name(), name, input)
	return a.Payload("preToolUse", fields)
}

func TestEvents(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for _, row := range [][2]string{
		{"beforeSubmitPrompt", "prompted Add a page"},
		{"preToolUse", "before command git status"},
		{"postToolUse", "done"},
		{"postToolUseFailure", "done"},
		{"beforeMCPExecution", "before mcp demo: echo"},
		{"subagentStart", "before subtask Look around"},
		{"afterAgentResponse", "heard"},
		{"stop", "turn-ended All finished."},
	} {
		a.Reads(a.Payload(row[0]), row[1])
	}
	a.Reads(a.Payload("stop", `{"status": "aborted"}`), "turn-cancelled")
	a.Reads(a.Payload("stop", `{"status": "error"}`), "turn-failed")
	a.Reads(a.Payload("postToolUseFailure", `{"failure_type": "permission_denied"}`), "heard")
	if input := a.Event(a.Payload("beforeMCPExecution")).Action.Input; string(input) != `{"text":"hi"}` {
		t.Errorf("the MCP tool's input is %s", input)
	}
}

func TestTools(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for _, row := range [][3]string{
		{"Read", `{"file_path": "a"}`, "before read a"},
		{"List", `{"file_path": "", "ignore": []}`, "before read ."},
		{"Write", `{"file_path": "a", "content": "b"}`, "before edit a"},
		{"Delete", `{"file_path": "a"}`, "before edit a"},
		{"Shell", `{"command": "ls", "cwd": "sub", "timeout": 5}`, "before command ls in ~/sub"},
		{"Fetch", `{"url": "https://a"}`, "before browser https://a"},
		{"FetchMcpResource", `{"server": "s", "uri": "u", "download_path": "a"}`, "before mcp s: u + edit a"},
		{"WriteShellStdin", `{"shell_id": 1, "chars_length": 3}`, "before other WriteShellStdin"},
		{"ComputerUse", `{"actions_count": 1}`, "before other ComputerUse"},
		{"MCP:echo", `{"text": "hi"}`, "heard"},
		{
			"Grep", `{"pattern": "a", "glob": "*.PEM"}`,
			`before read . *.PEM *.pem ` +
				`{"pattern":"a","syntax":"rust","multiline":true,"globs":["*.PEM","*.pem"],"hidden":true}`,
		},
	} {
		a.Reads(tool(a, row[0], row[1]), row[2])
	}
	a.Refuses(tool(a, "Shell", `{"command": 1}`), a.Payload("beforeMCPExecution", `{"tool_input": "{"}`))
}

func TestTheShellKeepsItsFolder(t *testing.T) {
	a := agenttest.New(t, &Agent)
	list := tool(a, "Shell", `{"command": "ls", "cwd": ""}`)
	a.Event(tool(a, "Shell", `{"command": "make", "cwd": "/opt"}`))
	a.Reads(list, "before command ls in /opt + command ls")
	a.Event(tool(a, "Shell", `{"command": "cd $X", "cwd": ""}`))
	a.Reads(list, "before command ls in /")
}

func TestAnswers(t *testing.T) {
	a := agenttest.New(t, &Agent)
	const denied = `{"permission":"deny","user_message":"Why.","agent_message":"Why."}`
	for _, name := range []string{"preToolUse", "beforeMCPExecution", "subagentStart"} {
		a.Prints(a.Payload(name), action.Allow, `{"additional_context":"Mind."}`)
		a.Prints(a.Payload(name), action.Deny, denied)
		a.Prints(a.Payload(name), action.Ask, denied)
	}
}
