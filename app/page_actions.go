package app

import (
	"slices"
	"time"
	"unicode"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/prefs"
)

type actionsPage struct {
	*frame
	// holdFor is how long the next preset picked is to last. Zero is for good.
	holdFor time.Duration
	limits  *limits
}

func newActionsPage(f *frame) page { return &actionsPage{frame: f, limits: newLimits(f)} }

func (p *actionsPage) shows() []any { return []any{p.holdWords()} }

func (p *actionsPage) sections() []kit.Part {
	return []kit.Part{p.master(), p.favourites(), p.presets(), p.switches(), p.limits.build()}
}

func (p *actionsPage) master() kit.Part {
	s := &p.state.Settings
	summary := "Auto-approved: " + s.Summary()
	if !s.Enabled {
		summary = "Off: every action asks you first. Your choices below are kept."
	}
	const label = "Enable auto-approve"
	content := kit.Row(12, kit.Lever(s.Enabled), kit.Grow(kit.Column(0, kit.Body(label).Bold().Sized(16), kit.Note(summary)))).Pad(8, 8).Round(7)
	on := s.Enabled
	control := kit.NewControl(label, content, func() { p.change(prefs.SetMaster{On: !on}) }).Ticked(on)
	return kit.Column(8, kit.Card(inset(control)), p.holdBanner())
}

func (p *actionsPage) favourites() kit.Part {
	var rows []kit.Part
	for _, id := range p.state.Settings.Favourites {
		rows = append(rows, p.switchRow(id.Switch(), "Favourite ", 0))
	}
	if len(rows) == 0 {
		return section("Favourites", "", nothing("Star an action below to keep it here, and at the top of the tray menu."))
	}
	return section("Favourites", "", kit.Card(rows...))
}

func (p *actionsPage) presets() kit.Part {
	lasts := kit.Segments([]kit.Option[time.Duration]{
		{Value: 0, Label: "Until I change it"}, {Value: 15 * time.Minute, Label: "For 15 minutes"}, {Value: time.Hour, Label: "For an hour"},
	}, p.holdFor, func(d time.Duration) {
		p.holdFor = d
		p.redraw()
	})
	return kit.Column(8,
		kit.Row(12, kit.Grow(section("Presets", "")), lasts),
		p.presetChoices(func(id prefs.PresetID) {
			if p.holdFor > 0 {
				p.send(surface.HoldPreset{Preset: id, For: p.holdFor})
			} else {
				p.change(prefs.UsePreset{ID: id})
			}
		}))
}

// presetChoices shows the presets side by side, with the one in force marked.
func (u *ui) presetChoices(pick func(id prefs.PresetID)) kit.Part {
	row := kit.Row(8).Stretch()
	for _, preset := range prefs.Presets {
		on := u.state.Settings.Preset() == preset.ID
		content := kit.Column(4, kit.Row(7, kit.Dot(on), kit.Body(preset.Name).Bold().Lines(1)), kit.Note(preset.About).Sized(12))
		content.Pad(11, 10).Fill(kit.Panel).Border(kit.Line).Round(10)
		if on {
			content.Fill(kit.AccentSoft).Border(kit.Accent)
		}
		row.Add(kit.Grow(kit.NewControl(preset.Name, content, func() { pick(preset.ID) }).Ticked(on)))
	}
	return row
}

func (p *actionsPage) switches() kit.Part {
	var groups []*kit.Box
	for _, sw := range prefs.Switches {
		if sw.Parent == "" {
			groups = append(groups, kit.Column(0, p.switchRow(sw, "", 0)))
		} else {
			groups[len(groups)-1].Add(p.switchRow(sw, "", 50))
		}
	}
	rows := make([]kit.Part, len(groups))
	for i, group := range groups {
		rows[i] = group
	}
	all := kit.Check("Toggle all", p.state.Settings.AllOn(), func(on bool) { p.change(prefs.SetAll{On: on}) })
	return kit.Column(6, kit.Row(12, kit.Grow(section("All actions", "")), all), kit.Card(rows...))
}

// switchRow names its controls with a prefix, as a favourite is on the page twice.
func (p *actionsPage) switchRow(sw prefs.Switch, prefix string, indent float32) kit.Part {
	s := &p.state.Settings
	lever := kit.Switch(sw.Label, sw.About, s.On(sw.ID), func(on bool) { p.change(prefs.SetSwitch{ID: sw.ID, On: on}) })
	starred := slices.Contains(s.Favourites, sw.ID)
	icon, tone := kit.StarOutlineIcon, kit.Faint
	if starred {
		icon, tone = kit.StarIcon, kit.Gold
	}
	star := kit.IconButton(prefix+"Star "+sw.Label, icon, tone, func() { p.change(prefs.SetFavourite{ID: sw.ID, On: !starred}) })
	return kit.Row(0, kit.Row(0).Width(indent), kit.Grow(kit.Row(6, kit.Grow(lever.Named(prefix+sw.Label)), riskPill(sw.Risk), star.Ticked(starred)))).Pad(6, 3)
}

func riskPill(risk prefs.Risk) kit.Part {
	label := withFirst(string(risk), unicode.ToUpper) + " risk"
	switch risk {
	case prefs.Low:
		return kit.Pill(label, kit.Good, kit.GoodSoft)
	case prefs.High:
		return kit.Pill(label, kit.Bad, kit.BadSoft)
	default:
		return kit.Pill(label, kit.Caution, kit.CautionSoft)
	}
}

// holdWords is the timed preset and its time left, or empty if there is none.
func (u *ui) holdWords() string {
	hold := u.state.Hold
	if hold.Preset == "" {
		return ""
	}
	return hold.Preset.Preset().Name + " is in force: " + span(hold.Until.Sub(u.now()).Round(time.Minute)) + " left"
}

func (u *ui) holdBanner() kit.Part {
	if u.state.Hold.Preset == "" {
		return nil
	}
	end := kit.Button("End now", kit.Plain, func() { u.send(surface.HoldPreset{}) })
	return mood{theme.HistoryIcon(), kit.Accent, kit.AccentSoft}.banner(u.holdWords(), "Then your own switches come back.", end)
}
