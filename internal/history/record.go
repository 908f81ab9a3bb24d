// Package history keeps Sayso's decisions in a SQLite file.
//
// The tray process writes through a [Store] and the windows read through a
// [Reader]. Adding a record touches one table, because an agent waits for it.
// The counts and the search index follow later, in [Store.Tidy]; a Reader
// reads directly whatever they do not cover yet.
package history

import (
	"time"

	"sayso/internal/action"
)

// Record is one request and how it ended.
type Record struct {
	ID      int64       `json:"id"`
	Time    time.Time   `json:"time"`
	Agent   string      `json:"agent"`
	Session string      `json:"session"`
	Project string      `json:"project"`
	Kind    action.Kind `json:"kind"`
	// Summary is the action in plain words, and Subject the exact thing acted on.
	Summary string `json:"summary"`
	Subject string `json:"subject"`
	Ending
}

// Ending is the part of a record that an answer changes.
type Ending struct {
	Outcome Outcome `json:"outcome"`
	// By names the switch, rule or person that decided.
	By     string `json:"by"`
	Reason string `json:"reason"`
	// Offer is the narrowest rule that would have saved the user from being asked.
	Offer action.Offer `json:"offer,omitempty"`
}

// Outcome is what became of a request.
type Outcome string

// The outcomes. Their values are part of the file format.
const (
	AutoApproved Outcome = "auto-approved"
	Denied       Outcome = "denied"
	Passed       Outcome = "passed"
	Waiting      Outcome = "waiting"
	Approved     Outcome = "approved"
	Rejected     Outcome = "rejected"
	Answered     Outcome = "answered"
	Unanswered   Outcome = "unanswered"
	Withdrawn    Outcome = "withdrawn"
)

// Outcomes lists them all, in the order of a menu.
var Outcomes = []Outcome{AutoApproved, Approved, Answered, Rejected, Denied, Waiting, Unanswered, Withdrawn, Passed}

// Label is the outcome as the user reads it.
func (o Outcome) Label() string {
	switch o {
	case AutoApproved:
		return "Auto-approved"
	case Denied:
		return "Denied by a rule"
	case Passed:
		return "Left to the agent"
	case Waiting:
		return "Waiting"
	case Approved:
		return "Approved"
	case Rejected:
		return "Rejected"
	case Answered:
		return "Answered"
	case Unanswered:
		return "Unanswered"
	case Withdrawn:
		return "Withdrawn"
	}
	return string(o)
}

// Decision is what the outcome meant for the action.
func (o Outcome) Decision() action.Decision {
	switch o {
	case AutoApproved, Approved, Answered:
		return action.Allow
	case Denied, Rejected, Unanswered, Withdrawn:
		return action.Deny
	case Passed:
		return action.Pass
	default:
		return action.Ask
	}
}

// date is a day in local time, written as the number 20260131.
type date int

func dateOf(t time.Time) date {
	year, month, day := t.Local().Date()
	return date(year*10000 + int(month)*100 + day)
}
