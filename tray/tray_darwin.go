package tray

import (
	"fyne.io/systray"

	"sayso/assets"
)

func escape(label string) string { return label }

// setSummary keeps the words short, since the menu bar hides what does not fit.
func setSummary(summary string) { systray.SetTitle(shorten(summary, 20)) }

func setIcon(file []byte) { systray.SetTemplateIcon(file, file) }

// encode draws at twice the 16 points that systray shows.
func encode(icon assets.Tray) []byte { return assets.PNG(icon.Template(32)) }
