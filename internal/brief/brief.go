// Package brief words a request for places with little room: a notification
// and the tray menu. It offers to approve only what is sure to show whole, and
// its [Guard] ignores a click that may have been meant for something else.
package brief

import (
	"strings"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/words"
)

const (
	nameRoom    = 24
	summaryRoom = 80
	noteRoom    = 110
	buttonRoom  = 20
)

// MaxButtons is as many as GNOME draws.
const MaxButtons = 3

// Brief is a request in a few lines. Each is safe to show, but for markup.
type Brief struct {
	// Who names the agent and the project.
	Who string
	// What is the action in plain words.
	What string
	// WhatIsTitle is set if What must change places with Who to leave room for Exact.
	WhatIsTitle bool
	// Exact is the command, the path or the address. It may be empty.
	Exact string
	// Note says why Sayso asks, or what it will do if nobody answers.
	Note    string
	Choices []Choice
}

// Choice is a button or a menu item.
type Choice struct {
	Label  string
	Intent surface.Intent
}

// Card opens a request's card. Zero is the oldest request.
func Card(id surface.RequestID) surface.Open {
	return surface.Open{Window: surface.CardWindow, Request: id}
}

// Of words a request for a place with so much room.
func Of(r surface.Request, room Room) Brief {
	b := Brief{Who: Who(r), What: what(r), Note: note(r)}
	var whole bool
	b.Exact, whole = exact(r.Details, b.What, room)
	if !whole && room.Shared {
		b.Exact, whole = exact(r.Details, b.Who, room)
		b.WhatIsTitle = whole
	}
	b.Choices = choices(r, whole)
	return b
}

// Who names a request's agent and project.
func Who(r surface.Request) string {
	agent := words.Say("An agent")
	if r.Agent != "" {
		agent = words.Say("%s", shortName(r.Agent))
	}
	if project := r.Project(); project != "" {
		return words.Say("%s · %s", agent, shortName(project)).String()
	}
	return agent.String()
}

func shortName(name string) words.Name { return words.Name(words.Short(name, nameRoom)) }

func what(r surface.Request) string {
	switch r.Action.Kind {
	case action.Question:
		count := len(r.Action.Questions)
		return words.Count(count, "Has a question for you", "Has %s questions for you").String()
	case action.Retry:
		return "A request to the model failed"
	default:
		return words.Short(r.Summary, summaryRoom)
	}
}

func note(r surface.Request) string {
	a := &r.Action
	counting := !r.Countdown.Ends.IsZero()
	suggests := len(a.Questions) > 0 && len(a.Questions[0].Suggestions) > 0
	switch {
	case a.Kind == action.Question && counting && suggests:
		return words.Say("Sayso picks the first suggestion after %s.", duration(r.Countdown.Total)).String()
	case a.Kind == action.Retry && counting:
		return words.Say("Sayso tries again after %s.", duration(r.Countdown.Total)).String()
	case a.Kind == action.Question || a.Kind == action.Retry:
		return ""
	case r.Limit:
		return "Max requests reached. Go on with this and the next ones?"
	}
	return words.Short(r.Reason, noteRoom)
}

func duration(d time.Duration) words.Sentence {
	seconds := int(d.Seconds())
	if seconds < 120 {
		return words.Count(seconds, "1 second", "%s seconds")
	}
	return words.Say("about %s minutes", words.Number((seconds+30)/60))
}

// choices lead to the card, in place of a yes, unless the request shows whole.
func choices(r surface.Request, whole bool) []Choice {
	yes := Choice{"Approve", surface.Approve{ID: r.ID}}
	no := Choice{"Reject", surface.Reject{ID: r.ID}}
	review := Choice{"Review", Card(r.ID)}
	switch a := &r.Action; {
	case a.Kind == action.Question:
		return answers(r, whole)
	case a.Kind == action.Retry:
		yes.Label = "Retry now"
		no.Label = "Cancel"
		// The text is the provider's error. Trying again approves nothing in it.
		whole = whole || len(r.Others) == 0
	case a.Kind == action.Undo:
		// The title counts its files, and it can be taken back.
		whole = true
	case r.Limit:
		yes.Label = "Go on"
		no = Choice{"Stop", surface.Reject{ID: r.ID, Stop: true}}
	case a.Kind == action.Mode && a.Detail != "":
		review.Label = "Review plan"
	}
	if !whole {
		return []Choice{review, no}
	}
	return []Choice{yes, no}
}

// AnswerOnCard is the choice for a question that no button can settle.
func AnswerOnCard(id surface.RequestID) Choice { return Choice{"Answer…", Card(id)} }

// answers makes a button of each suggestion if one click can settle the matter.
func answers(r surface.Request, whole bool) []Choice {
	card := []Choice{AnswerOnCard(r.ID)}
	if !whole || len(r.Action.Questions) != 1 {
		return card
	}
	question := r.Action.Questions[0]
	if question.Multiple || len(question.Suggestions) == 0 || len(question.Suggestions) > MaxButtons {
		return card
	}
	var choices []Choice
	for _, suggestion := range question.Suggestions {
		label, whole := Room{Bytes: buttonRoom}.fit(suggestion.Label)
		if !whole || strings.TrimSpace(label) == "" {
			return card
		}
		answer := surface.Answer{ID: r.ID, Answers: []string{suggestion.Label}}
		choices = append(choices, Choice{label, answer})
	}
	return choices
}

// Waiting counts requests in words.
func Waiting(n int) string {
	return words.Count(n, "1 request is waiting", "%s requests are waiting").String()
}

// Problem names a kind of problem in Sayso's own fixed words.
func Problem(kind surface.ProblemKind) string {
	switch kind {
	case surface.SettingsBroken:
		return "The settings file cannot be read"
	case surface.SettingsIgnored:
		return "Part of the settings file does nothing"
	case surface.SavedFilesFailed:
		return "Sayso cannot keep copies for undo"
	case surface.SaveFailed:
		return "The settings were not saved"
	case surface.HistoryFailed:
		return "The history has a problem"
	case surface.SocketFailed:
		return "Agents cannot reach Sayso"
	case surface.WindowFailed:
		return "A Sayso window failed"
	case surface.HooksOff:
		return "An agent is not fully protected"
	case surface.NotificationsOff:
		return "Sayso's notifications do not show"
	case surface.FolderBarred:
		return "macOS keeps Sayso out of a project"
	}
	return "Sayso has a problem"
}
