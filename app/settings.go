package app

import (
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
)

// settings is the main window: a sidebar, and one page at a time.
type settings struct {
	*frame
	tabs    []*tab
	current *tab
}

// tab is a page's place in the sidebar. The page is made when it is first shown.
type tab struct {
	title, about string
	icon         fyne.Resource
	newPage      func(*frame) page
	page         page
	scroll       *kit.Scroll
}

// page is one of the settings pages.
type page interface {
	// sections are the page from top to bottom.
	sections() []kit.Part
	// shows lists what the page draws, beside the settings themselves.
	shows() []any
}

// visitor is a page that looks at the disk each time it is turned to.
type visitor interface{ visit() }

func newSettings(u *ui) *settings {
	s := &settings{tabs: []*tab{
		{title: "Actions", about: "What agents may do without asking you.", icon: theme.CheckButtonCheckedIcon(), newPage: newActionsPage},
		{title: "Commands", about: "Your own rules for commands, by how they start.", icon: kit.PromptIcon, newPage: newCommandsPage},
		{title: "MCP tools", about: "Tools that agents reach through connected servers.", icon: kit.PlugIcon, newPage: newToolsPage},
		{title: "Grants", about: "What you have allowed beyond the switches.", icon: kit.ShieldIcon, newPage: newGrantsPage},
		{title: "Agents", about: "The agents on this computer that can ask Sayso.", icon: theme.AccountIcon(), newPage: newAgentsPage},
		{title: "General", about: "How Sayso starts, sounds and looks.", icon: theme.SettingsIcon(), newPage: newGeneralPage},
	}}
	s.frame = u.newFrame(surface.SettingsWindow, "Sayso Settings", fyne.NewSize(800, 500), s.build)
	s.OnShortcut = func(key fyne.KeyName) bool {
		n, err := strconv.Atoi(string(key))
		switch {
		case key == fyne.KeyH:
			s.opener(surface.HistoryWindow)()
		case err == nil && n >= 1 && n <= len(s.tabs):
			s.Canvas().Unfocus()
			s.turnTo(s.tabs[n-1])
		default:
			return false
		}
		return true
	}
	s.fitTo(fyne.NewSize(920, 680))
	s.turnTo(s.tabs[0])
	s.every(10*time.Second, s.update) // for the times that pages show
	return s
}

func (s *settings) turnTo(t *tab) {
	if t.page == nil {
		t.page, t.scroll = t.newPage(s.frame), kit.NewScroll()
	}
	s.current = t
	if v, ok := t.page.(visitor); ok {
		v.visit()
	}
	s.update()
}

func (s *settings) update() {
	state := &s.state
	if s.changed(s.current.title, state.Settings, state.Problems, len(state.Waiting), s.current.page.shows()) {
		s.redraw()
	}
}

func (s *settings) build() kit.Part {
	t := s.current
	content := kit.Column(22, kit.Column(0, kit.Title(t.title).Sized(22), kit.Note(t.about)))
	content.Add(t.page.sections()...).Pad(28, 22)
	// A problem stays in sight, as it may be why a change has no effect.
	problems := kit.Column(0, kit.Column(0, s.problems()).Pad(28, 12), kit.Rule())
	main := kit.Column(0, kit.If(len(s.state.Problems) > 0, problems), kit.Grow(t.scroll.Over(content)))
	return kit.Row(0, s.sidebar(), kit.Column(0).Width(1).Fill(kit.Line), kit.Grow(main)).Stretch()
}

func (s *settings) sidebar() kit.Part {
	bar := kit.Column(4, kit.Row(10, kit.Picture(logo, 34), kit.Title("Sayso")).Pad(4, 8)).Pad(12, 12).Width(196).Fill(kit.Well)
	for _, t := range s.tabs {
		look := mood{t.icon, kit.Muted, ""}
		if t == s.current {
			look = mood{t.icon, kit.Accent, kit.AccentSoft}
		}
		bar.Add(sidebarItem(t.title, look, func() { s.turnTo(t) }))
	}
	// Where there is no tray, these are the only way to what its menu offers.
	bar.Add(kit.Spacer())
	if n := len(s.state.Waiting); n > 0 {
		bar.Add(sidebarItem(strconv.Itoa(n)+" waiting", mood{theme.QuestionIcon(), kit.Caution, kit.CautionSoft}, s.opener(surface.CardWindow)).Named("Waiting"))
	}
	return bar.Add(
		sidebarItem("History", mood{theme.HistoryIcon(), kit.Muted, ""}, s.opener(surface.HistoryWindow)),
		sidebarItem("Quit Sayso", mood{theme.LogoutIcon(), kit.Muted, ""}, s.opener(surface.QuitWindow)))
}

func sidebarItem(title string, look mood, onTap func()) *kit.Control {
	label := kit.Body(title).Lines(1)
	if look.fill != "" {
		label.Bold().Tone(look.tone)
	}
	return kit.NewControl(title, kit.Row(10, kit.Icon(look.icon, look.tone, 20), label).Pad(10, 8).Fill(look.fill).Round(8), onTap)
}
