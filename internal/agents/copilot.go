package agents

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
)

var copilot = agent{
	id: "copilot", title: "Copilot CLI",
	can: "Asks about or blocks every tool call, and answers questions.",
	cannot: "Leaves Copilot CLI's own prompts in place unless you let Sayso skip them, because its approval would also beat your --deny-tool rules. " +
		"Cannot retry failed requests.",

	folderVariable: "COPILOT_HOME",
	folderAt:       func(moved string) string { return orInHome(moved, ".copilot") },
	setup: &hookSetup{
		file: "hooks/sayso.json", program: "copilot", related: []string{"config.json", "settings.json"}, flat: true,
		events: []string{
			"preToolUse", "permissionRequest", "postToolUse", "userPromptSubmitted", "agentStop", "sessionStart", "sessionEnd",
		},
		handler: copilotHandler, inspect: copilotInspect,
	},
	skipsDenyRules: true,

	sent:  func(p *payload) bool { return p.SessionID != "" || p.Session == "" },
	read:  copilotEvent,
	reply: copilotReply,
}

type copilotPayload struct {
	HookName  string `json:"hookName"`
	SessionID string `json:"sessionId"`
	AgentID   string `json:"agentId"`
	ParentID  string `json:"parentAgentId"`
	ToolName  string `json:"toolName"`
	ToolArgs  value  `json:"toolArgs"`
	// Request stands in for ToolArgs in a permission request.
	Request value `json:"toolInput"`
}

func copilotHandler(program, event string) handler {
	h := handler{Type: "command", Exec: program, Args: []string{"hook", "copilot", event}}
	if event == "preToolUse" || event == "permissionRequest" {
		h.TimeoutSec = day
	}
	return h
}

func copilotInspect(f *jsonFile, status *Status) {
	folder := filepath.Dir(filepath.Dir(f.path))
	for _, name := range []string{"config.json", "settings.json"} {
		if settings, err := openJSON(filepath.Join(folder, name)); err == nil {
			needsHooksOn(settings, status)
		}
	}
}

func copilotEvent(h *hook) (action.Event, error) {
	var event action.Event
	name := cmp.Or(h.Event, h.HookName)
	if name == "" && h.ToolName != "" {
		name = "preToolUse"
	}
	switch name {
	case "preToolUse":
		event = copilotCall(h, action.Before, h.ToolArgs)
		keepsOwn(&event, h.Env.Folder, "session-state/*/plan.md")
		event.AllowLiftsLimit = !h.choice.SkipPrompts && event.Action.Kind != action.Question
	case "permissionRequest":
		// An edit or an MCP call needs its approval here as well. This comes whether
		// or not Copilot would ask, so it is of no use where Sayso may not approve.
		event = copilotCall(h, action.Heard, h.Request)
		if h.choice.SkipPrompts {
			event.Stage, event.Can.AlwaysSendsPermission = action.Permission, true
		}
	case "postToolUse":
		event = copilotCall(h, action.Done, h.ToolArgs)
	case "userPromptSubmitted":
		if h.AgentID == "" {
			event.Stage = action.Prompted
		}
	case "agentStop", "subagentStop":
		event.Stage = action.TurnEnded
	case "sessionEnd":
		event.Stage = action.SessionEnded
	case "sessionStart", "subagentStart", "notification", "errorOccurred":
	default:
		return unknownEvent(name)
	}
	event.Subagent = h.AgentID
	event.Action.Session, event.Action.Workspace, event.Action.Cwd = cmp.Or(h.ParentID, h.SessionID), h.Cwd, h.Cwd
	return event, nil
}

func copilotCall(h *hook, stage action.Stage, args value) action.Event {
	if text, ok := args.(string); ok && h.ToolName == "apply_patch" {
		args = map[string]value{"input": text}
	}
	h.input = newInput(args)
	event := toolEvent(stage, copilotTool(h))
	// A permission request describes an edit anew, and only the path stays the same.
	if a := &event.Action; a.Kind == action.Edit && len(a.Paths) == 1 {
		event.Call = callID(&action.Action{Kind: action.Edit, Paths: []string{from(h.Cwd, a.Paths[0])}})
	}
	return event
}

