// Package places names the files and folders that Sayso keeps for a user.
package places

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"
)

const name = "sayso"

// Home is the user's home folder. The environment comes first, as it does for
// the agents; on Windows, xdg ignores it.
func Home() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(home, xdg.Home)
}

// Settings is the settings file.
func Settings() string { return filepath.Join(xdg.ConfigHome, name, "settings.json") }

// State is the path of a file that Sayso keeps for itself.
func State(file string) string { return filepath.Join(xdg.StateHome, name, file) }

// History is the database of decisions.
func History() string { return State("history.db") }

// SavedFiles is the folder of the copies that undo restores from.
func SavedFiles() string { return State("saved") }

// Log is where faults are written down.
func Log() string { return State("sayso.log") }

// Hook is the copy of saysoctl that agents run. It stays put when the app moves.
func Hook() string { return filepath.Join(xdg.DataHome, name, "bin", Program("saysoctl")) }

// Program adds the system's ending to the name of an executable.
func Program(base string) string {
	if runtime.GOOS == "windows" {
		return base + ".exe"
	}
	return base
}

// Own lists the folders that hold all of the above.
func Own() []string {
	return []string{
		filepath.Join(xdg.ConfigHome, name),
		filepath.Join(xdg.StateHome, name),
		filepath.Join(xdg.DataHome, name),
	}
}
