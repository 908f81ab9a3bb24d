// Package kit is the set of parts that Sayso's windows are made of.
//
// It adds three things to Fyne. Layout asks each part how tall it is at a given
// width, so wrapped text is never clipped. All text passes through package
// words on its way in. And a [Window] is drawn afresh from its state, keeping
// the keyboard focus where it was.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/prefs"
)

// Tone names a colour that has a light and a dark form. Empty is no colour.
type Tone = fyne.ThemeColorName

// The tones of text and icons.
const (
	Ink     = theme.ColorNameForeground
	Muted   = theme.ColorNamePlaceHolder
	Faint   = theme.ColorNameDisabled
	Accent  = theme.ColorNamePrimary
	Good    = theme.ColorNameSuccess
	Caution = theme.ColorNameWarning
	Bad     = theme.ColorNameError
	// OnSolid is for text on Accent or Bad.
	OnSolid = theme.ColorNameForegroundOnPrimary
)

// The tones of surfaces.
const (
	Page             = theme.ColorNameBackground
	Panel            = theme.ColorNameInputBackground
	Well             = theme.ColorNameHeaderBackground
	Line             = theme.ColorNameSeparator
	Outline          = theme.ColorNameInputBorder
	AccentSoft  Tone = "accentSoft"
	GoodSoft    Tone = "goodSoft"
	CautionSoft Tone = "cautionSoft"
	BadSoft     Tone = "badSoft"
	Gold        Tone = "gold"
	// Alarm is as loud in the dark as in the light. OnAlarm is for text on it.
	Alarm   Tone = "alarm"
	OnAlarm Tone = "onAlarm"
)

// palette holds each colour as RGBA, light and then dark.
var palette = map[Tone][2]uint32{
	Ink:         {0x1B1C26FF, 0xECEDF3FF},
	Muted:       {0x5C5F70FF, 0xA3A6B8FF},
	Faint:       {0x8B8E9FFF, 0x737688FF},
	Accent:      {0x4F52DBFF, 0x9A9CFFFF},
	Good:        {0x15713DFF, 0x63D297FF},
	Caution:     {0x8A5700FF, 0xF0BC5EFF},
	Bad:         {0xBB2430FF, 0xFF8D92FF},
	OnSolid:     {0xFFFFFFFF, 0x14151CFF},
	Page:        {0xF7F7FAFF, 0x191A21FF},
	Panel:       {0xFFFFFFFF, 0x23242EFF},
	Well:        {0xEDEEF4FF, 0x121319FF},
	Line:        {0xE0E1EAFF, 0x333542FF},
	Outline:     {0xC5C7D4FF, 0x4A4D5EFF},
	AccentSoft:  {0xE4E5FCFF, 0x2E3057FF},
	GoodSoft:    {0xE1F5E8FF, 0x193528FF},
	CautionSoft: {0xFCF1D8FF, 0x3A2F18FF},
	BadSoft:     {0xFDE8E9FF, 0x402126FF},
	Alarm:       {0xC41E2CFF, 0xB81C29FF},
	OnAlarm:     {0xFFFFFFFF, 0xFFFFFFFF},
	Gold:        {0xD99400FF, 0xF5C451FF},

	theme.ColorNameButton:              {0xEDEEF4FF, 0x333542FF},
	theme.ColorNameHover:               {0x1B1C260F, 0xFFFFFF12},
	theme.ColorNameFocus:               {0x4F52DB40, 0x9A9CFF40},
	theme.ColorNameSelection:           {0x4F52DB38, 0x9A9CFF48},
	theme.ColorNameMenuBackground:      {0xFFFFFFFF, 0x2B2D39FF},
	theme.ColorNameOverlayBackground:   {0xF7F7FAFF, 0x191A21FF},
	theme.ColorNameScrollBar:           {0x1B1C2650, 0xFFFFFF50},
	theme.ColorNameScrollBarBackground: {0x00000000, 0x00000000},
	theme.ColorNameShadow:              {0x1B1C2622, 0x00000055},
}

// Theme is Sayso's look, in the variant that the user chose.
func Theme(choice prefs.Theme) fyne.Theme { return look{theme.DefaultTheme(), choice} }

type look struct {
	fyne.Theme
	choice prefs.Theme
}

func (l look) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	variant, column := theme.VariantLight, 0
	if l.choice == prefs.Dark || l.choice != prefs.Light && system == theme.VariantDark {
		variant, column = theme.VariantDark, 1
	}
	pair, ok := palette[name]
	if !ok {
		return l.Theme.Color(name, variant)
	}
	c := pair[column]
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

func (l look) Font(style fyne.TextStyle) fyne.Resource {
	if style.Symbol {
		return l.Theme.Font(style)
	}
	return fontOf(style)
}

func (l look) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameInputRadius:
		return radius
	case theme.SizeNameScrollBarSmall:
		return 5
	case theme.SizeNameScrollBar:
		return 10
	}
	return l.Theme.Size(name)
}

const radius = 7

func paint(tone Tone) color.Color {
	if tone == "" {
		return color.Transparent
	}
	return theme.Color(tone)
}
