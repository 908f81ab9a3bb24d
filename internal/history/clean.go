package history

import (
	"encoding/json"
	"strings"

	"sayso/internal/action"
	"sayso/internal/mask"
)

// The most bytes kept of each field.
const (
	nameLimit    = 200
	textLimit    = 1000
	subjectLimit = 4000
)

// cleaned is the record as it may be stored, and the secrets of its subject.
func (r Record) cleaned() (_ Record, secrets mask.Found) {
	r.Agent = mask.Text(r.Agent, nameLimit)
	r.Session = mask.Text(r.Session, nameLimit)
	r.Project = mask.Text(r.Project, textLimit)
	r.Kind = action.Kind(mask.Text(string(r.Kind), nameLimit))
	if server, tool, ok := strings.Cut(r.Subject, ": "); ok && r.Kind == action.MCP {
		// Masked together, "1password: list_vaults" would look like a password.
		r.Subject = mask.Text(server, nameLimit) + ": " + mask.Text(tool, textLimit)
	} else {
		r.Subject, secrets = mask.Find(r.Subject, subjectLimit)
	}
	r.Summary = secrets.Prose(r.Summary, textLimit)
	r.Ending = r.Ending.cleaned(r.Subject, secrets)
	return r, secrets
}

func (e Ending) cleaned(subject string, secrets mask.Found) Ending {
	e.By = secrets.Prose(e.By, textLimit)
	e.Reason = secrets.Prose(e.Reason, textLimit)
	if e.Outcome == Answered && mask.Mentions(subject) {
		e.Reason = "The answer is not kept, because the question is about a secret."
	}
	// A rule that has been masked or cut is another rule.
	size := 0
	for _, rule := range e.Offer {
		size += len(rule.Value) + len(rule.Server)
		if size > subjectLimit || secrets.Prose(rule.Value, textLimit) != rule.Value || mask.Text(rule.Server, nameLimit) != rule.Server {
			e.Offer = nil
			break
		}
	}
	return e
}

func encodeOffer(offer action.Offer) string {
	if len(offer) == 0 {
		return ""
	}
	data, _ := json.Marshal(offer) // strings always encode
	return string(data)
}
