package agents

import (
	"bytes"
	"cmp"
	"path/filepath"
	"runtime"
	"strings"

	"sayso/internal/action"
	"sayso/internal/textfile"
)

var codex = agent{
	id: "codex", title: "Codex",
	can:    "Approves, asks about or blocks commands, patches and MCP tools, asks before a command leaves the sandbox, and answers questions.",
	cannot: "Does not see web searches, or text typed into a program that is already running. Cannot retry failed requests.",

	folderVariable: "CODEX_HOME",
	folderAt:       func(moved string) string { return orInHome(moved, ".codex") },
	setup: &hookSetup{
		file: "hooks.json", program: "codex", related: []string{"config.toml"},
		events: []string{
			"PreToolUse", "PermissionRequest", "PostToolUse", "UserPromptSubmit",
			"Stop", "Interrupt", "SubagentStop", "SessionStart", "SessionEnd",
		},
		handler: codexHandler, inspect: codexInspect,
	},
	sent:  func(p *payload) bool { return p.TurnID != "" || p.Timestamp == nil && p.PromptID == "" },
	read:  codexEvent,
	reply: codexReply,
}

type codexPayload struct {
	Remote bool `json:"tool_target_is_remote"`
}

func codexHandler(program, event string) handler {
	h := handler{Type: "command", Command: inAnyShell(runtime.GOOS, program) + " hook codex"}
	if event == "PreToolUse" || event == "PermissionRequest" {
		h.Timeout = day
	}
	return h
}

// codexInspect looks for the note that Codex keeps of each hook the user has trusted.
func codexInspect(f *jsonFile, status *Status) {
	needsPlainJSON(f, status)
	config, _ := textfile.Read(filepath.Join(filepath.Dir(f.path), "config.toml")) // with none, nothing is trusted
	if !bytes.Contains(config, []byte("hooks.json:pre_tool_use:"+position(f, "PreToolUse"))) {
		status.Step = "Start Codex and trust Sayso's hooks when it asks you to review them. Until then Codex skips them without a word."
	}
}

func codexEvent(h *hook) (action.Event, error) {
	var event action.Event
	switch h.EventName {
	case "PreToolUse":
		event = toolEvent(action.Before, codexTool(h))
	case "PermissionRequest":
		event = toolEvent(action.Permission, codexTool(h))
		event.LeavesSandbox = event.Action.Kind == action.Command
		// Where the model gives no reason, it may be the user's own "prompt" rule that asks.
		event.AllowLiftsLimit = h.Mode == "plan" || event.LeavesSandbox && h.input.text("description") == ""
	case "PostToolUse":
		event = toolEvent(action.Done, codexTool(h))
	case "UserPromptSubmit":
		if h.Subagent == "" {
			event.Stage = action.Prompted
		}
	case "Stop", "SubagentStop", "Interrupt":
		event.Stage = action.TurnEnded
	case "SessionEnd":
		event.Stage = action.SessionEnded
	case "SessionStart", "SubagentStart":
	default:
		return unknownEvent(h.EventName)
	}
	event.Subagent = h.Subagent
	// The model picks the payload's cwd. The hook itself runs in the project.
	event.Action.Session, event.Action.Workspace, event.Action.Cwd = h.Session, h.Dir, h.Cwd
	return event, nil
}

func codexTool(h *hook) action.Action {
	in := h.input
	// Paths on another computer say nothing about the project.
	if h.Remote && h.Tool != "Bash" {
		return other(h.Tool+" on another computer", in)
	}
	switch codexName(h.Tool) {
	case "Bash":
		if text, ok := patchInShell(in.text("command")); ok {
			return patch(text)
		}
		return command(in.text("command"), orPowerShell(h.userShell()))
	case "apply_patch":
		return patch(in.text("command"))
	case "view_image":
		return reads(in.text("path"))
	case "imagegen":
		return action.Action{Kind: action.Image, Prompt: in.text("prompt")}
	case "read_mcp_resource":
		return resource(in.text("server"), in.text("uri"))
	case "spawn_agent", "resume_agent", "send_input", "send_message", "followup_task":
		return detailed(action.Subtask, cmp.Or(in.text("task_name"), in.text("message")))
	case "update_plan", "create_goal", "update_goal":
		return detailed(action.Todo, "")
	case "request_user_input", "request_user_input_async":
		return questions(in)
	case "wait", "wait_agent", "list_agents", "close_agent", "interrupt_agent", "tool_search", "get_goal",
		"sleep", "curr_time", "list_agent_models", "list_mcp_resources", "list_mcp_resource_templates":
		return detailed(action.Bookkeeping, h.Tool)
	}
	return mcpOrOther(h.Tool, "", in)
}

// codexName drops the namespace, which Codex joins to a tool's name with nothing between.
func codexName(tool string) string {
	for _, namespace := range []string{"collaboration", "multi_agent_v1", "clock", "goals", "message_user", "image_gen"} {
		if name, ok := strings.CutPrefix(tool, namespace); ok {
			return name
		}
	}
	return tool
}

func codexReply(_ *hook, event *action.Event, v action.Verdict) Output {
	if event.Stage == action.Permission {
		return answerPermission(v, nil)
	}
	// Here Codex reports anything but a denial as a failed hook.
	if reason, blocks := blocking(&event.Action, v); blocks {
		return answerBefore(action.Verdict{Decision: action.Deny, Reason: reason}, nil)
	}
	return Output{}
}
