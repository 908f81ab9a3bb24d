package app

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
)

const (
	ringTick = 200 * time.Millisecond

	cardWidth     = 640
	cardMargin    = 20
	cardMinHeight = 200
	cardMaxHeight = 640
	// subjectHeight is the least that a long command or diff is squeezed to.
	subjectHeight = 150
	// queuedHeight holds while several wait, so the buttons stay under the mouse.
	queuedHeight = 560
)

// card is the window in which requests are answered.
type card struct {
	*frame
	// request is the one showing. Its ID is zero if nothing waits.
	request surface.Request
	// drafts keeps what was typed and picked for each request that has shown.
	drafts map[surface.RequestID]*draft
	// wanted is the request to show next, if it still waits.
	wanted surface.RequestID
	// position is where the request stands in the queue.
	position int
	// drawn is the request's panel, as it was last built.
	drawn kit.Part
	queue *queue
	ring  *kit.Ring
}

// draft is an answer in the making.
type draft struct {
	// subject is built once, as it can be megabytes, and keeps its scroll position.
	subject   subject
	grant     grantChoice
	note      *kit.Field
	questions *questions
}

func newCard(u *ui) *card {
	c := &card{drafts: map[surface.RequestID]*draft{}, ring: kit.NewRing()}
	c.frame = u.newFrame(surface.CardWindow, "Sayso Request", fyne.NewSize(cardWidth, cardMinHeight), c.build)
	c.queue = newQueue(c)
	c.OnKey, c.OnHearing = c.key, c.redraw
	c.every(ringTick, c.moveRing)
	return c
}

// turnTo takes up an Open.
func (c *card) turnTo(open surface.Open, shown bool) {
	if open.Unbidden && shown {
		open.Request = 0 // the user may be half way through another
	}
	c.Deaf, c.wanted = open.Unbidden, open.Request
	c.guard()
}

func (c *card) indexOf(id surface.RequestID) int {
	return slices.IndexFunc(c.state.Waiting, func(r surface.Request) bool { return r.ID == id })
}

func (c *card) update() {
	waiting, before := c.state.Waiting, c.request
	if len(waiting) == 0 && before.ID != 0 {
		c.Close()
		return
	}
	if len(waiting) > 0 {
		c.choose()
	}
	r := c.request
	if r.ID != before.ID {
		c.Canvas().Unfocus()
	}
	stale := c.changed(r.ID, r.Reason, r.Limit, r.Offers, r.Countdown, len(waiting) > 1, c.Deaf)
	if stale {
		c.moveRing()
		c.redraw()
	}
	c.queue.update()
	// A ring that leaves must not move the buttons under a user who is answering.
	ringLeft := r.ID == before.ID && r.Countdown.Total == 0 && before.Countdown.Total > 0 && (len(waiting) > 1) == (c.fitted.Width > cardWidth)
	resized := stale && !ringLeft && c.fit()
	if resized {
		c.CenterOnScreen() // or the buttons could end up off it
	}
	if resized || r.ID != before.ID || r.Reason != before.Reason || r.Limit != before.Limit {
		c.guard()
	}
}

// choose stays on the request that is showing, or takes the one in its place.
func (c *card) choose() {
	waiting := c.state.Waiting
	if i := c.indexOf(c.wanted); i >= 0 {
		c.position = i
	} else if i := c.indexOf(c.request.ID); i >= 0 {
		c.position = i
	}
	c.position, c.wanted = min(c.position, len(waiting)-1), 0
	c.request = waiting[c.position]
	for id := range c.drafts {
		if c.indexOf(id) < 0 {
			delete(c.drafts, id)
		}
	}
	if c.drafts[c.request.ID] == nil {
		c.drafts[c.request.ID] = &draft{}
	}
}

func (c *card) draft() *draft { return c.drafts[c.request.ID] }

func (c *card) show(id surface.RequestID) {
	c.wanted = id
	c.update()
}

// fit sizes the window to what it holds, and reports whether that moved anything.
func (c *card) fit() bool {
	natural := max(cardMinHeight, kit.HeightFor(c.drawn, cardWidth))
	least := natural - c.spare()
	size := fyne.NewSize(cardWidth, max(least, min(natural, cardMaxHeight)))
	if len(c.state.Waiting) > 1 {
		size = fyne.NewSize(cardWidth+queueWidth, max(size.Height, queuedHeight))
	}
	c.SetLeast(fyne.NewSize(size.Width, least))
	return c.fitTo(size)
}

// spare is the height that the subject can give up, by scrolling.
func (c *card) spare() float32 {
	if c.request.ID == 0 {
		return 0
	}
	return max(0, kit.HeightFor(c.draft().subject.long, cardWidth-2*cardMargin)-subjectHeight)
}

// reshape draws a change that the user made, which may need more room.
func (c *card) reshape() {
	c.redraw()
	c.fit()
}

func (c *card) moveRing() {
	countdown := c.request.Countdown
	if countdown.Total == 0 {
		return
	}
	if countdown.Ends.IsZero() {
		c.ring.Set(countdown.Left, countdown.Total, true)
	} else {
		c.ring.Set(countdown.Ends.Sub(c.now()), countdown.Total, false)
	}
}

func (c *card) key(key fyne.KeyName) bool {
	waiting := c.state.Waiting
	switch {
	case key == fyne.KeyUp && len(waiting) > 1:
		c.show(waiting[max(0, c.position-1)].ID)
	case key == fyne.KeyDown && len(waiting) > 1:
		c.show(waiting[min(len(waiting)-1, c.position+1)].ID)
	case !kit.IsEnter(key) && key != fyne.KeyEscape:
		return false
	case c.Guarded():
	case c.request.ID == 0:
		c.Close()
	case key == fyne.KeyEscape || c.draft().note != nil:
		c.reject()
	case c.request.Action.Kind == action.Question:
		c.draft().questions.submit()
	default:
		c.approve()
	}
	return true
}

func (c *card) approve() {
	c.send(c.draft().grant.approval(c.request))
}

func (c *card) reject() {
	rejection := surface.Reject{ID: c.request.ID}
	if note := c.draft().note; note != nil {
		rejection.Note = note.Text
	}
	c.send(rejection)
}

// addNote opens the field for a note to the agent. From then on Enter rejects.
func (c *card) addNote() {
	note := kit.NewField("Tell the agent why not, or what to do instead")
	note.OnSubmitted = func(string) { c.reject() }
	c.draft().note = note
	c.reshape()
	c.Canvas().Focus(note)
}
