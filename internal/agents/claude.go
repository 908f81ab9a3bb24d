package agents

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"sayso/internal/action"
)

var claudeCode = agent{
	id: "claude-code", title: "Claude Code",
	can:    "Approves, asks about or blocks every tool call, answers questions, approves plans and retries failed requests.",
	cannot: "Does not override Claude Code's own deny rules, ask rules, plan mode or dontAsk mode.",

	folderVariable: "CLAUDE_CONFIG_DIR",
	folderAt:       func(moved string) string { return orInHome(moved, ".claude") },
	setup: &hookSetup{
		file: "settings.json", program: "claude",
		events: []string{
			"PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit",
			"Stop", "StopFailure", "SubagentStop", "SessionStart", "SessionEnd",
		},
		handler: claudeHandler, inspect: claudeInspect,
	},
	sent:  func(p *payload) bool { return p.PromptID != "" || p.Timestamp == nil && p.TurnID == "" },
	read:  claudeEvent,
	reply: claudeReply,
}

type claudePayload struct {
	Server struct {
		Name string `json:"name"`
	} `json:"mcp_server"`
	// Failure is a word from Claude Code, and an object from Copilot CLI.
	Failure     value  `json:"error"`
	LastMessage string `json:"last_assistant_message"`
}

func claudeHandler(program, event string) handler {
	h := handler{Type: "command", Command: program, Args: []string{"hook", "claude-code"}}
	// Only a hook that runs in the background can wake the agent after a failure.
	h.AsyncRewake = event == "StopFailure"
	if event == "PreToolUse" || event == "PermissionRequest" || h.AsyncRewake {
		h.Timeout = day
	}
	return h
}

func claudeInspect(f *jsonFile, status *Status) {
	needsPlainJSON(f, status)
	needsHooksOn(f, status)
}

func needsHooksOn(f *jsonFile, status *Status) {
	if f.is("true", "disableAllHooks") {
		status.Problem = `Hooks are switched off. Remove "disableAllHooks" from ` + f.path + "."
	}
}

func claudeEvent(h *hook) (action.Event, error) {
	var event action.Event
	headless := strings.HasPrefix(h.Env.Entrypoint, "sdk-")
	switch h.EventName {
	case "PreToolUse":
		event = claudeCall(h, action.Before)
	case "PermissionRequest":
		event = claudeCall(h, action.Permission)
	case "PostToolUse", "PostToolUseFailure":
		event = toolEvent(action.Done, claudeTool(h))
	case "UserPromptSubmit":
		// A retry or a finished background task also arrives as a prompt.
		if h.Subagent == "" && !strings.HasPrefix(h.Prompt, "<task-notification>") {
			event.Stage = action.Prompted
		}
	case "StopFailure":
		event.Stage = action.TurnEnded
		if !headless && h.Subagent == "" && claudeMayRecover(h.Failure) {
			event = action.Event{Stage: action.Before, Action: detailed(action.Retry, h.LastMessage)}
		}
	case "Stop", "SubagentStop":
		event.Stage = action.TurnEnded
	case "SessionEnd":
		event.Stage = action.SessionEnded
	case "SessionStart", "SubagentStart", "Notification":
	default:
		return unknownEvent(h.EventName)
	}
	event.Subagent = h.Subagent
	if headless {
		event.Can.Wait = action.UnattendedWait
	}
	event.Action.Session, event.Action.Workspace, event.Action.Cwd = h.Session, cmp.Or(h.Env.Project, h.Cwd), h.Cwd
	return event, nil
}

// claudeMayRecover is false for failures that only the user can mend, such as
// a bad key or an empty account.
func claudeMayRecover(failure value) bool {
	return failure == "server_error" || failure == "overloaded" || failure == "rate_limit" || failure == "unknown"
}

func claudeCall(h *hook, stage action.Stage) action.Event {
	event := toolEvent(stage, claudeTool(h))
	keepsOwn(&event, h.Env.Folder, "plans/*.md", "projects/*/memory/*.md", "projects/*/memory/*/*.md")
	if event.Action.Kind == action.Read {
		keepsOwn(&event, h.Env.Folder, "projects/*/"+h.Session+"/tool-results/*", "skills/*/*.md", "skills/*/*/*.md")
		for _, temp := range []string{"/tmp", "/private/tmp", os.TempDir()} {
			keepsOwn(&event, filepath.Join(temp, "claude-"+strconv.Itoa(max(os.Getuid(), 0))), "*/*/tasks/*.output")
		}
	}
	kind := event.Action.Kind
	switch h.Mode {
	case "", "default", "acceptEdits", "auto", "bypassPermissions":
	case "plan":
		event.AllowLiftsLimit = kind != action.Mode && kind != action.Question
	default: // dontAsk, and any mode that is newer than this code
		event.AllowLiftsLimit = true
	}
	// Elsewhere, as under -p, "ask" is a denial.
	event.Can.ForcesPrompt = stage == action.Before && h.Env.Entrypoint == "cli" && h.Mode != "dontAsk"
	event.LeavesSandbox = kind == action.Command && h.input.flag("dangerouslyDisableSandbox")
	return event
}

