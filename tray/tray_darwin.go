package tray

import (
	"fyne.io/systray"

	"sayso/assets"
)

// keepIcon has nothing to do: only Windows takes the icon away.
func keepIcon() {}

func escape(label string) string { return label }

func setTitle(title string) { systray.SetTitle(title) }

func setIcon(file []byte) { systray.SetTemplateIcon(file, file) }

// encode draws at twice the 16 points that systray shows.
func encode(icon assets.Tray) []byte { return assets.PNG(icon.Template(32)) }
