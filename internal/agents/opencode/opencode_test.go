package opencode

import (
	"fmt"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents/agenttest"
)

func TestEvents(t *testing.T) {
	a := agenttest.New(t, &Agent)
	for fields, want := range map[string]string{
		`{}`:                 "before command touch plain (Make a file)",
		`{"event": "after"}`: "done",
		`{"event": "permission", "permission": "bash"}`:                 "permission command touch plain (Make a file)",
		`{"event": "permission", "permission": "doom_loop"}`:            "needs-user",
		`{"event": "permission", "permission": "bash", "leaves": true}`: "needs-user",
		`{"event": "prompt", "text": "Add a page"}`:                     "prompted Add a page",
		`{"event": "prompt", "text": "Look", "subagent": "ses_2"}`:      "heard",
		`{"event": "idle", "text": "Done."}`:                            "turn-ended Done.",
		`{"event": "idle", "error": "MessageAbortedError"}`:             "turn-cancelled",
		`{"event": "idle", "error": "APIError", "text": "Bad key"}`:     "turn-failed Bad key",
		`{"event": "deleted"}`:                                          "session-ended",
	} {
		a.Reads(a.Payload("before", fields), want)
	}
}

func TestTools(t *testing.T) {
	a := agenttest.New(t, &Agent)
	tool := func(name, args string) string {
		return a.Payload("before", fmt.Sprintf(`{"tool": %q, "args": %s}`, name, args))
	}
	for _, row := range [][3]string{
		{"bash", `{"command": "ls", "workdir": "sub"}`, "command ls in ~/sub"},
		{"background_process", `{"action": "start", "command": "make"}`, "command make"},
		{"background_process", `{"action": "monitor", "command": "make"}`, "command make"},
		{"background_process", `{"action": "restart", "id": "1"}`, "other background_process"},
		{"background_process", `{"action": "logs", "id": "1"}`, "bookkeeping background_process"},
		{"read", `{"filePath": "a"}`, "read a"},
		{"write", `{"filePath": "a", "content": "b"}`, "edit a"},
		{"apply_patch", `{"patchText": "*** Add File: a\n*** Delete File: b"}`, "edit a b"},
		{"glob", `{"pattern": "../*"}`, "read ../"},
		{"grep", `{"pattern": "a"}`, `read . {"pattern":"a","syntax":"rust","hidden":true}`},
		{"grep", `{"pattern": "a$b", "literal": true}`, `read . {"pattern":"a$b","hidden":true}`},
		{"demo_echo", `{}`, "mcp demo: echo"},
		{"my_files_read_all", `{}`, "mcp my.files: read_all"},
		{"some_tool", `{}`, "other some_tool"},
	} {
		a.Reads(tool(row[0], row[1]), "before "+row[2])
	}
	a.Reads(a.Payload("before", `{"tool": "a_b_c", "servers": ["a", "a_b"]}`), "before other a_b_c")
	a.Refuses(tool("bash", `{"command": 1}`), tool("write", `{}`))
}

func TestAnswers(t *testing.T) {
	a := agenttest.New(t, &Agent)
	const denied = `{"decision":"deny","text":"Why."}`
	a.Prints(a.Payload("before"), action.Allow, `{"note":"Mind."}`)
	a.Prints(a.Payload("before"), action.Deny, denied)
	a.Prints(a.Payload("before"), action.Ask, denied)
	prompt := a.Payload("before", `{"event": "permission", "permission": "bash"}`)
	a.Prints(prompt, action.Allow, `{"decision":"allow","text":"Why.","note":"Mind."}`)
	a.Prints(prompt, action.Pass, "")
}
