package action

import (
	"errors"
	"strings"
	"testing"
)

func TestBadInputSaysWhatIsWrong(t *testing.T) {
	for input, want := range map[string]string{
		``:                                    "send one JSON object",
		`{"kind": "command", "command": "ls"`: "send one JSON object",
		`{"kind": "todo"} {"kind": "todo"}`:   "send one JSON object",
		`{"kind": "read", "paths": "a"}`:      "paths",
		`null`:                                `no "kind"`,
		`{"kind": "fly"}`:                     `unknown kind "fly"`,
		`{"kind": "command", "command": " "}`: `needs "command"`,
		`{"kind": "edit", "paths": [""]}`:     `needs "paths"`,
		`{"kind": "browser"}`:                 `needs "url"`,
		`{"kind": "mcp", "server": "s"}`:      `needs "tool"`,
		`{"kind": "question"}`:                `needs "questions"`,

		`{"kind": "command", "command": "ls", "shell": "fish"}`: "unknown shell",
	} {
		if _, err := Parse([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input, err, want)
		}
	}
	if _, err := Parse(make([]byte, MaxSize+1)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
}

func TestASuggestionIsAStringOrAnObject(t *testing.T) {
	a, err := Parse([]byte(`{"kind": "question",
		"questions": [{"question": "Which?", "suggestions": ["A", {"label": "B"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if got := a.Questions[0].Suggestions; len(got) != 2 || got[0].Label != "A" || got[1].Label != "B" {
		t.Errorf("got %v", got)
	}
}
