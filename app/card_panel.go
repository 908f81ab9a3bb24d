package app

import (
	"cmp"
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
	return kit.Row(0, kit.If(c.queued(), c.queue.build()), kit.Grow(c.drawn)).Stretch()
}

// panel is one request: who wants what, the thing itself, why, and the buttons.
func (c *card) panel() kit.Part {
	r := c.request
	if r.ID == 0 {
		return c.emptyPanel()
	}
	d := c.draft()
	if r.Action.Kind == action.Question {
		if d.questions == nil {
			d.questions = newQuestions(c)
		}
		d.subject = d.questions.build()
	} else if d.subject.long == nil {
		d.subject = subjectOf(r.Details)
	}
	long := d.subject.long
	if c.spareHeight() > 0 {
		long = kit.Grow(long)
	}
	body := kit.Column(12, heading(r), d.subject.above, long, d.subject.below).Pad(cardMargin, 16)
	if r.Action.Kind != action.Question {
		body.Add(c.reason(), c.grantPanel())
	}
	if d.note != nil {
		body.Add(kit.Column(4, d.note, kit.Note("The agent gets your note with either answer.")))
	}
	return kit.Column(0, kit.Grow(body), c.buttons())
}

func (c *card) emptyPanel() kit.Part {
	text := kit.Column(2,
		kit.Title("Nothing is waiting"),
		kit.Note("The request has been answered or withdrawn."))
	return kit.Column(0,
		kit.Grow(kit.Row(14, pleased().emblem(), kit.Grow(text)).Pad(20, 18)),
		footer(kit.Spacer(), kit.Button("close", "Close", kit.Primary, c.Close)))
}

// riskMood is red for danger, amber for caution, and otherwise calm.
func riskMood(risk action.Risk, calm mood) mood {
	switch risk {
	case action.Dangerous:
		return alarming()
	case action.Caution:
		return cautioning().with(calm.icon)
	default:
		return calm
	}
}

func heading(r surface.Request) kit.Part {
	look := riskMood(r.Risk, informing().with(kindIcon(r.Action.Kind)))
	where := say("Asked at %s", words.Own(r.Since.Local().Format("15:04")))
	if r.Action.Workspace != "" {
		where = dotted(where, say("In %s", pathPhrase(r.Action.Workspace)))
	}
	text := kit.Column(2, kit.Title(headline(r)).Sized(16).Lines(3), kit.Note(where).Lines(1))
	return kit.Row(14, look.emblem(), kit.Grow(text)).Leading()
}

// headline says who wants what, in one sentence.
func headline(r surface.Request) string {
	who := words.Name(cmp.Or(words.Short(r.Agent, nameRoom), "An agent"))
	switch a := &r.Action; {
	case a.Kind == action.Question && len(a.Questions) > 1:
		return say("%s has %s questions for you", who, words.Number(len(a.Questions)))
	case a.Kind == action.Question:
		return say("%s has a question for you", who)
	case a.Kind == action.Mode && strings.Contains(a.Detail, "\n"):
		return say("%s wants to go ahead with this plan", who)
	case a.Kind == action.Retry:
		return say("%s got an error from its model", who)
	}
	return say("%s wants to %s", who, words.Note(withFirst(r.Summary, unicode.ToLower)))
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
		return cautioning().banner("Go on?", say("%s Going on approves this one and starts the "+
			"count again. Stop refuses all that it asks until you next write to it.",
			words.Note(r.Reason)))
	case r.Countdown.Total > 0:
		note := c.countdownNote("Sayso tries again when the ring runs out. Click it to pause.")
		return kit.Row(12, c.ringControl(), kit.Grow(note))
	case r.Reason == "":
		return nil
	}
	return riskMood(r.Risk, quiet()).banner("", r.Reason)
}

func (c *card) countdownNote(whileRunning string) kit.Part {
	if c.request.Countdown.Ends.IsZero() {
		return kit.Note("Paused. Click the ring to go on counting.")
	}
	return kit.Note(whileRunning)
}

func (c *card) ringControl() kit.Part {
	next := surface.SetCountdown{ID: c.request.ID, State: surface.Paused}
	if c.request.Countdown.Ends.IsZero() {
		next.State = surface.Running
	}
	return kit.NewControl("countdown", kit.Row(0, c.ring).Round(20), c.sender(next))
}

func (c *card) buttonLabels() (yes, no string) {
	switch r := c.request; {
	case r.Action.Kind == action.Question:
		return "Send", "Decline"
	case r.Action.Kind == action.Retry:
		return "Retry now", "Cancel"
	case r.Limit:
		return "Go on", "Stop"
	case c.draft().grant.offer != nil:
		return "Approve and allow", "Reject"
	}
	return "Approve", "Reject"
}

func (c *card) buttonKeys() (yes, no string) {
	switch {
	case c.IgnoresKeys:
		return "", ""
	case c.draft().note != nil:
		return "", "Enter"
	}
	return "Enter", "Esc"
}

// onYes is nil while a question lacks an answer.
func (c *card) onYes() func() {
	switch questions := c.draft().questions; {
	case questions == nil:
		return c.approve
	case questions.complete():
		return questions.submit
	}
	return nil
}

func (c *card) buttons() kit.Part {
	yes, no := c.buttonLabels()
	yesKey, noKey := c.buttonKeys()
	kind := c.request.Action.Kind
	canAddNote := c.draft().note == nil && kind != action.Retry && kind != action.Question
	hint := kit.Note("Click here to use the keyboard").Sized(12).Lines(2)
	// The buttons keep their size whatever their hints, so that none moves under a click.
	return footer(
		kit.If(canAddNote, kit.Button("note", "Add a note", kit.Quiet, c.addNote)),
		kit.Grow(kit.Row(0, kit.If(c.IgnoresKeys, hint))),
		kit.KeyButton("no", no, noKey, kit.Plain, c.reject).Least(124),
		kit.KeyButton("yes", yes, yesKey, kit.Primary, c.onYes()).Least(136))
}
