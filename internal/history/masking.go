package history

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/mask"
	"sayso/internal/secrets"
)

// The most bytes kept of each field.
const (
	nameLimit    = 200
	textLimit    = 1000
	subjectLimit = 4000
	// mostAnswers bounds a record of very many questions.
	mostAnswers = 20
)

// What is stored in place of a reason that could give a secret away.
const (
	answerNotKept = "The answer is not kept, because the question is about a secret."
	reasonNotKept = "The reason is not kept, because it could repeat a secret."
)

// record is the entry as it may be stored. It holds on to none of the entry's text.
func (e Entry) record() Record {
	var masker mask.Masker
	subjects := make([]string, len(e.Actions))
	for i, a := range e.Actions {
		subjects[i] = maskSubject(&masker, a)
	}
	first := &e.Actions[0]
	r := Record{
		Time: e.Time, Agent: first.Agent, Session: first.Session, Call: e.Call, Turn: e.Turn,
		Title: e.Title, Project: e.Project, Kind: first.Kind,
		Summary: e.Summary.Masked(&masker), Subject: strings.Join(subjects, "\n"),
		Ending: Ending{
			Outcome: e.Outcome, Offer: e.Offer, Risk: e.Risk, Answers: e.Answers, Result: e.Result,
		},
	}
	for _, answer := range e.Answers {
		masker.Learn(answer) // the reason may cite it
	}
	r.By = e.By.Masked(&masker)
	r.Reason = e.Reason.Masked(&masker)
	if slices.ContainsFunc(e.Actions, asksForSecret) {
		r.dropAnswers()
	}
	return r.finished(&masker)
}

// MaskedSummary is the summary as it may be stored anywhere.
func (e Entry) MaskedSummary() string { return e.record().Summary }

func maskSubject(masker *mask.Masker, a action.Action) string {
	switch a.Kind {
	case action.Command:
		return masker.LearnCommand(a.Command, a.Shell)
	case action.MCP:
		// Masked together, "1password: list_vaults" would look like a password.
		a.Server = masker.Learn(a.Server)
		a.Tool = masker.Learn(a.Tool)
		a.Resource = masker.Learn(a.Resource)
		return a.Subject()
	default:
		return masker.Learn(a.Subject())
	}
}

func asksForSecret(a action.Action) bool {
	return slices.ContainsFunc(a.Questions, func(q action.Query) bool {
		return secrets.Mentioned(q.Question) || secrets.Mentioned(q.Header)
	})
}

func (r *Record) dropAnswers() {
	if r.Outcome == Answered || len(r.Answers) > 0 {
		r.Answers = nil
		r.Reason = answerNotKept
	}
}

// masked masks a record whose sentences are already spelled out, such as a stored one.
func (r Record) masked() Record {
	var masker mask.Masker
	switch r.Kind {
	case action.Command:
		r.Subject = masker.LearnCommand(r.Subject, "")
	case action.MCP: // word by word, as a server's name is no key
		parts := strings.Split(r.Subject, " ")
		for i, part := range parts {
			parts[i] = masker.Learn(part)
		}
		r.Subject = strings.Join(parts, " ")
	default:
		r.Subject = masker.Learn(r.Subject)
	}
	r.Summary = masker.Text(r.Summary)
	r.By = masker.Text(r.By)
	r.Reason = masker.Text(r.Reason)
	if r.Kind == action.Question && secrets.Mentioned(r.Subject) {
		r.dropAnswers()
	}
	return r.finished(&masker)
}

// withoutFormat1Leak drops what may repeat a secret of the subject. Format 1 forgot
// a command's secrets before it stored the user's answer, and they cannot be known now.
func (r Record) withoutFormat1Leak() Record {
	decidedAtOnce := r.Outcome == AutoApproved || r.Outcome == Denied || r.Outcome == Passed
	if decidedAtOnce || !strings.Contains(r.Subject, mask.Secret) {
		return r
	}
	if !strings.Contains(r.Reason, mask.Secret) {
		r.Reason = reasonNotKept
	}
	isForeign := func(rule action.Rule) bool { return !strings.Contains(r.Subject, rule.Value) }
	if slices.ContainsFunc(r.Offer, isForeign) {
		r.Offer = nil
	}
	return r
}

// finished masks the fields that are no sentences, and cuts each field to its limit.
func (r Record) finished(masker *mask.Masker) Record {
	r.Agent = mask.Text(r.Agent, nameLimit)
	r.Session = mask.Text(r.Session, nameLimit)
	r.Call = mask.Text(r.Call, nameLimit)
	r.Turn = mask.Text(r.Turn, nameLimit)
	r.Title = mask.Text(r.Title, textLimit)
	r.Project = mask.Text(r.Project, textLimit)
	r.Kind = action.Kind(mask.Text(string(r.Kind), nameLimit))
	r.Subject = mask.Cut(r.Subject, subjectLimit)
	r.Summary = mask.Cut(r.Summary, textLimit)
	r.By = mask.Cut(r.By, textLimit)
	r.Reason = mask.Cut(r.Reason, textLimit)

	var answers []string
	for _, answer := range r.Answers[:min(len(r.Answers), mostAnswers)] {
		answers = append(answers, mask.Cut(masker.Text(answer), textLimit))
	}
	r.Answers = answers
	r.Offer = keptOffer(r.Offer, masker)
	return r
}

// keptOffer is a copy of the offer, or nil: a rule that is masked or cut is another rule.
func keptOffer(offer action.Offer, masker *mask.Masker) (kept action.Offer) {
	size := 0
	for _, rule := range offer {
		size += len(rule.Value) + len(rule.Server)
		if size > subjectLimit {
			return nil
		}
		masked := rule
		masked.Value = mask.Cut(masker.Text(rule.Value), textLimit)
		masked.Server = mask.Text(rule.Server, nameLimit)
		if masked != rule {
			return nil
		}
		kept = append(kept, masked)
	}
	return kept
}
