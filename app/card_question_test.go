package app

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
)

func query(question string, labels ...string) action.Query {
	q := action.Query{Question: question}
	for _, label := range labels {
		q.Suggestions = append(q.Suggestions, action.Suggestion{Label: label})
	}
	return q
}

func asking(queries ...action.Query) surface.Request {
	return request(1, action.Action{Kind: action.Question, Questions: queries})
}

func answered(answers ...string) surface.Intent { return surface.Answer{ID: 1, Answers: answers} }

func TestOneClickAnswersOneQuestion(t *testing.T) {
	d := newDesk(t)
	d.card(asking(query("Which database?", "SQLite", "PostgreSQL")))
	d.press(fyne.KeyReturn)
	d.tap("Send")
	d.expect()
	d.tap("suggestion/1/2")
	d.expect(answered("PostgreSQL"))
}

func TestSeveralQuestionsAreSentTogether(t *testing.T) {
	d := newDesk(t)
	extras := query("Which extras?", "Search", "Reviews", "Chat")
	extras.Multiple = true
	d.card(asking(query("Which database?", "SQLite", "PostgreSQL"), extras, query("Its name?")))
	d.tap("suggestion/1/1", "suggestion/1/2")
	d.tap("suggestion/2/3", "suggestion/2/2", "suggestion/2/1", "suggestion/2/2", "Send")
	d.expect()
	d.fill("Type your answer", " Shop ")
	d.press(fyne.KeyReturn)
	d.expect(answered("PostgreSQL", "Search, Chat", "Shop"))
}

func TestTouchingAQuestionCancelsItsCountdown(t *testing.T) {
	cancel := surface.SetCountdown{ID: 1, State: surface.Cancelled}
	for name, touch := range map[string]func(*desk){
		"pick": func(d *desk) { d.tap("suggestion/2/1") },
		"edit": func(d *desk) { d.tap("suggestion/1/1/edit") },
		"type": func(d *desk) { d.fill("Or type", "x") },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			r := asking(query("Which?", "A", "B"), query("And?", "C"))
			r.Countdown = surface.Countdown{Total: time.Minute, Ends: d.clock.Add(time.Minute)}
			d.card(r)
			d.tap("countdown")
			d.expect(surface.SetCountdown{ID: 1, State: surface.Paused})
			touch(d)
			d.expect(cancel)
		})
	}
}

func TestEditingASuggestionGoesOnWhenTheRingLeaves(t *testing.T) {
	d := newDesk(t)
	r := asking(query("Which database?", "SQLite"))
	r.Countdown = surface.Countdown{Total: time.Minute, Ends: d.clock.Add(time.Minute)}
	d.card(r)
	d.tap("suggestion/1/1/edit")
	d.sent = nil
	r.Countdown = surface.Countdown{}
	d.wait(r)
	test.Type(d.window.Canvas().Focused(), " in memory")
	d.press(fyne.KeyReturn)
	d.expect(answered("SQLite in memory"))
}

func TestUnbiddenQuestionTakesNoTyping(t *testing.T) {
	d := newDesk(t)
	d.wait(asking(query("Its name?")))
	d.show(surface.Open{Window: surface.CardWindow, Unbidden: true})
	d.pause()
	d.fill("Type your answer", "a password meant for another window")
	d.press(fyne.KeyReturn)
	d.expect()
	if typed := partsOf[*kit.Field](d)[0].Text; typed != "" {
		t.Errorf("the field took %q", typed)
	}
}

func TestTooManyQuestionsCanOnlyBeDeclined(t *testing.T) {
	d := newDesk(t)
	d.card(asking(slices.Repeat([]action.Query{query("Why?", "So")}, 10_000)...))
	d.says("up to 20 questions")
	d.press(fyne.KeyReturn, fyne.KeyEscape)
	d.expect(surface.Reject{ID: 1})
}

func TestNumberKeysPickSuggestions(t *testing.T) {
	d := newDesk(t)
	d.card(asking(query("Which?", "A (Recommended)", "B"), query("And?", "C", "D")))
	d.omits("(Recommended)")
	d.press(fyne.Key3, fyne.Key1, fyne.Key2, fyne.KeyReturn)
	d.expect(answered("A (Recommended)", "D"))
}
