package history

import (
	"time"

	"sayso/internal/action"
	"sayso/internal/words"
)

// Entry is a tool call as the broker knows it, before anything is masked.
type Entry struct {
	Time time.Time
	// Call and Turn are lasting ids: of the tool call, and of the prompt that led to it.
	Call, Turn string
	// Title is the first line of that prompt.
	Title string
	// Project is the root of the call's project, or else its workspace.
	Project string
	// Actions share one agent and session. There is at least one.
	Actions []action.Action
	Summary words.Sentence
	Risk    action.Risk

	Outcome Outcome
	// By names the switch, rule or person that decided.
	By, Reason words.Sentence
	// Offer is the narrowest rule that would have saved the user from being asked.
	Offer action.Offer
	// Answers are those that were sent to a question, by hand or not.
	Answers []string
	Result  Result
}
