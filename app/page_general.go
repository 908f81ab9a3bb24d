package app

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sayso/app/kit"
	"sayso/internal/autostart"
	"sayso/internal/places"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

type generalPage struct {
	*frame
	// atLogin is "Start at login", which the system keeps, not the settings file.
	atLogin     bool
	loginFailed error
	// logNote says why the log did not open.
	logNote string
	// clearing is set while the page asks whether to delete the saved files.
	clearing bool
}

func newGeneralPage(s *settings) page { return &generalPage{frame: s.frame} }

func (p *generalPage) reload() {
	p.background(func() func() {
		on := autostart.Enabled()
		return func() {
			if on != p.atLogin {
				p.atLogin = on
				p.redraw()
			}
		}
	})
}

func (p *generalPage) setLogin(on bool) {
	p.background(func() func() {
		err := autostart.Set(on)
		return func() {
			p.loginFailed = err
			p.reload()
			p.redraw()
		}
	})
}

func (p *generalPage) shows() []any { return []any{p.state.SavedFiles.Used} }

func (p *generalPage) sections() []kit.Part {
	s := &p.state.Settings
	const stopped = "While Sayso is not running, agents go by their own rules."
	login := kit.Column(4,
		kit.Switch("login", "Start at login", stopped, p.atLogin, p.setLogin), errorNote(p.loginFailed))
	sound := kit.Switch("sound", "Play a sound", "When a request needs your answer.", s.Sound,
		func(on bool) { p.change(prefs.SetSound{On: on}) })
	const when = "When an agent has finished, has stopped on an error, or needs you in its own window."
	news := kit.Switch("news", "Tell me how agents are doing", when, s.SessionNews,
		func(on bool) { p.change(prefs.SetSessionNews{On: on}) })
	themes := kit.Segments("theme", []kit.Option[prefs.Theme]{
		{Value: prefs.System, Label: "System"},
		{Value: prefs.Light, Label: "Light"},
		{Value: prefs.Dark, Label: "Dark"},
	}, s.Theme, func(theme prefs.Theme) { p.change(prefs.SetTheme{Theme: theme}) })
	return []kit.Part{
		kit.Card(inset(login), inset(sound), inset(news), item("Theme", "", themes)),
		p.savedFiles(),
		section("About", "", p.about()),
	}
}

func (p *generalPage) about() kit.Part {
	welcome := kit.Button("welcome", "Show the welcome", kit.Plain, p.opener(surface.WelcomeWindow))
	openLog := kit.Button("log", "Open the log", kit.Plain, p.openLog)
	logNote := kit.If(p.logNote != "", inset(informing().banner("", p.logNote)))
	return kit.Card(
		item(say("Sayso %s", words.Own(p.version)), "Everything stays on this computer.", welcome),
		item("Settings file", shortPath(places.Settings())),
		item("History file", shortPath(places.History())),
		kit.Column(0, item("Log file", shortPath(places.Log()), openLog), logNote))
}

func (p *generalPage) openLog() {
	p.background(func() func() {
		info, err := os.Stat(places.Log())
		return func() {
			p.logNote = ""
			if err != nil || info.Size() == 0 {
				p.logNote = "The log is empty so far."
			} else if err := p.openURL(fileURL(places.Log())); err != nil {
				p.logNote = say("The log could not be opened (%s). Open it in a text editor.",
					words.Note(err.Error()))
			}
			p.redraw()
		}
	})
}

func fileURL(path string) *url.URL {
	// A Windows path starts with its drive, and needs a slash before that.
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
}
