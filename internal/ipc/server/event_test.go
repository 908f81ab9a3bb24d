package server

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/ipc"
)

func sendEvent(t *testing.T, fields string) (reply ipc.Reply) {
	line := lastLine(t, `{"version": 1, "op": "event", "event": {"agent": "a", "session": "s", `+fields+`}}`)
	if err := json.Unmarshal([]byte(line), &reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestAnEventArrivesWhole(t *testing.T) {
	start(t)
	reply := sendEvent(t, `"stage": "before", "workspace": "/p", "call": "c", "leaves_sandbox": true,
		"can": {"reports_done": true, "wait_seconds": 30},
		"actions": [{"kind": "command", "command": "ls", "cwd": "/p/x", "workspace": "/"}, {"kind": "todo"}]`)
	want := action.Event{
		Stage: action.Before, Call: "c", LeavesSandbox: true,
		Can: action.Abilities{ReportsDone: true, Wait: 30 * time.Second},
		Action: action.Action{
			Kind: action.Command, Command: "ls", Agent: "a", Session: "s", Workspace: "/p", Cwd: "/p/x",
		},
		Others: []action.Action{{Kind: action.Todo, Agent: "a", Session: "s", Workspace: "/p", Cwd: "/p"}},
	}
	var got action.Event
	if err := json.Unmarshal([]byte(reply.Verdict.Note), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadEventsAreRefusedWithTheReason(t *testing.T) {
	start(t)
	const several = `"stage": "before", "actions": [{"kind": "todo"}, `
	for _, c := range [][2]string{
		{`"stage": "approve"`, `unknown "stage"`},
		{`"stage": "done", "session": ""`, `needs an "agent" and a "session"`},
		{`"stage": "before"`, `needs "actions"`},
		{`"stage": "done", "can": {"wait_seconds": 9999999999999}`, "out of range"},
		{`"stage": "done", "hook_files": ["plugin.js"]`, "no full path"},
		{several + `{"kind": "command"}]`, `needs "command"`},
		{several + `{"kind": "mode"}]`, "one of several"},
		{several + `{"kind": "retry"}]`, "one of several"},
		{several + `{"kind": "question", "questions": [{"question": "Which?"}]}]`, "one of several"},
		{several + strings.Repeat(`{"kind": "todo"}, `, 100) + `{"kind": "todo"}]`, "over 100"},
	} {
		if got := sendEvent(t, c[0]); got.Verdict != nil || !strings.Contains(got.Error, c[1]) {
			t.Errorf("%.80s got %+v, want %q", c[0], got, c[1])
		}
	}
}
