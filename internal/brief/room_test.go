package brief

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sayso/internal/action"
)

func TestApproveNeedsEnoughLines(t *testing.T) {
	room := Room{Bytes: 120, Lines: 3, Width: 20 * Em, Shared: true, TitleWidth: 20 * Em}
	for _, c := range []struct {
		summary, command string
		want             bool
	}{
		{"What", strings.Repeat("ii ", 24), true},
		{"What", strings.Repeat("WW ", 24), false},
		{"What", "rm " + strings.Repeat("a", 20) + " " + strings.Repeat("b", 20), true},
		{"What", strings.Repeat(strings.Repeat("a", 15)+" ", 3), false},
		{"What", "echo \ufdfd\ufdfd\ufdfd", false},
	} {
		r := request(action.Action{Kind: action.Command, Command: c.command})
		r.Summary = c.summary
		if got := approves(Of(r, room)); got != c.want {
			t.Errorf("%q, %q: Approve is %v", c.summary, c.command, got)
		}
	}
}

func TestLinesMakeWayForTheCommand(t *testing.T) {
	room := Room{Bytes: 120, Lines: 3, Width: 20 * Em, Shared: true, TitleWidth: 20 * Em}
	wide, long := strings.Repeat("word ", 7), strings.Repeat("word ", 15)
	for _, c := range []struct{ summary, stakes, want string }{
		{"What", "Stakes.", "What|Codex · shop\nStakes.|"},
		{"What", long, "What|Codex · shop|" + long},
		{wide, "", "Codex · shop|" + wide + "|"},
		{long, "", long + "|Codex · shop|"},
	} {
		r := request(action.Action{Kind: action.Command, Command: "ls"})
		r.Summary, r.Stakes, r.Reason = c.summary, c.stakes, ""
		if b := Of(r, room); !approves(b) || b.Title()+"|"+b.Above()+"|"+b.Below() != c.want {
			t.Errorf("got %+v", b)
		}
	}
	r := request(action.Action{Kind: action.Command, Command: "ls"})
	r.Summary, r.Agent = long, strings.Repeat("W", 24)
	if b := Of(r, room); approves(b) {
		t.Errorf("with a long name too, got %+v", b)
	}
}

// wrapped counts lines as a text engine does that also breaks after slashes, and
// within a word that has no room.
func wrapped(text string, width int) int {
	lines, used := 1, 0
	put := func(piece string) {
		if used > 0 && used+Width(piece) > width {
			lines++
			used = 0
		}
		used += Width(piece)
	}
	for word := range strings.SplitAfterSeq(text, " ") {
		for piece := range strings.SplitAfterSeq(word, "/") {
			switch {
			case piece == "":
			case Width(piece) <= width:
				put(piece)
			default:
				if used > 0 {
					used = width
				}
				for _, letter := range piece {
					put(string(letter))
				}
			}
		}
	}
	return lines
}

func TestNoWrappingTakesMoreLinesThanCounted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([aiW]{1,30}[ /]){1,8}`).Draw(t, "text")
		width := rapid.IntRange(10, 30).Draw(t, "ems") * Em
		if drawn, counted := wrapped(text, width), lineCount(text, width); drawn > counted {
			t.Fatalf("%d lines were counted as %d", drawn, counted)
		}
	})
}
