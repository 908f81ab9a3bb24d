package tray

import (
	"strings"

	"fyne.io/systray"

	"sayso/assets"
)

// escape keeps an ampersand from marking a shortcut key.
func escape(label string) string { return strings.ReplaceAll(label, "&", "&&") }

// setTitle does nothing: the taskbar has no room for words.
func setTitle(string) {}

func setIcon(file []byte) { systray.SetIcon(file) }

func encode(icon assets.Tray) []byte { return assets.ICO(icon.Draw, 16, 32, 48, 64) }
