package claudecode

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// prompted leaves out a retry and a finished background task, which also arrive as prompts.
func (h *hook) prompted() action.Event {
	if h.Subagent != "" || strings.HasPrefix(h.Prompt, "<task-notification>") {
		return action.Event{}
	}
	namesSkill := func(word string) bool { return strings.HasPrefix(word, "/") }
	wasPlain := !slices.ContainsFunc(strings.Fields(h.Prompt), namesSkill)
	plainTurns.set(h.Session, wasPlain)
	return action.Event{Stage: action.Prompted, Prompt: h.Prompt}
}

// backgroundTask is work that goes on after the agent's last words.
type backgroundTask struct {
	Command string `json:"command"`
}

// willEnd is false for a server or a watcher, which the agent leaves running when it is done.
func (t backgroundTask) willEnd() bool {
	lasting := []string{"dev", "serve", "server", "runserver", "http.server", "start", "preview", "watch", "--watch"}
	return !slices.ContainsFunc(strings.Fields(t.Command), func(word string) bool {
		return slices.Contains(lasting, word)
	})
}

func (h *hook) stopped() action.Event {
	if h.Subagent == "" && slices.ContainsFunc(h.Background, backgroundTask.willEnd) {
		return action.Event{Stage: action.TurnPaused}
	}
	return action.Event{Stage: action.TurnEnded, Message: h.LastMessage}
}

// failure offers a retry where one can help. A bad key or an empty account
// is for the user to mend.
func (h *hook) failure() action.Event {
	if h.Subagent != "" {
		return action.Event{Stage: action.TurnEnded}
	}
	switch h.Failure {
	case "server_error", "overloaded", "rate_limit", "unknown":
		if !h.isRunByProgram() {
			return action.Event{Stage: action.Before, Action: agents.Detailed(action.Retry, h.LastMessage)}
		}
	}
	return action.Event{Stage: action.TurnFailed, Message: h.LastMessage}
}

func (h *hook) notice() action.Event {
	switch h.NoticeType {
	case "permission_prompt", "elicitation_dialog":
		return action.Event{Stage: action.NeedsUser, Message: h.Notice}
	case "idle_prompt":
		// After Esc, this is the only sign that the turn is over.
		return action.Event{Stage: action.TurnCancelled}
	}
	return action.Event{}
}
