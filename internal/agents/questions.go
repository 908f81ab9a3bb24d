package agents

import (
	"cmp"
	"strings"

	"sayso/internal/action"
)

// Questions reads the list that Claude Code, Codex and Gemini CLI all send.
func Questions(in *Input) action.Action {
	a := action.Action{Kind: action.Question}
	for _, item := range in.List("questions") {
		q := NewInput(item)
		query := action.Query{
			Question:    cmp.Or(q.Text("question"), q.Text("title")),
			Header:      q.Text("header"),
			Suggestions: Suggestions(q.List("options")),
			Multiple:    q.Flag("multiSelect"),
		}
		if q.Text("type") == "yesno" {
			query.Suggestions = YesOrNo()
		}
		a.Questions = append(a.Questions, query)
	}
	return a
}

// YesOrNo are the suggestions for a question that has no others.
func YesOrNo() []action.Suggestion { return []action.Suggestion{{Label: "Yes"}, {Label: "No"}} }

// Suggestions takes bare strings, labelled options, and the choices of a JSON schema.
func Suggestions(options []Value) []action.Suggestion {
	var list []action.Suggestion
	for _, option := range options {
		bare, _ := option.(string)
		o := NewInput(option)
		if label := cmp.Or(bare, o.Text("label"), o.Text("title"), o.Text("const")); label != "" {
			list = append(list, action.Suggestion{Label: label, Description: o.Text("description")})
		}
	}
	return list
}

const (
	answeredByHand   = "This is not an error. The user answered in Sayso, so do not ask again."
	answeredBySwitch = "This is not an error. " +
		"The user is away and has Sayso pick the first suggestion, so do not ask again."
)

// Blocking words a verdict for an agent whose hooks can only stop a call. An
// answer to a question travels as the reason for stopping the question.
func Blocking(a *action.Action, v action.Verdict) (reason string, blocks bool) {
	switch {
	case a.Kind != action.Question:
		return v.Reason, v.Decision != action.Allow
	case v.Decision == action.Deny:
		return v.Reason, true
	case !Answered(a, v):
		return "", false // the agent puts the question itself
	}
	var text strings.Builder
	if v.ByHand {
		text.WriteString(answeredByHand)
	} else {
		text.WriteString(answeredBySwitch)
	}
	for i, q := range a.Questions {
		text.WriteString("\nQuestion: " + q.Question + "\nAnswer: " + v.Answers[i])
	}
	return text.String(), true
}

// Answered reports whether a verdict has an answer for each question.
func Answered(a *action.Action, v action.Verdict) bool {
	return v.Decision == action.Allow && len(v.Answers) == len(a.Questions)
}
