package agents

import (
	"cmp"
	"strings"

	"sayso/internal/action"
)

// questions reads the list that Claude Code, Codex and Gemini CLI all send.
func questions(in *input) action.Action {
	a := action.Action{Kind: action.Question}
	for _, item := range in.list("questions") {
		q := newInput(item)
		query := action.Query{
			Question:    cmp.Or(q.text("question"), q.text("title")),
			Header:      q.text("header"),
			Suggestions: suggestions(q.list("options")),
			Multiple:    q.flag("multiSelect"),
		}
		if q.text("type") == "yesno" {
			query.Suggestions = yesOrNo()
		}
		a.Questions = append(a.Questions, query)
	}
	return a
}

func yesOrNo() []action.Suggestion { return []action.Suggestion{{Label: "Yes"}, {Label: "No"}} }

// suggestions takes bare strings, labelled options, and the choices of a JSON schema.
func suggestions(options []value) []action.Suggestion {
	var list []action.Suggestion
	for _, option := range options {
		bare, _ := option.(string)
		o := newInput(option)
		if label := cmp.Or(bare, o.text("label"), o.text("title"), o.text("const")); label != "" {
			list = append(list, action.Suggestion{Label: label, Description: o.text("description")})
		}
	}
	return list
}

// blocking words a verdict for an agent whose hooks can only stop a call. An
// answer to a question travels as the reason for stopping the question.
func blocking(a *action.Action, v action.Verdict) (reason string, blocks bool) {
	switch {
	case a.Kind != action.Question:
		return v.Reason, v.Decision != action.Allow
	case v.Decision == action.Deny:
		return v.Reason, true
	case !answered(a, v):
		return "", false // the agent puts the question itself
	}
	var text strings.Builder
	if v.ByHand {
		text.WriteString("This is not an error. The user answered in Sayso, so do not ask again.")
	} else {
		text.WriteString("This is not an error. The user is away and has Sayso pick the first suggestion, so do not ask again.")
	}
	for i, q := range a.Questions {
		text.WriteString("\nQuestion: " + q.Question + "\nAnswer: " + v.Answers[i])
	}
	return text.String(), true
}

func answered(a *action.Action, v action.Verdict) bool {
	return v.Decision == action.Allow && len(v.Answers) == len(a.Questions)
}
