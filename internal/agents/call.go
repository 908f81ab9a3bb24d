package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"sayso/internal/action"
	"sayso/internal/relay"
	"sayso/prefs"
)

// Call is one run of an agent's hook.
type Call struct {
	Agent string
	// Event is set for an agent whose payloads do not name it.
	Event string
	// Dir is the hook's working folder.
	Dir string
	Env Env
	// Payload is as the agent sent it, or empty if that was too large.
	Payload []byte
}

// Env is what adapters need from the hook's environment.
type Env struct {
	// Folder holds the agent's settings.
	Folder string
	// Project and Entrypoint are Claude Code's: where and how it was started.
	Project    string
	Entrypoint string
	Shell      string
	CI         bool
}

// Output is what the hook prints, and its exit code.
type Output = relay.Output

// NewCall picks out of a hook's run what its agent's adapter needs.
func NewCall(sent relay.Call) (Call, error) {
	if sent.Agent == "" {
		return Call{}, errors.New("name the agent, as in: saysoctl hook claude-code")
	}
	a, err := findHooked(sent.Agent)
	if err != nil {
		return Call{}, err
	}
	variable := func(name string) string {
		for _, entry := range sent.Env {
			if key, value, _ := strings.Cut(entry, "="); key == name {
				return value
			}
		}
		return ""
	}
	c := Call{Agent: a.id, Event: sent.Event, Dir: sent.Dir, Env: Env{
		Folder:     a.folderAt(variable(a.folderVariable)),
		Project:    variable("CLAUDE_PROJECT_DIR"),
		Entrypoint: variable("CLAUDE_CODE_ENTRYPOINT"),
		Shell:      variable("SHELL"),
		CI:         variable("CI") == "true",
	}}
	if len(sent.Payload) <= action.MaxSize {
		// PowerShell puts a byte order mark on what it pipes.
		c.Payload = bytes.TrimPrefix(sent.Payload, []byte("\ufeff"))
	}
	return c, nil
}

// Unknown is the output for a hook whose agent NewCall refused.
func Unknown(err error) Output { return Output{Stderr: "saysoctl: " + err.Error() + "\n", Exit: 2} }

func findHooked(id string) (*agent, error) {
	a, err := find(id)
	if err == nil && a.read == nil {
		return nil, fmt.Errorf("%s has no hooks; run: saysoctl connect %s", a.title, a.id)
	}
	return a, err
}

// Answer reads a call, has it decided, and words the verdict for the agent. A
// call that it cannot read is not put to decide, and never approved.
func Answer(c Call, choice prefs.Agent, decide func(action.Event) action.Verdict) Output {
	a, err := findHooked(c.Agent)
	if err != nil {
		return Unknown(err)
	}
	h := &hook{Call: c, choice: choice}
	if err := h.decode(); err != nil {
		return a.unreadable(h, action.Before, err)
	}
	if h.CursorVersion != "" || !a.sent(&h.payload) {
		// Cursor is reported to take empty output as a refusal.
		return Output{Stdout: "{}\n", Stderr: "Sayso has no opinion: this hook is for " + a.title + ", and another agent ran it.\n"}
	}
	event, err := a.read(h)
	if err == nil && event.Stage.Gates() {
		err = cmp.Or(h.input.fault, event.Action.Validate())
	}
	if err != nil {
		return a.unreadable(h, event.Stage, err)
	}
	event.Action.Agent = a.id
	event.Action.Paths = withReadings(event.Action.Paths, a.tidies)
	event.Can.OwnRules, event.Can.ReportsDone, event.Can.ReportsPrompts = true, true, true
	if c.Env.CI && !event.Can.ForcesPrompt {
		event.Can.Wait = action.UnattendedWait
	}

	verdict := decide(event)
	if !event.Stage.Gates() || verdict.Decision == action.Pass {
		return Output{}
	}
	// Even a person's yes goes no further than Sayso here, since they were not
	// shown the limit that it would lift.
	if verdict.Decision == action.Allow && event.AllowLiftsLimit && event.Stage == action.Before {
		return Output{}
	}
	// Codex runs a call whose denial has no reason.
	verdict.Reason = cmp.Or(verdict.Reason, "Decided by Sayso.")
	return a.reply(h, &event, verdict)
}

func (a *agent) unreadable(h *hook, stage action.Stage, err error) Output {
	reason := fmt.Sprintf("Sayso cannot read this call from %s: %v.", a.title, err)
	var out Output
	if stage.Gates() {
		out = a.reply(h, &action.Event{Stage: stage}, action.Verdict{Decision: action.Ask, Reason: reason})
	}
	out.Stderr = reason + "\n"
	return out
}

// hook is a call whose payload has been read.
type hook struct {
	Call
	payload
	choice prefs.Agent
	// input holds the tool's arguments.
	input *input
}

// payload has the fields of every agent's payloads, which mostly agree.
type payload struct {
	EventName string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Subagent  string `json:"agent_id"`
	Cwd       string `json:"cwd"`
	Mode      string `json:"permission_mode"`
	Prompt    string `json:"prompt"`
	Tool      string `json:"tool_name"`
	ToolInput value  `json:"tool_input"`

	// These tell the agents apart.
	PromptID      string          `json:"prompt_id"`
	TurnID        string          `json:"turn_id"`
	Timestamp     json.RawMessage `json:"timestamp"`
	CursorVersion string          `json:"cursor_version"`

	claudePayload
	codexPayload
	geminiPayload
	copilotPayload
}

func (h *hook) decode() error {
	notJSON := errors.New("it is not JSON, or is over 32 MB; send one JSON object")
	if bytes.HasPrefix(bytes.TrimSpace(h.Payload), []byte("null")) {
		return notJSON
	}
	decoder := json.NewDecoder(bytes.NewReader(h.Payload))
	decoder.UseNumber()
	if err := decoder.Decode(&h.payload); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("%s cannot be a JSON %s; update Sayso and the agent", cmp.Or(wrong.Field, "the payload"), wrong.Value)
		}
		return notJSON
	}
	if len(bytes.TrimSpace(h.Payload[decoder.InputOffset():])) > 0 {
		return notJSON
	}
	h.input = newInput(h.ToolInput)
	return nil
}

// unknownEvent takes a call that names no event for the one before a tool, so
// that it is refused rather than waved through.
func unknownEvent(name string) (action.Event, error) {
	if name == "" {
		return action.Event{Stage: action.Before}, errors.New("it names no event; connect the agent again")
	}
	return action.Event{}, fmt.Errorf("the event %q is unknown; remove Sayso's hook from it", name)
}

// userShell is the language of commands that run in the user's own shell.
func (h *hook) userShell() action.Shell {
	if filepath.Base(h.Env.Shell) == "zsh" {
		return action.Zsh
	}
	return action.Bash
}

// orPowerShell is for agents that run commands in PowerShell on Windows.
func orPowerShell(shell action.Shell) action.Shell {
	if runtime.GOOS == "windows" {
		return action.PowerShell
	}
	return shell
}

// printed is output that holds one JSON object.
func printed[T any](answer T) Output {
	return Output{Stdout: string(encode(answer)) + "\n"}
}

// encode is for values that came from JSON or are plain structs, which cannot fail.
func encode[T any](v T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	return bytes.TrimSpace(out.Bytes())
}
