package autostart

import (
	"html"
	"path/filepath"

	"sayso/internal/places"
	"sayso/internal/system"
)

func path() string {
	return filepath.Join(places.Home(), "Library", "LaunchAgents", system.AppID+".plist")
}

// entry is a launchd agent, as launchd.plist(5) has it.
func entry(program string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>Label</key><string>` + system.AppID + `</string>
	<key>AssociatedBundleIdentifiers</key><string>` + system.AppID + `</string>
	<key>ProgramArguments</key>
	<array><string>` + html.EscapeString(program) + `</string><string>` + flag + `</string></array>
	<key>RunAtLoad</key><true/>
	<key>LimitLoadToSessionType</key><string>Aqua</string>
	<key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`
}

// switchedOff knows only an entry that cannot work. System Settings keeps its own
// switch elsewhere.
func switchedOff(entry string) bool { return isPassing(entry) }
