package app

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

// Agents ask a few questions with a few suggestions each. Past these limits a
// request can only be rejected, or answered by typing.
const (
	maxQuestions   = 20
	maxSuggestions = 12
)

// numberKeys is how many suggestions have a key.
const numberKeys = 9

// questions is the form that answers an agent's questions.
type questions struct {
	card    *card
	scroll  *kit.Scroll
	replies []*reply
	// others shows what else the answer decides, if anything.
	others kit.Part
}

// reply is what has been picked and typed for one question.
type reply struct {
	action.Query
	picked []bool
	typed  *kit.Field
}

func newQuestions(c *card) *questions {
	q := &questions{card: c, scroll: kit.NewScroll()}
	if len(c.request.Others) > 0 {
		all := severalActions(c.request.Details)
		q.others = kit.Column(6, all.above, kit.Column(0, kit.Grow(all.long)).Height(subjectHeight))
	}
	asked := c.request.Action.Questions
	if len(asked) > maxQuestions {
		return q
	}
	for _, query := range asked {
		r := &reply{Query: query, picked: make([]bool, min(len(query.Suggestions), maxSuggestions))}
		r.typed = kit.NewField("Type your answer")
		if len(r.picked) > 0 {
			r.typed.PlaceHolder = "Or type your own answer"
		}
		r.typed.OnSubmitted = func(string) { q.submit() }
		r.typed.OnChanged = func(text string) {
			if text != "" && !r.Multiple {
				clear(r.picked)
			}
			q.touched()
		}
		q.replies = append(q.replies, r)
	}
	return q
}

func (r *reply) answer() string {
	var parts []string
	for i, picked := range r.picked {
		if picked {
			parts = append(parts, r.Suggestions[i].Label)
		}
	}
	if typed := strings.TrimSpace(r.typed.Text); typed != "" {
		parts = append(parts, typed)
	}
	return strings.Join(parts, ", ")
}

func (q *questions) answers() []string {
	answers := make([]string, len(q.replies))
	for i, r := range q.replies {
		answers[i] = r.answer()
	}
	return answers
}

func (q *questions) complete() bool {
	return len(q.replies) > 0 && !slices.Contains(q.answers(), "")
}

func (q *questions) submit() {
	if q.complete() {
		q.card.send(surface.Answer{ID: q.card.request.ID, Answers: q.answers()})
	}
}

// touched shows a change, and stops Sayso from answering over the user.
func (q *questions) touched() {
	if r := q.card.request; r.Countdown.Total > 0 {
		q.card.send(surface.SetCountdown{ID: r.ID, State: surface.Cancelled})
	}
	q.card.redraw()
}

// oneClick reports whether picking a suggestion is the whole answer.
func (q *questions) oneClick() bool { return len(q.replies) == 1 && !q.replies[0].Multiple }

func (q *questions) pick(r *reply, i int) {
	if r.Multiple {
		r.picked[i] = !r.picked[i]
	} else {
		clear(r.picked)
		r.picked[i] = true
		r.typed.SetText("")
	}
	if q.oneClick() {
		q.submit()
		return
	}
	q.touched()
}

// pickByNumber picks a suggestion of the question that the number keys are on.
func (q *questions) pickByNumber(number int) {
	if r := q.current(); r != nil && number <= len(r.picked) {
		q.pick(r, number-1)
	}
}

// current is the first question that takes another pick, or else the last.
func (q *questions) current() (last *reply) {
	for _, r := range q.replies {
		if r.Multiple || r.answer() == "" {
			return r
		}
		last = r
	}
	return last
}

func (q *questions) edit(r *reply, i int) {
	r.picked[i] = false
	label, _ := brief.Suggested(r.Suggestions[i].Label)
	r.typed.Fill(label)
	q.card.Canvas().Focus(r.typed)
}

func (q *questions) build() subject {
	details := q.card.request.Details
	if len(q.replies) == 0 {
		tooMany := say("Sayso shows up to %s questions at once. Reject, and ask the agent to "+
			"send fewer.", words.Number(maxQuestions))
		asked := kit.NewCode(details.Action.Subject())
		return subject{long: asked, below: cautioning().banner("", tooMany)}
	}
	form := kit.Column(20).Pad(4, 4)
	for n, r := range q.replies {
		form.Add(q.question(n, r))
	}
	return subject{long: q.scroll.Over(form), below: q.others}
}

func (q *questions) question(n int, r *reply) kit.Part {
	about := words.Short(r.Header, nameRoom)
	if r.Multiple {
		about = dotted(about, "Pick any that apply")
	}
	asked := kit.Prose(kit.Body("").Sized(15), r.Question)
	column := kit.Column(8, kit.Column(2, noteIfAny(about), asked))
	counting := n == 0 && q.card.request.Countdown.Total > 0
	for i := range r.picked {
		id := kit.ID("suggestion").Of(strconv.Itoa(n+1), strconv.Itoa(i+1))
		ring := kit.If(counting && i == 0, q.card.ringControl())
		edit := kit.IconButton(id.Of("edit"), theme.DocumentCreateIcon(), kit.Muted,
			func() { q.edit(r, i) })
		column.Add(kit.Row(6, kit.Grow(q.suggestion(id, r, i, ring)), edit))
	}
	if hidden := len(r.Suggestions) - len(r.picked); hidden > 0 {
		column.Add(kit.Note(count(hidden,
			"Not shown: 1 more suggestion.", "Not shown: %s more suggestions.")))
	}
	column.Add(r.typed)
	if counting {
		column.Add(q.card.countdownNote(
			"Sayso sends the first suggestion when the ring runs out. Click it to pause."))
	}
	return column
}

func (q *questions) suggestion(id kit.ID, r *reply, i int, ring kit.Part) kit.Part {
	s := r.Suggestions[i]
	content := kit.Row(10).Pad(12, 8).Fill(kit.Panel).Border(kit.Outline).Round(8)
	if r.picked[i] {
		content.Fill(kit.AccentSoft).Border(kit.Accent)
	}
	switch {
	case r.Multiple:
		content.Add(kit.Tick(r.picked[i]))
	case !q.oneClick():
		content.Add(kit.Dot(r.picked[i]))
	}
	label, recommended := brief.Suggested(s.Label)
	text := kit.Column(0,
		kit.Prose(kit.Body("").Bold(), label),
		kit.If(s.Description != "", kit.Note(s.Description).Lines(6)))
	content.Add(kit.Grow(text), kit.If(recommended, pleased().pill("Recommended")), ring)
	if i < numberKeys {
		key := kit.If(r == q.current(), quiet().pill(strconv.Itoa(i+1)))
		content.Add(kit.Row(0, key).Width(26))
	}
	control := kit.NewControl(id, content, func() { q.pick(r, i) })
	if !q.oneClick() {
		control.Ticked(r.picked[i])
	}
	return control
}