func claudeTool(h *hook) action.Action {
	in := h.input
	switch h.Tool {
	case "Read":
		return reads(in.text("file_path"))
	case "LSP":
		return reads(in.text("filePath"))
	case "Glob":
		return reads(globRoot(in.text("path"), in.text("pattern")))
	case "Grep":
		return greps(in.texts("path"), in.text("glob"))
	case "Write":
		return write(in.text("file_path"), in.text("content"))
	case "Edit":
		return rewrite(action.Rewrite{
			Path: in.text("file_path"), Old: in.text("old_string"), New: in.text("new_string"), Every: in.flag("replace_all"),
		})
	case "NotebookEdit":
		return rewrite(action.Rewrite{Path: in.text("notebook_path"), New: in.text("new_source")})
	case "Bash":
		return command(in.text("command"), h.userShell())
	case "Monitor":
		if in.fields["ws"] == nil {
			return command(in.text("command"), h.userShell())
		}
	case "PowerShell":
		return command(in.text("command"), action.PowerShell)
	case "WebFetch":
		return fetch(in.text("url"))
	case "WebSearch":
		return search(in.text("query"))
	case "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		return resource(in.text("server"), in.text("uri"))
	case "Agent", "Task":
		// A remote agent works where no hook sees it.
		if in.text("isolation") != "remote" {
			return detailed(action.Subtask, in.text("description"))
		}
	case "TodoWrite", "TaskCreate", "TaskUpdate":
		return detailed(action.Todo, in.text("subject"))
	case "ExitPlanMode":
		return detailed(action.Mode, in.text("plan"))
	case "AskUserQuestion":
		return questions(in)
	case "Skill", "ToolSearch", "EnterPlanMode", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "ScheduleWakeup", "CronList",
		"ListAgents", "McpTaskCheck", "ListMcpResourcesTool", "RefreshMcpTools", "ReadNotifications", "ReportFindings", "StructuredOutput":
		return detailed(action.Bookkeeping, h.Tool)
	}
	return mcpOrOther(h.Tool, h.Server.Name, in)
}

// hookAnswer is the shape of Claude Code's answers, which Codex shares. Codex
// ignores an answer with a field that it does not know, so all are optional.
type hookAnswer struct {
	Output hookOutput `json:"hookSpecificOutput"`
}

type hookOutput struct {
	Event        string           `json:"hookEventName"`
	Decision     action.Decision  `json:"permissionDecision,omitempty"`
	Reason       string           `json:"permissionDecisionReason,omitempty"`
	UpdatedInput map[string]value `json:"updatedInput,omitzero"`
	Permission   permission       `json:"decision,omitzero"`
}

type permission struct {
	Behavior     action.Decision  `json:"behavior"`
	Message      string           `json:"message,omitempty"`
	UpdatedInput map[string]value `json:"updatedInput,omitzero"`
}

func permissionFor(v action.Verdict, updated map[string]value) permission {
	if v.Decision == action.Allow {
		return permission{Behavior: action.Allow, UpdatedInput: updated}
	}
	return permission{Behavior: action.Deny, Message: v.Reason}
}

func answerBefore(v action.Verdict, updated map[string]value) Output {
	return printed(hookAnswer{hookOutput{Event: "PreToolUse", Decision: v.Decision, Reason: v.Reason, UpdatedInput: updated}})
}

func answerPermission(v action.Verdict, updated map[string]value) Output {
	if v.Decision == action.Ask {
		return Output{} // the agent is about to ask anyway
	}
	return printed(hookAnswer{hookOutput{Event: "PermissionRequest", Permission: permissionFor(v, updated)}})
}

func claudeReply(h *hook, event *action.Event, v action.Verdict) Output {
	a := &event.Action
	// Claude Code still shows its own dialog after an allow that has no input.
	var updated map[string]value
	switch {
	case a.Kind == action.Retry && v.Decision == action.Allow:
		return Output{Stderr: "The request failed. Carry on from where you stopped.\n", Exit: 2}
	case a.Kind == action.Retry:
		return Output{}
	case a.Kind == action.Mode && v.Decision == action.Allow:
		updated = map[string]value{}
		maps.Copy(updated, h.input.fields)
	case a.Kind == action.Question && answered(a, v):
		answers := map[string]string{}
		for i, q := range a.Questions {
			answers[q.Question] = v.Answers[i]
		}
		updated = maps.Clone(h.input.fields)
		updated["answers"] = answers
	case a.Kind == action.Question && v.Decision == action.Allow:
		return Output{}
	}
	if event.Stage == action.Permission {
		return answerPermission(v, updated)
	}
	return answerBefore(v, updated)
}
