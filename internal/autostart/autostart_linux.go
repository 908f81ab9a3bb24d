package autostart

import (
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"sayso/internal/system"
)

func path() string { return filepath.Join(xdg.ConfigHome, "autostart", system.AppID+".desktop") }

// entry follows the Desktop Entry Specification, which escapes Exec twice: as a
// quoted argument, and then as a string. TryExec makes it lapse with the program.
func entry(program string) string {
	argument := strings.NewReplacer(`"`, `\"`, "`", "\\`", `$`, `\$`, `\`, `\\`, `%`, `%%`).Replace
	value := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	return `[Desktop Entry]
Type=Application
Name=Sayso
Comment=Approves or asks about what AI agents do
Icon=` + system.AppID + `
TryExec=` + value(program) + `
Exec="` + value(argument(program)) + `" ` + flag + "\n"
}

// switchedOff knows the marks that the desktops' own start-up settings leave.
func switchedOff(entry string) bool {
	for line := range strings.Lines(entry) {
		switch strings.Join(strings.Fields(line), "") {
		case "Hidden=true", "X-GNOME-Autostart-enabled=false":
			return true
		}
	}
	return false
}
