package notify

import (
	"slices"
	"strings"

	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

// maxSeparate is how many requests get a notification each.
const maxSeparate = 3

// note is a notification. Its text is safe to show, but for markup.
type note struct {
	topic topic
	title string
	// what, exact and why follow the title in that order. Any may be empty.
	what, exact, why string
	buttons          []brief.Choice
	// open is what a click on the body does.
	open surface.Open
	// newest is the latest request that the note stands for.
	newest surface.RequestID
	// fixed is Sayso's own words for a note that asks nothing.
	fixed string
}

// topic tells a note from one snapshot to the next. The zero topic is the note
// that several requests share.
type topic struct {
	request surface.RequestID
	notice  uint64
	problem surface.Problem
}

// asks reports whether an agent is waiting on the note.
func (n note) asks() bool { return n.newest != 0 }

func notes(s *surface.Snapshot) []note {
	var all []note
	if len(s.Waiting) > maxSeparate {
		all = append(all, shared(s.Waiting))
	} else {
		for _, r := range s.Waiting {
			b := brief.Of(r, exactRoom)
			all = append(all, note{
				topic: topic{request: r.ID}, newest: r.ID, open: brief.Card(r.ID),
				title: b.Who, what: b.What, exact: b.Exact, why: b.Note, buttons: b.Choices,
			})
		}
	}
	settings := surface.Open{Window: surface.SettingsWindow}
	for _, problem := range s.Problems {
		name := brief.Problem(problem.Kind)
		all = append(all, note{topic: topic{problem: problem}, title: name, what: words.Short(problem.Text, 300), open: settings, fixed: name})
	}
	if s.Notice.ID != 0 {
		all = append(all, note{topic: topic{notice: s.Notice.ID}, title: "Sayso", what: s.Notice.Text, open: settings, fixed: s.Notice.Text})
	}
	return all
}

func shared(waiting []surface.Request) note {
	var who []string
	for _, r := range waiting {
		if name := brief.Who(r); !slices.Contains(who, name) {
			if len(who) == maxSeparate {
				who = append(who, "and others")
				break
			}
			who = append(who, name)
		}
	}
	return note{
		title: brief.Waiting(len(waiting)), what: strings.Join(who, ", "),
		buttons: []brief.Choice{{Label: "Review", Intent: brief.Card(0)}},
		open:    brief.Card(0), newest: waiting[len(waiting)-1].ID,
	}
}
