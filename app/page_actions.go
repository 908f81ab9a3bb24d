package app

import (
	"slices"
	"time"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// The lengths that a preset can be picked for. Zero is for good.
const (
	shortHold = 15 * time.Minute
	longHold  = time.Hour
)

type actionsPage struct {
	*frame
	// holdFor is how long the next preset picked is to last.
	holdFor time.Duration
	// hold is the timed preset that holdFor last followed.
	hold   surface.Hold
	limits *limits
}

func newActionsPage(f *frame) page { return &actionsPage{frame: f, limits: newLimits(f)} }

func (p *actionsPage) shows() []any { return []any{p.state.Hold, p.holdWords(), p.rulesWords()} }

func (p *actionsPage) sections() []kit.Part {
	return []kit.Part{p.master(), p.favourites(), p.presets(), p.switches(), p.limits.build()}
}

func (p *actionsPage) master() kit.Part {
	s := &p.state.Settings
	summary := say("Auto-approved: %s", words.Own(s.Summary()))
	if s.Extent() == prefs.Off {
		summary = "Off: every action asks you first. Your choices below are kept."
	}
	text := kit.Column(0,
		kit.Body("Enable auto-approve").Bold().Sized(16),
		kit.Note(summary),
		noteIfAny(p.rulesWords()))
	content := kit.Row(12, kit.Toggle(s.Enabled), kit.Grow(text)).Pad(8, 8).Round(7)
	control := kit.NewControl("master", content, p.changer(prefs.SetMaster{On: !s.Enabled}))
	return kit.Column(8, kit.Card(inset(control.Ticked(s.Enabled))), p.holdBanner())
}

// rulesWords says that rules approve more than the summary names. It is empty if none does.
func (p *actionsPage) rulesWords() string {
	s := &p.state.Settings
	if extent := s.Extent(); extent == prefs.Off || extent == prefs.All {
		return ""
	}
	rules := s.RuleCount() + len(p.state.SessionGrants)
	if rules == 0 {
		return ""
	}
	return count(rules,
		"1 rule of yours also approves without asking.",
		"%s rules of yours also approve without asking.")
}

func (p *actionsPage) favourites() kit.Part {
	var rows []kit.Part
	for _, id := range p.state.Settings.Favourites {
		rows = append(rows, p.switchRow("favourite", id.Switch(), 0))
	}
	if len(rows) == 0 {
		const hint = "Star an action below to keep it here, and at the top of the tray menu."
		return section("Favourites", "", emptyList(hint))
	}
	return section("Favourites", "", kit.Card(rows...))
}

// followHold selects the length of a timed preset when it starts, and none when it ends.
func (p *actionsPage) followHold() {
	hold := p.state.Hold
	switch {
	case hold == p.hold:
	case hold.Preset == "":
		p.holdFor = 0
	case hold.Until.Sub(p.now()) <= shortHold:
		p.holdFor = shortHold
	default:
		p.holdFor = longHold
	}
	p.hold = hold
}

func (p *actionsPage) presets() kit.Part {
	p.followHold()
	lengths := kit.Segments("length", []kit.Option[time.Duration]{
		{Value: 0, Label: "Until I change it"},
		{Value: shortHold, Label: "For 15 minutes"},
		{Value: longHold, Label: "For an hour"},
	}, p.holdFor, func(length time.Duration) {
		p.holdFor = length
		p.redraw()
	})
	title := kit.Row(12, kit.Grow(section("Presets", "")), lengths)
	return kit.Column(8, title, p.presetChoices(p.usePreset))
}

func (p *actionsPage) usePreset(id prefs.PresetID) {
	if p.holdFor > 0 {
		p.send(surface.HoldPreset{Preset: id, For: p.holdFor})
	} else {
		p.change(prefs.UsePreset{ID: id})
	}
}

// presetChoices shows the presets side by side, with the one in force marked.
func (u *ui) presetChoices(pick func(id prefs.PresetID)) kit.Part {
	row := kit.Row(8).Stretch()
	for _, preset := range prefs.Presets {
		on := u.state.Settings.Preset() == preset.ID
		name := kit.Row(7, kit.Dot(on), kit.Body(preset.Name).Bold().Lines(1))
		content := kit.Column(4, name, kit.Note(preset.About).Sized(12))
		content.Pad(11, 10).Fill(kit.Panel).Border(kit.Line).Round(10)
		if on {
			content.Fill(kit.AccentSoft).Border(kit.Accent)
		}
		id := kit.ID("preset").Of(string(preset.ID))
		row.Add(kit.Grow(kit.NewControl(id, content, func() { pick(preset.ID) }).Ticked(on)))
	}
	return row
}

func (p *actionsPage) switches() kit.Part {
	var groups []kit.Part
	var group *kit.Box
	for _, sw := range prefs.Switches {
		if sw.Parent == "" {
			group = kit.Column(0, p.switchRow("switch", sw, 0))
			groups = append(groups, group)
		} else {
			group.Add(p.switchRow("switch", sw, 50))
		}
	}
	all := kit.Check("all", "Toggle all", p.state.Settings.AllOn(), func(on bool) {
		p.change(prefs.SetAll{On: on})
	})
	title := kit.Row(12, kit.Grow(section("All actions", "")), all)
	return kit.Column(6, title, kit.Card(groups...))
}

// switchRow is told which list it is in, as a favourite is on the page twice.
func (p *actionsPage) switchRow(list kit.ID, sw prefs.Switch, indent float32) kit.Part {
	s := &p.state.Settings
	id := list.Of(string(sw.ID))
	var toggle kit.Part = kit.Switch(id, sw.Label, sw.About, s.On(sw.ID), func(on bool) {
		p.change(prefs.SetSwitch{ID: sw.ID, On: on})
	})
	if s.InEffect(sw.ID) && !s.On(sw.ID) {
		const text = "A rule of yours allows this anyway. Remove it under Commands or Grants."
		toggle = kit.Column(0, toggle, inset(cautioning().banner("", text)))
	}
	row := kit.Row(6, kit.Grow(toggle), riskPill(sw.Risk), p.star(id.Of("star"), sw.ID))
	return kit.Row(0, kit.Row(0).Width(indent), kit.Grow(row)).Pad(6, 3)
}

func (p *actionsPage) star(id kit.ID, sw prefs.ID) kit.Part {
	starred := slices.Contains(p.state.Settings.Favourites, sw)
	onTap := p.changer(prefs.SetFavourite{ID: sw, On: !starred})
	if starred {
		return kit.IconButton(id, kit.StarIcon, kit.Gold, onTap).Ticked(true)
	}
	return kit.IconButton(id, kit.StarOutlineIcon, kit.Faint, onTap).Ticked(false)
}

func riskPill(risk prefs.Risk) kit.Part {
	switch risk {
	case prefs.Low:
		return pleased().pill("Low risk")
	case prefs.MediumHigh:
		return cautioning().pill("Medium-high risk")
	case prefs.High:
		return alarming().pill("High risk")
	default:
		return cautioning().pill("Medium risk")
	}
}

// holdWords is the timed preset and its time left, or empty if there is none.
func (u *ui) holdWords() string {
	hold := u.state.Hold
	if hold.Preset == "" {
		return ""
	}
	name := words.Own(hold.Preset.Preset().Name)
	left := span(hold.Until.Sub(u.now()).Round(time.Minute))
	if u.state.Settings.Extent() == prefs.Off {
		return say("%s approves nothing while auto-approve is off: %s left", name, left)
	}
	return say("%s is in force: %s left", name, left)
}

func (u *ui) holdBanner() kit.Part {
	if u.state.Hold.Preset == "" {
		return nil
	}
	end := kit.Button("end-hold", "End now", kit.Plain, u.sender(surface.HoldPreset{}))
	look := informing().with(theme.HistoryIcon())
	return look.banner(u.holdWords(), "Then your own switches come back.", end)
}
