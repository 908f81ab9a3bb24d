package app

import (
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/internal/words"
)

// settings is the main window: a sidebar, and one page at a time.
type settings struct {
	*frame
	tabs    []*tab
	current *tab
}

// tab is a page's place in the sidebar. The page is made when it is first shown.
type tab struct {
	id           kit.ID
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

// reloader is a page that looks at the disk each time it is turned to.
type reloader interface{ reload() }

func newTabs() []*tab {
	return []*tab{{
		id: "actions", icon: theme.CheckButtonCheckedIcon(), newPage: newActionsPage,
		title: "Actions", about: "What agents may do without asking you.",
	}, {
		id: "commands", icon: kit.PromptIcon, newPage: newCommandsPage,
		title: "Commands", about: "Your own rules for commands, by how they start.",
	}, {
		id: "tools", icon: kit.PlugIcon, newPage: newToolsPage,
		title: "MCP tools", about: "Tools that agents reach through connected servers.",
	}, {
		id: "grants", icon: kit.ShieldIcon, newPage: newGrantsPage,
		title: "Grants", about: "What you have allowed beyond the switches.",
	}, {
		id: "agents", icon: theme.AccountIcon(), newPage: newAgentsPage,
		title: "Agents", about: "The agents on this computer that can ask Sayso.",
	}, {
		id: "general", icon: theme.SettingsIcon(), newPage: newGeneralPage,
		title: "General", about: "How Sayso starts, sounds and looks.",
	}}
}

func newSettings(u *ui) *settings {
	s := &settings{tabs: newTabs()}
	s.frame = u.newFrame(surface.SettingsWindow, "Sayso Settings", fyne.NewSize(800, 500), s.build)
	s.OnShortcut = s.shortcut
	s.fitTo(fyne.NewSize(920, 680))
	s.turnTo(s.tabs[0])
	s.every(10*time.Second, s.update) // for the times that pages show
	return s
}

func (s *settings) shortcut(key fyne.KeyName) bool {
	n, err := strconv.Atoi(string(key))
	switch {
	case key == fyne.KeyH:
		s.open(surface.Open{Window: surface.ActivityWindow})
	case err == nil && n >= 1 && n <= len(s.tabs):
		s.Canvas().Unfocus()
		s.turnTo(s.tabs[n-1])
	default:
		return false
	}
	return true
}

func (s *settings) turnTo(t *tab) {
	if t.page == nil {
		t.page = t.newPage(s.frame)
		t.scroll = kit.NewScroll()
	}
	s.current = t
	if page, ok := t.page.(reloader); ok {
		page.reload()
	}
	s.update()
}

func (s *settings) update() {
	state := &s.state
	shown := s.current.page.shows()
	if s.changed(s.current.id, state.Settings, state.Problems, len(state.Waiting), shown) {
		s.redraw()
	}
}

func (s *settings) build() kit.Part {
	t := s.current
	content := kit.Column(22, kit.Column(0, kit.Title(t.title).Sized(22), kit.Note(t.about)))
	content.Add(t.page.sections()...).Pad(28, 22)
	main := kit.Column(0)
	// A problem stays in sight, as it may be why a change has no effect.
	if problems := s.problems(); problems != nil {
		main.Add(kit.Column(0, problems).Pad(28, 12), kit.Rule())
	}
	main.Add(kit.Grow(t.scroll.Over(content)))
	return kit.Row(0, s.sidebar(), kit.Column(0).Width(1).Fill(kit.Line), kit.Grow(main)).Stretch()
}

func (s *settings) sidebar() kit.Part {
	name := kit.Row(10, kit.Picture(logo, 34), kit.Title("Sayso")).Pad(4, 8)
	bar := kit.Column(4, name).Pad(12, 12).Width(196).Fill(kit.Well)
	plain := mood{tone: kit.Muted}
	for _, t := range s.tabs {
		look := plain
		if t == s.current {
			look = informing()
		}
		bar.Add(sidebarItem(t.id, t.title, look.with(t.icon), func() { s.turnTo(t) }))
	}
	// Where there is no tray, these are the only way to what its menu offers.
	bar.Add(kit.Spacer())
	if n := len(s.state.Waiting); n > 0 {
		label := say("%s waiting", words.Number(n))
		look := cautioning().with(theme.QuestionIcon())
		bar.Add(sidebarItem("waiting", label, look, s.opener(surface.CardWindow)))
	}
	link := func(id kit.ID, title string, icon fyne.Resource, window surface.Window) kit.Part {
		return sidebarItem(id, title, plain.with(icon), s.opener(window))
	}
	return bar.Add(
		link("activity", "Activity", theme.HistoryIcon(), surface.ActivityWindow),
		link("quit", "Quit Sayso", theme.LogoutIcon(), surface.QuitWindow))
}
