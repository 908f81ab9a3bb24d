package app

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// recommendedPreset is the one that new users are pointed to.
const recommendedPreset = prefs.Balanced

// presetChoices shows the presets side by side, with one of them marked, or none.
func presetChoices(marked prefs.PresetID, pick func(id prefs.PresetID)) kit.Part {
	row := kit.Row(8).Stretch()
	for _, preset := range prefs.Presets {
		on := preset.ID == marked
		name := kit.Row(7, kit.Dot(on), kit.Body(preset.Name).Bold().Lines(1))
		content := kit.Column(4, name, kit.Note(preset.About).Sized(12))
		if preset.ID == recommendedPreset {
			content.Add(kit.Note("Recommended").Sized(12).Bold().Tone(kit.Accent))
		}
		content.Pad(11, 10).Fill(kit.Panel).Border(kit.Line).Round(10)
		if on {
			content.Fill(kit.AccentSoft).Border(kit.Accent)
		}
		id := kit.ID("preset").Of(string(preset.ID))
		row.Add(kit.Grow(kit.NewControl(id, content, func() { pick(preset.ID) }).Ticked(on)))
	}
	return row
}

// The lengths that a preset can be picked for. Zero is for good.
const (
	shortHold = 15 * time.Minute
	longHold  = time.Hour
)

// holdLength is the choice of how long the next preset picked is to last.
type holdLength struct {
	chosen time.Duration
	// hold is the timed preset that chosen last followed.
	hold surface.Hold
}

// follow selects the length of a timed preset when it starts, and none when it ends.
func (l *holdLength) follow(hold surface.Hold, now time.Time) {
	switch {
	case hold == l.hold:
	case hold.Preset == "":
		l.chosen = 0
	case hold.Until.Sub(now) <= shortHold:
		l.chosen = shortHold
	default:
		l.chosen = longHold
	}
	l.hold = hold
}

func (l *holdLength) build(f *frame, hold surface.Hold) kit.Part {
	l.follow(hold, f.now())
	return kit.Segments("length", []kit.Option[time.Duration]{
		{Value: 0, Label: "Until I change it"},
		{Value: shortHold, Label: "For 15 minutes"},
		{Value: longHold, Label: "For an hour"},
	}, l.chosen, func(length time.Duration) {
		l.chosen = length
		f.redraw()
	})
}

// hint says that a length does nothing by itself.
func (l *holdLength) hint() kit.Part {
	return kit.If(l.chosen > 0 && l.hold.Preset == "", kit.Note("Now pick the preset for that time."))
}

// holdWords is a timed preset, where it holds and its time left.
func (u *ui) holdWords(hold surface.Hold) string {
	name := words.Own(hold.Preset.Preset().Name)
	left := span(hold.Until.Sub(u.now()).Round(time.Minute))
	switch {
	case u.state.Settings.Extent() == prefs.Off:
		return say("%s approves nothing while auto-approve is off: %s left", name, left)
	case hold.Scope.Session != 0:
		return say("%s is in force for one agent session: %s left", name, left)
	case hold.Scope.Project != "":
		project := words.Name(projectName(hold.Scope.Project))
		return say("%s is in force in %s: %s left", name, project, left)
	}
	return say("%s is in force: %s left", name, left)
}

func (u *ui) holdBanner(hold surface.Hold) kit.Part {
	if hold.Preset == "" {
		return nil
	}
	about := "Then your own switches come back."
	if _, pinnedBy := u.state.Settings.In(hold.Scope.Project); pinnedBy != "" {
		about = "It allows nothing beyond that project's own switches."
	}
	id := kit.ID("end-hold").Of(hold.Scope.Project, fmt.Sprint(hold.Scope.Session))
	end := kit.Button(id, "End now", kit.Plain, u.sender(surface.HoldPreset{Scope: hold.Scope}))
	return informing().with(theme.HistoryIcon()).banner(u.holdWords(hold), about, end)
}
