package app

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/internal/words"
)

// section is a heading, a sentence if there is one, and what they are about.
func section(title, about string, content ...kit.Part) *kit.Box {
	heading := kit.Column(1, kit.Body(title).Bold().Sized(15).Lines(2), noteIfAny(about))
	return kit.Column(8, heading).Add(content...)
}

func noteIfAny(text string) kit.Part { return kit.If(text != "", kit.Note(text)) }

// item is a row of a card: what it is, and its controls at the right.
func item(title, about string, controls ...kit.Part) *kit.Box {
	text := kit.Column(1, kit.Body(title).Lines(4), kit.If(about != "", kit.Note(about).Lines(4)))
	return kit.Row(12, kit.Grow(text)).Add(controls...).Pad(14, 10)
}

// inset keeps a switch off the edges of its card.
func inset(p kit.Part) *kit.Box { return kit.Column(0, p).Pad(6, 5) }

// emptyList stands where a list has no entries yet.
func emptyList(text string) kit.Part {
	return kit.Column(0, kit.Note(text).Centre()).Pad(24, 18).Border(kit.Line).Round(10)
}

// errorNote says why something was not done. It is nothing without an error.
func errorNote(err error) kit.Part {
	if err == nil {
		return nil
	}
	text := kit.Note(sentence(err)).Tone(kit.Bad).Lines(6)
	return kit.Row(6, kit.Icon(theme.ErrorIcon(), kit.Bad, 18), kit.Grow(text)).Leading()
}

// mood is the icon and the colours of a message.
type mood struct {
	icon       fyne.Resource
	tone, fill kit.Tone
}

func quiet() mood      { return mood{theme.InfoIcon(), kit.Muted, kit.Well} }
func informing() mood  { return mood{theme.InfoIcon(), kit.Accent, kit.AccentSoft} }
func cautioning() mood { return mood{theme.WarningIcon(), kit.Caution, kit.CautionSoft} }
func alarming() mood   { return mood{theme.WarningIcon(), kit.Bad, kit.BadSoft} }
func pleased() mood    { return mood{theme.ConfirmIcon(), kit.Good, kit.GoodSoft} }

// with is the same colours with another icon.
func (m mood) with(icon fyne.Resource) mood { return mood{icon, m.tone, m.fill} }

func (m mood) emblem() kit.Part { return kit.Emblem(m.icon, m.tone, m.fill) }

func (m mood) pill(label string) kit.Part { return kit.Pill(label, m.tone, m.fill) }

// banner is a message on a tinted panel. Either of title and text may be empty.
func (m mood) banner(title, text string, controls ...kit.Part) *kit.Box {
	message := kit.Column(1,
		kit.If(title != "", kit.Body(title).Bold().Lines(2)),
		kit.If(text != "", kit.Note(text).Tone(kit.Ink).Lines(5)))
	row := kit.Row(10, kit.Icon(m.icon, m.tone, 20), kit.Grow(message)).Add(controls...)
	return row.Pad(12, 9).Fill(m.fill).Round(9)
}

// problems is a banner for each, with its remedy. It is nothing if all is well.
func (u *ui) problems() kit.Part {
	if len(u.state.Problems) == 0 {
		return nil
	}
	banners := kit.Column(8)
	for _, problem := range u.state.Problems {
		banners.Add(alarming().banner("", problem.Text, u.remedy(problem.Kind)))
	}
	return banners
}

func (u *ui) remedy(kind surface.ProblemKind) kit.Part {
	id := kit.ID("remedy").Of(strconv.Itoa(int(kind)))
	if kind == surface.SettingsBroken {
		return kit.Button(id, "Use last good settings", kit.Plain, u.sender(surface.ResetSettings{}))
	}
	if kind.InSystemSettings() {
		return kit.Button(id, "Open system settings", kit.Plain, u.sender(surface.OpenSystemSettings{Kind: kind}))
	}
	return kit.Button(id, "Dismiss", kit.Plain, u.sender(surface.Dismiss{Kind: kind}))
}

// pageful is how many entries of a long list are drawn before "Show more".
const pageful = 40

// pager keeps a long list quick to draw. Its value is how many more are shown.
type pager int

// paged returns the entries to draw, and the button for more if there are any.
func paged[T any](f *frame, p *pager, list kit.ID, entries []T) ([]T, kit.Part) {
	shown := min(len(entries), pageful+int(*p))
	if shown == len(entries) {
		return entries, nil
	}
	label := say("Show more (%s hidden)", words.Number(len(entries)-shown))
	more := kit.Button(list.Of("more"), label, kit.Quiet, func() {
		*p += pageful
		f.redraw()
	})
	return entries[:shown], kit.Row(0, more)
}

// footer is the strip of buttons at the bottom of a window.
func footer(parts ...kit.Part) kit.Part {
	return kit.Column(0, kit.Rule(), kit.Row(10, parts...).Pad(20, 12).Fill(kit.Well))
}

// showChooser opens a file dialog over most of the window.
func (f *frame) showChooser(chooser *dialog.FileDialog) {
	chooser.Show()
	chooser.Resize(f.Canvas().Size().SubtractWidthHeight(80, 80))
}
