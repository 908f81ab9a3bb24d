package app

import (
	"runtime"
	"strconv"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

func (c *card) dangerous() bool { return c.request.Risk == action.Dangerous }

func (c *card) key(key fyne.KeyName) bool {
	waiting := c.state.Waiting
	number, _ := strconv.Atoi(string(key))
	switch {
	case key == fyne.KeyUp && c.queued():
		c.show(waiting[max(0, c.position-1)].ID)
	case key == fyne.KeyDown && c.queued():
		c.show(waiting[min(len(waiting)-1, c.position+1)].ID)
	case number > 0 && c.request.ID != 0 && c.draft().questions != nil:
		if c.Once(key) && !c.Guarded() && !c.dangerous() {
			c.draft().questions.pickByNumber(number)
		}
	case !kit.IsEnter(key) && key != fyne.KeyEscape:
		return false
	case c.Guarded():
	case c.request.ID == 0:
		c.Close()
	case key == fyne.KeyEscape:
		c.reject()
	default:
		c.enter()
	}
	return true
}

func (c *card) enter() {
	focused, _ := c.Canvas().Focused().(*kit.Control)
	switch {
	case focused != nil && !focused.On:
		// The focus is on a choice that does not hold yet, and the user means that one.
		focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	case c.draft().note != nil:
		c.reject()
	case !c.dangerous():
		c.accept()
	}
}

// shortcut takes Ctrl+Enter, which is the only key that approves a danger.
func (c *card) shortcut(key fyne.KeyName) bool {
	if !kit.IsEnter(key) {
		return false
	}
	if c.Once(key) && !c.Guarded() && c.request.ID != 0 {
		c.accept()
	}
	return true
}

func (c *card) accept() {
	if yes := c.onYes(); yes != nil {
		yes()
	}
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

func (c *card) approve() {
	approval := surface.Approve{ID: c.request.ID, Note: c.draft().noteText()}
	if grant := c.draft().grant; grant.offer != nil {
		approval.Scope = grant.scope
		approval.Offer = grant.offer
	}
	c.send(approval)
}

func (c *card) approveAlways() {
	approval, _ := brief.Always(c.request)
	approval.Note = c.draft().noteText()
	c.send(approval)
}

// rejection refuses the request. At Max requests the question is whether to go on at all.
func (c *card) rejection() surface.Reject {
	return surface.Reject{ID: c.request.ID, Note: c.draft().noteText(), Stop: c.request.Limit}
}

func (c *card) reject() { c.send(c.rejection()) }

// addNote opens the field for a note to the agent. From then on Enter rejects.
func (c *card) addNote() {
	note := kit.NewField("Tell the agent what to keep in mind, or what to do instead")
	note.OnSubmitted = func(string) { c.reject() }
	c.draft().note = note
	c.reshape()
	c.Canvas().Focus(note)
}

// firmerAnswers are the ways to reject that reach beyond this request.
func (c *card) firmerAnswers() kit.Part {
	choice := func(id kit.ID, label, about string, widen func(*surface.Reject)) kit.Part {
		button := kit.Button(id, label, kit.Plain, func() {
			rejection := c.rejection()
			widen(&rejection)
			c.send(rejection)
		})
		return kit.Row(12, button.Least(140), kit.Grow(kit.Note(about))).Pad(10, 8)
	}
	const stopping = "Rejects all that it asks until you next write to it. " +
		"Commands that are already running go on."
	stop := choice("stop", "Stop the agent", stopping, func(r *surface.Reject) { r.Stop = true })
	prefix, whole := words.Line(c.request.Deniable, offerRoom)
	if prefix == "" || !whole {
		return kit.Card(stop)
	}
	rule := say("Rejects commands that start with “%s” from now on, in every project.", words.Note(prefix))
	return kit.Card(stop, choice("deny", "Always reject", rule, func(r *surface.Reject) { r.Always = true }))
}

func (c *card) buttonLabels() (yes, no string) {
	switch r := c.request; {
	case r.Action.Kind == action.Question:
		return "Send", "Reject"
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
	yes, no = "Enter", "Esc"
	if c.draft().note != nil {
		yes, no = "", "Enter"
	}
	switch {
	case c.IgnoresKeys:
		return "", ""
	case c.dangerous() && runtime.GOOS == "darwin":
		return "Cmd+Enter", no
	case c.dangerous():
		return "Ctrl+Enter", no
	}
	return yes, no
}

func (c *card) buttons() kit.Part {
	r, d := c.request, c.draft()
	yes, no := c.buttonLabels()
	yesKey, noKey := c.buttonKeys()
	// The buttons keep their size whatever their hints, so that none moves under a click.
	yesButton := kit.KeyButton("yes", yes, yesKey, kit.Primary, c.onYes()).Least(136)
	if c.dangerous() {
		yesButton = kit.KeyButton("yes", yes, yesKey, kit.Wary, c.onYes()).Least(176)
	}
	isAgents := r.Action.Kind != action.Undo
	canAddNote := isAgents && d.note == nil && !needsNoApproval(r)
	firmer := kit.Button("firmer", "Reject and…", kit.Quiet, func() {
		d.firmer = !d.firmer
		c.reshape()
	})
	return footer(
		kit.Row(0,
			kit.If(canAddNote, kit.Button("note", "Add a note", kit.Quiet, c.addNote)),
			kit.If(isAgents && !r.Limit, firmer)),
		kit.Spacer(),
		kit.If(c.offersAlways(), kit.Button("always", "Always", kit.Plain, c.approveAlways)),
		kit.KeyButton("no", no, noKey, kit.Plain, c.reject).Least(124),
		yesButton)
}
