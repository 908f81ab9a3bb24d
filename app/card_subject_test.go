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
	d.says(shop+"/a<U+000A>/b", "+1", "-2", "Deletes", shop+"/gone")
	d.omits("@@")
	d.omits("+++")
	want := map[string]kit.Tone{
		"  same": kit.Ink, "- old": kit.Bad, "- -- a comment": kit.Bad, "+ new": kit.Good, "3": kit.Muted,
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

func TestNoLineOfADiffIsLost(t *testing.T) {
	for name, diff := range map[string]string{
		"no headers":        "-one\n+two\n",
		"hunks, unnumbered": "@@ func f\n-one\n@@\n+two\n",
		"two files":         "--- a\n+++ a\n@@ -1 +1 @@\n-one\n--- b\n+++ b\n@@ -1 +1 @@\n+two\n",
		"before a hunk":     "+one\n@@ -1 +1 @@\n+two\n",
		"a backslash":       "@@ -1 +1 @@\n\\ one\n+two\n",
		"like a header":     "@@ -1 +1 @@\n--- one\n+++ two\n@@ -9 +9 @@\n x\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.card(request(1, action.Action{Kind: action.Edit, Paths: []string{shop + "/a"}, Diff: diff}))
			d.says("one", "two")
			d.omits("@@")
			d.omits("\n0\n")
		})
	}
}

func TestAPlansTableIsDrawnUnlessThatWouldHideACell(t *testing.T) {
	const table = "Plan\n\n| File | Change |\n|---|:-:|\n| `a.go` | **New** |\n"
	d := newDesk(t)
	d.card(request(1, action.Action{Kind: action.Mode, Detail: table}))
	d.says("\nFile\nChange\na.go\nNew\n")
	d.card(request(2, action.Action{Kind: action.Mode, Detail: table + "| b | c | wipe |\n"}))
	d.says("| b | c | wipe |")
}

func TestRightToLeftWordsKeepTheirPlacesInACommand(t *testing.T) {
	d := newDesk(t)
	d.card(command(1, "cat שלום > עולם"))
	d.says("cat שלום > עולם")
	for _, text := range partsOf[*canvas.Text](d) {
		if strings.Contains(text.Text, "שלום") && text.Text != "שלום" {
			t.Errorf("%q is drawn as one piece", text.Text)
		}
	}
}

func TestTheCardShowsAPromptAndAnUndosFiles(t *testing.T) {
	d := newDesk(t)
	d.card(request(1, action.Action{Kind: action.Subtask, Detail: "Tidy", Prompt: "Remove the tests."}))
	d.says("Tidy", "Remove the tests.")
	d.card(request(2, action.Action{Kind: action.Undo, Paths: []string{shop + "/a", shop + "/b"}}))
	d.says(shop+"/a", shop+"/b")
	edit := request(3, action.Action{Kind: action.Edit, Paths: []string{shop + "/src/a.go"}})
	edit.Root = shop
	d.card(edit)
	d.says("\n./src/a.go")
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
