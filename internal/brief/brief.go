// Package brief words a request for places with little room: a notification
// and the tray menu. It offers to approve only what it has shown whole.
package brief

import (
	"fmt"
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
	// maxButtons is as many as GNOME draws.
	maxButtons = 3
)

// Brief is a request in a few lines. Each is safe to show, but for markup.
type Brief struct {
	// Who names the agent and the project.
	Who string
	// What is the action in plain words.
	What string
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

// Of words a request, with room for so many bytes of its exact subject.
func Of(r surface.Request, room int) Brief {
	why := r.Reason
	if rest, repeats := strings.CutPrefix(why, "“"+r.Action.Command+"” "); repeats {
		why = "It " + rest
	}
	b := Brief{Who: Who(r), What: words.Short(r.Summary, summaryRoom), Note: words.Short(why, noteRoom)}
	var whole bool
	b.Exact, whole = fit(subject(r), room)
	yes, no, review := "Approve", "Reject", "Review"

	switch a := &r.Action; {
	case a.Kind == action.Question:
		b.What, b.Note, b.Choices = "Has a question for you", "", answers(r, whole)
		if len(a.Questions) > 1 {
			b.What = fmt.Sprintf("Has %d questions for you", len(a.Questions))
		}
		if counting(r) && len(a.Questions) > 0 && len(a.Questions[0].Suggestions) > 0 {
			b.Note = "Sayso picks the first suggestion after " + spell(r.Countdown.Total) + "."
		}
		return b
	case a.Kind == action.Retry:
		// The text is the provider's error. Trying again approves nothing in it.
		b.What, b.Note, whole = "A request to the model failed", "", true
		yes, no = "Retry now", "Cancel"
		if counting(r) {
			b.Note = "Sayso tries again after " + spell(r.Countdown.Total) + "."
		}
	case r.Limit:
		b.Note = "Max requests reached. Go on with this and the next ones?"
		yes, no = "Go on", "Stop"
	case a.Kind == action.Mode && a.Detail != "":
		review = "Review plan"
	}

	b.Choices = []Choice{{yes, surface.Approve{ID: r.ID}}, {no, surface.Reject{ID: r.ID}}}
	if !whole {
		b.Choices[0] = Choice{review, Card(r.ID)}
	}
	return b
}

// Who names a request's agent and project.
func Who(r surface.Request) string {
	who := words.Short(r.Agent, nameRoom)
	if who == "" {
		who = "An agent"
	}
	if project := r.Project(); project != "" {
		who += " · " + words.Short(project, nameRoom)
	}
	return who
}

// subject is all that a person must see before approving.
func subject(r surface.Request) string {
	a := &r.Action
	text := a.Subject()
	switch {
	case a.Kind == action.Command && a.Dir() != a.Workspace:
		return text + "  (in " + a.Dir() + ")"
	case a.Kind == action.Edit && r.Added+r.Removed > 0:
		return fmt.Sprintf("%s  (+%d −%d lines)", text, r.Added, r.Removed)
	case a.Kind == action.MCP && len(a.Input) > len("{}"):
		return text + " " + string(a.Input[:min(len(a.Input), 1<<10)])
	}
	return text
}

// fit measures in bytes, which charges the wide scripts for their width.
func fit(text string, room int) (line string, whole bool) {
	line, whole = words.Line(text, room)
	if len(line) <= room {
		return line, whole
	}
	return strings.ToValidUTF8(line[:room-len("…")], "") + "…", false
}

// answers makes a button of each suggestion if one click can settle the matter.
func answers(r surface.Request, whole bool) []Choice {
	card := []Choice{{"Answer…", Card(r.ID)}}
	if !whole || len(r.Action.Questions) != 1 {
		return card
	}
	question := r.Action.Questions[0]
	if question.Multiple || len(question.Suggestions) == 0 || len(question.Suggestions) > maxButtons {
		return card
	}
	var choices []Choice
	for _, suggestion := range question.Suggestions {
		label, whole := fit(suggestion.Label, buttonRoom)
		if !whole || strings.TrimSpace(label) == "" {
			return card
		}
		choices = append(choices, Choice{label, surface.Answer{ID: r.ID, Answers: []string{suggestion.Label}}})
	}
	return choices
}

func counting(r surface.Request) bool { return !r.Countdown.Ends.IsZero() }

func spell(d time.Duration) string {
	switch seconds := int(d.Seconds()); {
	case seconds == 1:
		return "1 second"
	case seconds < 120:
		return fmt.Sprintf("%d seconds", seconds)
	default:
		return fmt.Sprintf("about %d minutes", (seconds+30)/60)
	}
}

// Waiting counts requests in words.
func Waiting(n int) string {
	if n == 1 {
		return "1 request is waiting"
	}
	return fmt.Sprintf("%d requests are waiting", n)
}

// Problem names a kind of problem in Sayso's own fixed words.
func Problem(kind surface.ProblemKind) string {
	switch kind {
	case surface.SettingsBroken:
		return "The settings file cannot be read"
	case surface.SaveFailed:
		return "The settings were not saved"
	case surface.HistoryFailed:
		return "The history has a problem"
	case surface.SocketFailed:
		return "Agents cannot reach Sayso"
	case surface.WindowFailed:
		return "A Sayso window failed"
	}
	return "Sayso has a problem"
}
