package tray

import (
	"slices"

	"sayso/assets"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

const (
	// exactRoom is the longest command that can be approved from the menu.
	exactRoom = 3 * lineLength
	// whatRoom leaves the rest of a request's line to its agent and project.
	whatRoom = 60
)

// signInText is for GNOME, which draws no icon beside a submenu.
var signInText = map[assets.Sign]string{assets.Caution: "⚠ ", assets.Danger: "⛔ "}

func requests(s *surface.Snapshot, seats *seating) []entry {
	entries := emptySlots(len(seats.requests.ids))
	listed := seats.listedRequests(s.Waiting)
	for _, r := range listed {
		line := request(r, windowFailed(s))
		if seats.few {
			line.label = signInText[line.sign] + line.label
		}
		entries[seats.requests.of(r.ID)] = line
	}
	var heading, more entry
	if len(listed) > 0 {
		heading.label = "Waiting for you"
	}
	if count := len(s.Waiting) - len(listed); count > 0 {
		more = entry{label: say("%s more waiting…", words.Number(count)), intent: brief.Card(0)}
	}
	return slices.Concat([]entry{heading}, entries, []entry{more})
}

func request(r surface.Request, noWindow bool) entry {
	b := brief.Of(r, brief.Room{Bytes: exactRoom})
	what, whole := words.Line(b.What, whatRoom)
	var lines []entry
	if !whole {
		lines = wrap(b.What)
	}
	lines = append(lines, wrap(b.Stakes)...)
	for _, line := range wrap(b.Exact) {
		// Grey would be too faint for the very thing to be approved.
		lines = append(lines, entry{label: brief.InOrder(line.label), intent: brief.Card(r.ID)})
	}
	lines = append(lines, answers(r.ID, b, noWindow)...)
	return entry{
		label: say("%s — %s", words.Note(what), words.Note(b.Who)), sign: brief.SignOf(r.Risk),
		replaceable: lines,
	}
}

func answers(id surface.RequestID, b brief.Brief, noWindow bool) []entry {
	var lines []entry
	needsCard := b.Choices[0].Intent == surface.Intent(brief.Card(id))
	if needsCard && noWindow {
		lines = wrap("This needs a window, and Sayso cannot show one. Answer in the agent, or reject.")
	}
	for _, choice := range b.Choices {
		if choice.MakesRule() {
			// The rule comes first, since a submenu may scroll.
			lines = slices.Concat(lines, wrap(b.Habit), wrap(b.Rule))
		}
		lines = append(lines, entry{label: choice.Label, intent: choice.Intent})
	}
	if needsCard && noWindow && len(b.Choices) == 1 {
		lines = append(lines, entry{label: "Reject", intent: surface.Reject{ID: id}})
	}
	if !needsCard {
		lines = append(lines, entry{label: "Details", intent: brief.Card(id)})
	}
	return lines
}
