package agents

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/places"
	"sayso/internal/textfile"
)

var gemini = agent{
	id: "gemini", title: "Gemini CLI",
	can:    "Asks about or blocks every tool call, answers questions and retries failed requests.",
	cannot: "Cannot skip Gemini CLI's own prompts, so you may be asked twice. Gemini CLI runs no hooks in a folder that you have not trusted.",

	folderVariable: "GEMINI_CLI_HOME",
	folderAt:       func(moved string) string { return filepath.Join(cmp.Or(moved, places.Home()), ".gemini") },
	setup: &hookSetup{
		file: "settings.json", program: "gemini", related: []string{"trustedFolders.json"},
		events:  []string{"BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent", "SessionStart", "SessionEnd"},
		handler: geminiHandler, inspect: geminiInspect,
	},
	sent:   func(p *payload) bool { return p.EventName == "BeforeTool" || p.PromptID+p.TurnID+p.SessionID == "" },
	read:   geminiEvent,
	tidies: []func(string) string{unescaped, unmentioned},
	reply:  geminiReply,
}

const (
	// geminiSilence is the only sign that Gemini CLI gives of a failed request.
	geminiSilence = "[no response text]"
	// geminiAgain marks a retry, which comes back as if the user had typed it.
	geminiAgain = "The last request failed, so Sayso sends it again:\n\n"
)

type geminiPayload struct {
	Response string `json:"prompt_response"`
	MCP      struct {
		Server string `json:"server_name"`
		Tool   string `json:"tool_name"`
	} `json:"mcp_context"`
}

func geminiHandler(program, event string) handler {
	h := handler{Type: "command", Name: "sayso", Command: inShell(runtime.GOOS, program) + " hook gemini"}
	if event == "BeforeTool" || event == "AfterAgent" {
		h.Timeout = day * 1000 // milliseconds
	}
	return h
}

func geminiInspect(f *jsonFile, status *Status) {
	if f.is("false", "hooksConfig", "enabled") {
		status.Problem = `Hooks are switched off. Remove "enabled": false from "hooksConfig" in ` + f.path + "."
	}
}

func geminiEvent(h *hook) (action.Event, error) {
	var event action.Event
	switch h.EventName {
	case "BeforeTool":
		event = toolEvent(action.Before, geminiTool(h))
		event.LeavesSandbox = event.Action.Kind == action.Command && h.input.fields["additional_permissions"] != nil
		keepsOwn(&event, h.Env.Folder, "tmp/*/"+h.Session+"/plans/*.md", "tmp/*/memory/*.md")
		if event.Action.Kind == action.Read {
			keepsOwn(&event, h.Env.Folder, "tmp/*/tool-outputs/*/*", "skills/*/*.md", "skills/*/*/*.md")
		}
	case "AfterTool":
		event = toolEvent(action.Done, geminiTool(h))
	case "BeforeAgent":
		if !strings.HasPrefix(h.Prompt, geminiAgain) {
			event.Stage = action.Prompted
		}
	case "AfterAgent":
		event.Stage = action.TurnEnded
		if h.Response == geminiSilence && h.Prompt != "" {
			event = action.Event{Stage: action.Before, Action: detailed(action.Retry, "The model sent no answer.")}
		}
	case "SessionEnd":
		event.Stage = action.SessionEnded
	case "SessionStart", "Notification":
	default:
		return unknownEvent(h.EventName)
	}
	event.Action.Session, event.Action.Workspace, event.Action.Cwd = h.Session, h.Cwd, from(h.Cwd, event.Action.Cwd)
	return event, nil
}

func geminiTool(h *hook) action.Action {
	in := h.input
	if h.MCP.Server != "" {
		return mcpTool(h.MCP.Server, h.MCP.Tool, in)
	}
	switch h.Tool {
	case "read_file":
		return reads(in.text("file_path"))
	case "read_many_files":
		var paths []string
		for _, pattern := range in.texts("include") {
			paths = append(paths, globRoot("", pattern), pattern)
		}
		return reads(slices.Compact(paths)...)
	case "list_directory":
		return reads(from(in.text("dir_path"), ""))
	case "glob":
		return reads(globRoot(in.text("dir_path"), in.text("pattern")))
	case "grep_search", "search_file_content":
		return greps(in.texts("dir_path"), in.text("include_pattern"))
	case "write_file":
		return write(in.text("file_path"), in.text("content"))
	case "replace":
		a := rewrite(action.Rewrite{
			Path: in.text("file_path"), Old: in.text("old_string"), New: in.text("new_string"), Every: in.flag("allow_multiple"),
		})
		if in.text("old_string") != "" {
			for _, name := range withReadings(a.Paths, []func(string) string{unescaped, unmentioned}) {
				a.Paths = append(a.Paths, namesakes(h.Cwd, name)...)
			}
		}
		return a
	case "run_shell_command":
		a := command(in.text("command"), orPowerShell(action.Bash))
		if a.Cwd = shortened(in.text("dir_path")); unescaped(a.Cwd) != a.Cwd {
			a.Cwd = anywhere
		}
		return a
	case "web_fetch":
		// An action holds one address, and a grant for its host must not cover more.
		words := strings.FieldsFunc(in.text("url")+" "+in.text("prompt"), isSpace)
		urls := slices.Compact(slices.DeleteFunc(words, func(word string) bool { return !strings.Contains(word, "://") }))
		if len(urls) == 1 {
			return fetch(urls[0])
		}
		return fetch("several pages: " + strings.Join(urls, " "))
	case "google_web_search":
		return search(in.text("query"))
	case "read_mcp_resource":
		return resource("", in.text("uri"))
	case "invoke_agent":
		return detailed(action.Subtask, in.text("prompt"))
	case "write_todos", "tracker_create_task", "tracker_update_task", "tracker_add_dependency":
		return detailed(action.Todo, in.text("title"))
	case "exit_plan_mode":
		return detailed(action.Mode, geminiPlan(h, in.text("plan_filename")))
	case "ask_user":
		return questions(in)
	case "enter_plan_mode", "activate_skill", "get_internal_docs", "update_topic", "complete_task", "list_mcp_resources",
		"tracker_get_task", "tracker_list_tasks", "tracker_visualize", "list_background_processes", "read_background_output":
		return detailed(action.Bookkeeping, h.Tool)
	}
	return other(h.Tool, in)
}

// geminiPlan is the text of a plan, which the payload only names.
func geminiPlan(h *hook, name string) string {
	found, _ := filepath.Glob(filepath.Join(h.Env.Folder, "tmp", "*", filepath.Base(h.Session), "plans", filepath.Base(name)))
	if len(found) == 1 {
		if plan, err := textfile.Read(found[0]); err == nil {
			return string(plan)
		}
	}
	return "The plan is in " + name + "."
}

// geminiReply never says "allow", which skips no prompt, or "ask", which hangs
// a run under -p.
func geminiReply(h *hook, event *action.Event, v action.Verdict) Output {
	reason, blocks := blocking(&event.Action, v)
	if event.Action.Kind == action.Retry {
		// Refusing the end of a turn sends the reason as a new prompt.
		reason, blocks = geminiAgain+strings.TrimPrefix(h.Prompt, geminiAgain), v.Decision == action.Allow
	}
	if !blocks {
		return Output{}
	}
	return printed(struct {
		Decision action.Decision `json:"decision"`
		Reason   string          `json:"reason"`
	}{action.Deny, reason})
}
