package app

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
)

func TestANoteGoesWithEitherAnswer(t *testing.T) {
	d := newDesk(t)
	r := command(1, "git push")
	r.Offers = []action.Offer{prefix("git push")}
	d.card(r)
	d.unfold("Add a note")
	d.fill("Tell", "only this branch")
	d.says("with either answer")
	d.tap("Approve", "Reject")
	d.unfold("grant")
	d.tap("Approve and allow")
	d.expect(
		surface.Approve{ID: 1, Note: "only this branch"},
		surface.Reject{ID: 1, Note: "only this branch"},
		surface.Approve{ID: 1, Note: "only this branch", Scope: surface.ForSession, Offer: r.Offers[0]})
}

func TestCardIgnoresInputWheneverItsContentsMove(t *testing.T) {
	offered := command(1, "git push")
	offered.Offers = []action.Offer{prefix("git push")}
	wider := offered
	wider.Offers = []action.Offer{prefix("git")}
	for name, move := range map[string]func(*desk){
		"the rule unfolds": func(d *desk) { d.tap("grant") },
		"the note opens":   func(d *desk) { d.tap("Add a note") },
		"the rule changes": func(d *desk) { d.wait(wider) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.card(offered)
			move(d)
			d.tap("yes", "no")
			d.press(fyne.KeyReturn)
			d.expect()
			d.pause()
			d.tap("no")
			d.expect(surface.Reject{ID: 1})
		})
	}
}

func TestEveryActionThatAnAnswerDecidesIsShown(t *testing.T) {
	d := newDesk(t)
	r := request(1, action.Action{Kind: action.Edit, Paths: []string{shop + "/a.go"}, Diff: "+added\n"})
	r.Others = []action.Action{
		{Kind: action.Command, Command: "make" + strings.Repeat("\n", 100) + "git push", Cwd: "/srv"},
		{Kind: action.Edit, Paths: []string{shop + "/b.go"}, Deletes: []string{shop + "/gone.go"}},
		{Kind: action.Other, Detail: "Launch", Input: []byte(`{"target":"moon"}`)},
	}
	d.card(r)
	d.says("these 4 actions", "1 of 4", shop+"/a.go", "+added", "2 of 4", "Runs in /srv", "more lines")
	d.press(fyne.KeyEnd)
	d.says("git push", "/b.go", "/gone.go", "4 of 4", "Launch", `"target": "moon"`)
	d.omits("more line")
}

func TestAQuestionShowsWhatElseItsAnswerDecides(t *testing.T) {
	d := newDesk(t)
	r := asking(query("Which?", "A", "B"))
	r.Others = []action.Action{{Kind: action.Command, Command: "git push"}}
	d.card(r)
	d.says("Which?", "git push")
	d.inspect("question")
}

func TestAnUnknownToolsInputCanBeReadToItsEnd(t *testing.T) {
	d := newDesk(t)
	input := `{"steps":[` + strings.Repeat(`"look",`, 300) + `"wipe the disk"]}`
	d.card(request(1, action.Action{Kind: action.Other, Detail: "Workflow", Input: []byte(input)}))
	d.says("Workflow", `"steps"`, "more lines")
	d.press(fyne.KeyEnd)
	d.says("wipe the disk")
}

func TestTheCardsColourFollowsTheRisk(t *testing.T) {
	for risk, want := range map[action.Risk]kit.Tone{
		action.Routine: "", action.Caution: kit.CautionSoft, action.Dangerous: kit.BadSoft,
	} {
		t.Run(string(risk), func(t *testing.T) {
			d := newDesk(t)
			r := command(1, "make")
			r.Risk = risk
			d.card(r)
			for _, tone := range []kit.Tone{kit.CautionSoft, kit.BadSoft} {
				used := slices.ContainsFunc(partsOf[*canvas.Rectangle](d), func(r *canvas.Rectangle) bool {
					return r.FillColor == theme.Color(tone)
				})
				if used != (tone == want) {
					t.Errorf("%s is used: %v", tone, used)
				}
			}
		})
	}
}
