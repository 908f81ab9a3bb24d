package app

import (
	"fmt"

	"sayso/app/kit"
	"sayso/internal/autostart"
	"sayso/internal/places"
	"sayso/internal/surface"
	"sayso/prefs"
)

// login is "Start at login", which the system keeps, not the settings file.
type login struct {
	on     bool
	failed error
}

func (l *login) visit() { l.on = autostart.Enabled() }

func (l *login) build(f *frame) kit.Part {
	lever := kit.Switch("Start at login", "While Sayso is not running, agents go by their own rules.", l.on, func(on bool) {
		if l.failed = autostart.Set(on); l.failed != nil {
			l.failed = fmt.Errorf("that could not be changed: %w", l.failed)
		}
		l.visit()
		f.redraw()
	})
	return inset(kit.Column(4, lever, refusal(l.failed)))
}

type generalPage struct {
	*frame
	login
}

func newGeneralPage(f *frame) page { return &generalPage{frame: f} }

func (p *generalPage) shows() []any { return nil }

func (p *generalPage) sections() []kit.Part {
	s := &p.state.Settings
	sound := kit.Switch("Play a sound", "When a request needs your answer.", s.Sound, func(on bool) { p.change(prefs.SetSound{On: on}) })
	themes := kit.Segments([]kit.Option[prefs.Theme]{
		{Value: prefs.System, Label: "System"}, {Value: prefs.Light, Label: "Light"}, {Value: prefs.Dark, Label: "Dark"},
	}, s.Theme, func(theme prefs.Theme) { p.change(prefs.SetTheme{Theme: theme}) })
	return []kit.Part{
		kit.Card(p.login.build(p.frame), inset(sound), item("Theme", "", themes)),
		section("About", "", kit.Card(
			item("Sayso "+p.version, "Everything stays on this computer.", kit.Button("Show the welcome", kit.Plain, p.opener(surface.WelcomeWindow))),
			item("Settings file", shortPath(places.Settings())),
			item("History file", shortPath(places.History())))),
	}
}
