package app

import (
	"slices"

	"sayso/app/kit"
	"sayso/internal/words"
	"sayso/prefs"
)

// groupTitles cuts the table of switches into groups, each named at its first switch.
var groupTitles = map[prefs.ID]string{
	prefs.Read:         "Files",
	prefs.SafeCommands: "Commands",
	prefs.Browser:      "Web and tools",
	prefs.Modes:        "Plans and questions",
}

func switchGroups() (groups [][]prefs.Switch) {
	for _, sw := range prefs.Switches {
		if groupTitles[sw.ID] != "" {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], sw)
	}
	return groups
}

// switchBoard is every switch, the global ones or a project's, in folded groups.
type switchBoard struct {
	*settings
	id       kit.ID
	shown    *prefs.Settings
	set      func(id prefs.ID, on bool) prefs.Change
	hasStars bool
}

func (b switchBoard) build() kit.Part {
	var folds []kit.Part
	for _, group := range switchGroups() {
		heading := foldHeading(groupTitles[group[0].ID], b.summary(group))
		id := b.id.Of("group", string(group[0].ID))
		folds = append(folds, b.fold(id, heading, func() kit.Part { return b.rows(group) }))
	}
	return kit.Card(folds...)
}

// summary names what a group approves. It stands out if any of that comes with a warning.
func (b switchBoard) summary(group []prefs.Switch) *kit.Text {
	var names words.Series
	tone := kit.Muted
	for _, sw := range group {
		if !b.shown.InEffect(sw.ID) {
			continue
		}
		names = append(names, words.Own(sw.Short))
		if sw.Warning != "" {
			tone = kit.Caution
		}
	}
	if len(names) == 0 {
		return kit.Note("Asks you first")
	}
	return kit.Note(say("On: %s", names)).Tone(tone)
}

func (b switchBoard) rows(group []prefs.Switch) kit.Part {
	rows := kit.Column(0).Pad(6, 0)
	for _, sw := range group {
		indent := kit.If(sw.Parent != "", kit.Row(0).Width(22))
		rows.Add(kit.Row(6, indent, kit.Grow(b.toggle(sw)), riskNote(sw), b.star(sw.ID)))
	}
	return rows.Add(kit.Row(0).Height(6))
}

func (b switchBoard) toggle(sw prefs.Switch) kit.Part {
	on := b.shown.On(sw.ID)
	toggle := kit.Switch(b.id.Of(string(sw.ID)), sw.Label, sw.About, on, func(on bool) {
		b.change(b.set(sw.ID, on))
	})
	if !on && b.shown.InEffect(sw.ID) {
		const text = "A rule of yours allows this anyway. Remove it under Rules."
		return kit.Column(0, toggle, inset(cautioning().banner("", text)))
	}
	return toggle
}

func (b switchBoard) star(sw prefs.ID) kit.Part {
	if !b.hasStars {
		return kit.Row(0).Width(2)
	}
	id := b.id.Of(string(sw), "star")
	starred := slices.Contains(b.state.Settings.Favourites, sw)
	onTap := b.changer(prefs.SetFavourite{ID: sw, On: !starred})
	if starred {
		return kit.IconButton(id, kit.StarIcon, kit.Gold, onTap).Ticked(true)
	}
	return kit.IconButton(id, kit.StarOutlineIcon, kit.Faint, onTap).Ticked(false)
}

var riskWords = map[prefs.Risk]string{
	prefs.Low:        "Low risk",
	prefs.Medium:     "Medium risk",
	prefs.MediumHigh: "Medium-high risk",
	prefs.High:       "High risk",
}

// riskNote is quiet, so that the few switches with a warning stand out.
func riskNote(sw prefs.Switch) kit.Part {
	if sw.Warning != "" {
		return cautioning().pill("Highest risk")
	}
	return kit.Pill(riskWords[sw.Risk], kit.Muted, "")
}