func copilotTool(h *hook) action.Action {
	in := h.input
	switch h.ToolName {
	case "view":
		return reads(in.text("path"))
	case "glob":
		a := greps(append(in.texts("path"), in.texts("paths")...), "")
		for i, dir := range a.Paths {
			a.Paths[i] = globRoot(dir, in.text("pattern"))
		}
		return a
	case "grep", "rg":
		return greps(append(in.texts("path"), in.texts("paths")...), in.text("glob"))
	case "create":
		return write(in.text("path"), in.text("file_text"))
	case "edit":
		if h.Request != nil {
			return action.Action{Kind: action.Edit, Paths: []string{in.text("file_path")}, Diff: strings.TrimLeft(in.text("diff"), "\n")}
		}
		return rewrite(action.Rewrite{Path: in.text("path"), Old: in.text("old_str"), New: in.text("new_str")})
	case "apply_patch":
		if len(in.fields) == 1 {
			return patch(cmp.Or(in.text("input"), in.text("patch")))
		}
	case "bash":
		return command(in.text("command"), action.Bash)
	case "powershell":
		return command(in.text("command"), action.PowerShell)
	case "web_fetch":
		return fetch(in.text("url"))
	case "web_search":
		return search(in.text("query"))
	case "task", "write_agent":
		return detailed(action.Subtask, in.text("description"))
	case "sql", "update_todo":
		// The database is the session's own and holds its todos. Two statements reach other files.
		words := strings.FieldsFunc(strings.ToLower(in.text("query")), func(r rune) bool { return r < 'a' || r > 'z' })
		if !slices.Contains(words, "attach") && !slices.Contains(words, "vacuum") {
			return detailed(action.Todo, in.text("description"))
		}
	case "exit_plan_mode":
		return detailed(action.Mode, in.text("summary"))
	case "ask_user":
		return copilotQuestions(in)
	case "skill", "report_intent", "task_complete", "fetch_copilot_cli_documentation", "read_agent", "list_agents",
		"read_bash", "list_bash", "stop_bash", "read_powershell", "list_powershell", "stop_powershell":
		return detailed(action.Bookkeeping, h.ToolName)
	}
	if server, tool, ok := copilotServer(h); ok {
		return mcpTool(server, tool, in)
	}
	return other(h.ToolName, in)
}

// copilotServer splits an MCP tool's name. Both halves of server-tool may hold
// hyphens, so the user's list of servers decides, and failing that the last one.
func copilotServer(h *hook) (server, tool string, ok bool) {
	name := h.ToolName
	if h.Request != nil {
		return strings.Cut(name, "/")
	}
	at := strings.LastIndexByte(name, '-')
	if strings.Count(name, "-") > 1 {
		if config, err := openJSON(filepath.Join(h.Env.Folder, "mcp-config.json")); err == nil {
			for _, known := range slices.Sorted(maps.Keys(config.members("mcpServers"))) {
				if strings.HasPrefix(name, known+"-") {
					at = len(known)
				}
			}
		}
	}
	if at < 0 {
		return "", "", false
	}
	return name[:at], name[at+1:], true
}

// copilotQuestions reads a form, given as a JSON schema, or a single question.
func copilotQuestions(in *input) action.Action {
	message := cmp.Or(in.text("message"), in.text("question"))
	fields := newInput(newInput(in.fields["requestedSchema"]).fields["properties"]).fields
	a := action.Action{Kind: action.Question}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		field := newInput(fields[name])
		query := action.Query{Question: message, Header: field.text("title"), Multiple: field.text("type") == "array"}
		if len(fields) > 1 {
			query.Question += " (" + cmp.Or(field.text("description"), field.text("title"), name) + ")"
		}
		if query.Multiple {
			field = newInput(field.fields["items"])
		}
		query.Suggestions = suggestions(slices.Concat(field.list("enum"), field.list("oneOf"), field.list("anyOf")))
		if field.text("type") == "boolean" {
			query.Suggestions = yesOrNo()
		}
		a.Questions = append(a.Questions, query)
	}
	if len(fields) == 0 {
		a.Questions = []action.Query{{Question: message, Suggestions: suggestions(in.list("choices"))}}
	}
	return a
}

func copilotReply(_ *hook, event *action.Event, v action.Verdict) Output {
	switch {
	case event.Stage == action.Permission && v.Decision == action.Ask:
		return Output{}
	case event.Stage == action.Permission:
		return printed(permissionFor(v, nil))
	case event.Action.Kind == action.Question:
		reason, blocks := blocking(&event.Action, v)
		if !blocks {
			return Output{}
		}
		v = action.Verdict{Decision: action.Deny, Reason: reason}
	}
	return printed(struct {
		Decision action.Decision `json:"permissionDecision"`
		Reason   string          `json:"permissionDecisionReason"`
	}{v.Decision, v.Reason})
}
