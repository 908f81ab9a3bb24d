package app

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"sayso/app/kit"
	"sayso/internal/action"
)

func TestDiffIsColoured(t *testing.T) {
	d := newDesk(t)
	diff := "--- a\r\n+++ a\r\n@@ -1,2 +1,2 @@\r\n same\r\n-old\r\n--- a comment\r\n+new\r\n"
	r := request(
		1,
		action.Action{
			Kind:    action.Edit,
			Paths:   []string{shop + "/a\n/b"},
			Deletes: []string{shop + "/gone"},
			Diff:    diff,
		},
	)
	r.Added, r.Removed = 1, 2
	d.card(r)
	d.says(shop+"/a<U+000A>/b", "+1", "−2", "Deletes", shop+"/gone")
	want := map[string]kit.Tone{
		"--- a":         kit.Muted,
		"+++ a":         kit.Muted,
		" same":         kit.Ink,
		"-old":          kit.Bad,
		"--- a comment": kit.Bad,
		"+new":          kit.Good,
	}
	for _, text := range partsOf[*canvas.Text](d) {
		if tone, listed := want[text.Text]; listed && text.Color == theme.Color(tone) {
			delete(want, text.Text)
		}
	}
	if len(want) > 0 {
		t.Errorf("missing, or in the wrong colour: %v", want)
	}
}

func TestLongCommandCanBeReadToItsEnd(t *testing.T) {
	d := newDesk(t)
	d.card(command(1, "ls"+strings.Repeat("\n", 500)+"rm -rf ~"))
	d.says("more lines")
	d.omits("rm -rf ~")
	d.press(fyne.KeyEnd)
	d.says("rm -rf ~")
	d.omits("more line")
}

func TestPlanIsFormattedAndInert(t *testing.T) {
	d := newDesk(t)
	plan := "# Plan\n\nBe **bold**. [docs](https://example.com/a) " +
		"![x](https://example.com/b.png)\n\n<!-- unseen -->\n\n[ref]: https://example.com/c\n"
	d.card(request(1, action.Action{Kind: action.Mode, Detail: plan}))
	d.says("\nPlan", "Be bold.", "https://example.com/a")
	d.says("https://example.com/b.png", "<!-- unseen -->", "https://example.com/c")
	if links := partsOf[*widget.Hyperlink](d); len(links) > 0 {
		t.Error("the plan has a live link")
	}
	for _, image := range partsOf[*canvas.Image](d) {
		if !strings.HasSuffix(image.Resource.Name(), ".svg") {
			t.Errorf("the plan loads %s", image.Resource.Name())
		}
	}
}

func TestLongPlanCanBeReadToItsEnd(t *testing.T) {
	d := newDesk(t)
	d.card(
		request(
			1,
			action.Action{Kind: action.Mode, Detail: "First.\n\n" + strings.Repeat("A **step**.\n\n", 200) + "Last."},
		),
	)
	d.says("First.")
	d.omits("Last.")
	test.Scroll(d.window.Canvas(), fyne.NewPos(300, 200), 0, -1e5)
	d.says("A step.", "Last.")
	d.omits("First.")
}

func TestToolInputIsShown(t *testing.T) {
	d := newDesk(t)
	d.card(
		request(
			1,
			action.Action{Kind: action.MCP, Server: "github", Tool: "create_issue", Input: []byte(`{"title":"Bug"}`)},
		),
	)
	d.says("github: create_issue", `  "title": "Bug"`)
}
