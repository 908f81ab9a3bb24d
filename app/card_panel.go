package app

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/words"
)

func (c *card) build() kit.Part {
	c.drawn = c.panel()
	return kit.Row(0, kit.If(len(c.state.Waiting) > 1, c.queue.build()), kit.Grow(c.drawn)).Stretch()
}

// panel is one request: who wants what, the thing itself, why, and the buttons.
func (c *card) panel() kit.Part {
	r := c.request
	if r.ID == 0 {
		words := kit.Column(2, kit.Title("Nothing is waiting"), kit.Note("The request has been answered or withdrawn."))
		return kit.Column(0,
			kit.Grow(kit.Row(14, pleased().emblem(), kit.Grow(words)).Pad(20, 18)),
			footer(kit.Spacer(), kit.Button("Close", kit.Primary, c.Close)))
	}
	d := c.draft()
	body := kit.Column(12, heading(r)).Pad(cardMargin, 16)
	if r.Action.Kind == action.Question {
		if d.questions == nil {
			d.questions = newQuestions(c)
		}
		d.subject = d.questions.build()
	} else if d.subject.long == nil {
		d.subject = subjectOf(r.Details)
	}
	long := d.subject.long
	if c.spare() > 0 {
		long = kit.Grow(long)
	}
	body.Add(d.subject.above, long, d.subject.below)
	if r.Action.Kind != action.Question {
		body.Add(c.reason(), c.grantPanel())
	}
	if d.note != nil {
		body.Add(d.note)
	}
	return kit.Column(0, kit.Grow(body), c.buttons())
}

func heading(r surface.Request) kit.Part {
	look := mood{kindIcon(r.Action.Kind), kit.Accent, kit.AccentSoft}
	if r.Risk == action.Dangerous {
		look = alarming()
	}
	where := "Asked at " + r.Since.Local().Format("15:04")
	if r.Action.Workspace != "" {
		where = dotted(where, "In "+words.Short(shortPath(r.Action.Workspace), 200))
	}
	words := kit.Column(2, kit.Title(headline(r)).Sized(16).Lines(3), kit.Note(where).Lines(1))
	return kit.Row(14, look.emblem(), kit.Grow(words)).Leading()
}

func agentName(r surface.Request) string { return cmp.Or(words.Short(r.Agent, nameRoom), "An agent") }

// headline says who wants what, in one sentence.
func headline(r surface.Request) string {
	who := agentName(r)
	switch a := &r.Action; {
	case a.Kind == action.Question && len(a.Questions) > 1:
		return fmt.Sprintf("%s has %d questions for you", who, len(a.Questions))
	case a.Kind == action.Question:
		return who + " has a question for you"
	case a.Kind == action.Mode && strings.Contains(a.Detail, "\n"):
		return who + " wants to go ahead with this plan"
	case a.Kind == action.Retry:
		return who + " got an error from its model"
	}
	return who + " wants to " + withFirst(words.Short(r.Summary, 300), unicode.ToLower)
}

func kindIcon(kind action.Kind) fyne.Resource {
	switch kind {
	case action.Read:
		return theme.VisibilityIcon()
	case action.Edit:
		return theme.DocumentCreateIcon()
	case action.Command:
		return kit.PromptIcon
	case action.Browser:
		return theme.ComputerIcon()
	case action.Search:
		return theme.SearchIcon()
	case action.Image:
		return theme.MediaPhotoIcon()
	case action.MCP:
		return kit.PlugIcon
	case action.Question:
		return theme.QuestionIcon()
	case action.Retry:
		return theme.ViewRefreshIcon()
	case action.Mode, action.Subtask, action.Todo:
		return theme.ListIcon()
	default:
		return theme.InfoIcon()
	}
}

// reason says why Sayso asks, or what it is about to do by itself.
func (c *card) reason() kit.Part {
	r := c.request
	switch {
	case r.Limit:
		return cautioning().banner("Go on?", r.Reason+" Going on approves this one and starts the count again.")
	case r.Countdown.Total > 0:
		return kit.Row(12, c.ringControl(), kit.Grow(kit.Note(c.countdownWords("tries again"))))
	case r.Reason == "":
		return nil
	case r.Risk == action.Dangerous:
		return alarming().banner("", r.Reason)
	}
	return mood{theme.InfoIcon(), kit.Muted, kit.Well}.banner("", r.Reason)
}

func (c *card) countdownWords(what string) string {
	if c.request.Countdown.Ends.IsZero() {
		return "Paused. Click the ring to go on counting."
	}
	return "Sayso " + what + " when the ring runs out. Click it to pause."
}

func (c *card) ringControl() kit.Part {
	next := surface.SetCountdown{ID: c.request.ID, State: surface.Paused}
	if c.request.Countdown.Ends.IsZero() {
		next.State = surface.Running
	}
	return kit.NewControl("Countdown", kit.Row(0, c.ring).Round(20), func() { c.send(next) })
}

func (c *card) buttons() kit.Part {
	r, d := c.request, c.draft()
	yes, no, onYes := "Approve", "Reject", c.approve
	switch {
	case r.Action.Kind == action.Question:
		yes, no, onYes = "Send", "Decline", nil
		if d.questions.complete() {
			onYes = d.questions.submit
		}
	case r.Action.Kind == action.Retry:
		yes, no = "Retry now", "Cancel"
	case r.Limit:
		yes, no = "Go on", "Stop"
	case d.grant.offer != nil:
		yes = "Approve and allow"
	}
	enter, escape := "Enter", "Esc"
	if d.note != nil {
		enter, escape = "", "Enter"
	}
	if c.Deaf {
		enter, escape = "", ""
	}
	noted := d.note != nil || r.Action.Kind == action.Retry || r.Action.Kind == action.Question
	// The buttons keep their size whatever their hints, so that none moves under a click.
	return footer(
		kit.If(!noted, kit.Button("Add a note", kit.Quiet, c.addNote)),
		kit.Grow(kit.Row(0, kit.If(c.Deaf, kit.Note("Click here to use the keyboard").Sized(12).Lines(2)))),
		kit.KeyButton(no, escape, kit.Plain, c.reject).Least(124),
		kit.KeyButton(yes, enter, kit.Primary, onYes).Least(136))
}
