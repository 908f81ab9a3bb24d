package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// The icons that Fyne lacks.
var (
	StarIcon        = outline("star", star)
	StarOutlineIcon = outline("star-outline", star+
		"M12 7.2 10.4 10.9 6.4 11.2 9.4 13.9 8.5 17.8 12 15.7 15.5 17.8 14.6 13.9 17.6 11.2 13.6 10.9Z")
	ExpandIcon   = outline("expand", "M6 9.4 7.4 8 12 12.6 16.6 8 18 9.4 12 15.4Z")
	CollapseIcon = outline("collapse", "M6 14.6 7.4 16 12 11.4 16.6 16 18 14.6 12 8.6Z")
	EnterIcon    = outline("enter", "M9.4 6 8 7.4 12.6 12 8 16.6 9.4 18 15.4 12Z")
	PromptIcon   = outline("prompt",
		"M4.6 5.6 11 12 4.6 18.4 3 16.8 7.8 12 3 7.2ZM12 16.4H21V18.6H12Z")
	PlugIcon = outline("plug",
		"M8 2.5H10V7H14V2.5H16V7H18.5V12.5L14.5 17V21.5H9.5V17L5.5 12.5V7H8Z")
	DangerIcon = outline("danger", "M7.4 1H16.6L23 7.4V16.6L16.6 23H7.4L1 16.6V7.4Z"+
		"M10.4 5.4V14H13.6V5.4ZM10.4 15.8V19H13.6V15.8Z")
)

const star = "M12 2.4 14.9 9 22 9.6 16.6 14.4 18.2 21.4 12 17.7 5.8 21.4 7.4 14.4 2 9.6 9.1 9Z"

func outline(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">` +
		`<path d="` + path + `"/></svg>`
	return fyne.NewStaticResource(name+".svg", []byte(svg))
}

type picture struct {
	base
	image *canvas.Image
	side  float32
}

// Icon is a square icon in one tone.
func Icon(icon fyne.Resource, tone Tone, side float32) Part {
	return Picture(theme.NewColoredResource(icon, tone), side)
}

// Picture is a square image in its own colours.
func Picture(image fyne.Resource, side float32) Part {
	p := &picture{image: canvas.NewImageFromResource(image), side: side}
	p.image.FillMode = canvas.ImageFillContain
	p.extend(p)
	return p
}

// Emblem is an icon on a tinted tile, to head a window.
func Emblem(icon fyne.Resource, tone, fill Tone) Part {
	return Row(0, Icon(icon, tone, 24)).Pad(10, 10).Fill(fill).Round(11)
}

// Pill is a word on a tinted background.
func Pill(s string, tone, fill Tone) Part {
	return Row(0, Body(s).Sized(12).Tone(tone).Lines(1)).Pad(8, 2).Fill(fill).Round(10)
}

func (p *picture) fit(float32) fyne.Size { return fyne.NewSquareSize(p.side) }

func (p *picture) draw(size fyne.Size) []Part { return []Part{place(p.image, 0, 0, size)} }
