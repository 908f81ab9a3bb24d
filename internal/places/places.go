// Package places names the files and folders that Sayso keeps for a user.
package places

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/adrg/xdg"
)

const (
	name         = "sayso"
	settingsFile = "settings.json"
	historyFile  = "history.db"
)

// onMac is a variable so that every system can test the Mac's rule.
var onMac = runtime.GOOS == "darwin"

// Home is the user's home folder. The environment comes first, as it does for
// the agents; on Windows, xdg ignores it.
func Home() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(home, xdg.Home)
}

// Settings is the settings file.
func Settings() string { return filepath.Join(inUse(configFolders(), settingsFile), settingsFile) }

// State is the path of a file that Sayso keeps for itself.
func State(file string) string { return filepath.Join(inUse(stateFolders(), historyFile), file) }

// History is the database of decisions.
func History() string { return State(historyFile) }

// SavedFiles is the folder of the copies that undo restores from.
func SavedFiles() string { return State("saved") }

// Log is where faults are written down.
func Log() string { return State("sayso.log") }

// Hook is the copy of saysoctl that agents run. It stays put when the app moves.
func Hook() string { return hookIn(dataFolders()[0]) }

// Hooks is Hook, and any other copy that an agent may have been connected to.
func Hooks() []string {
	hooks := []string{Hook()}
	for _, folder := range dataFolders()[1:] {
		if exists(hookIn(folder)) {
			hooks = append(hooks, hookIn(folder))
		}
	}
	return hooks
}

func hookIn(folder string) string { return filepath.Join(folder, "bin", Program("saysoctl")) }

// Program adds the system's ending to the name of an executable.
func Program(base string) string {
	if runtime.GOOS == "windows" {
		return base + ".exe"
	}
	return base
}

// Own lists the folders that hold any of the above, or could.
func Own() []string { return slices.Concat(configFolders(), stateFolders(), dataFolders()) }

func configFolders() []string { return folders(xdg.ConfigHome, ".config") }
func stateFolders() []string  { return folders(xdg.StateHome, ".local/state") }
func dataFolders() []string   { return folders(xdg.DataHome, ".local/share") }

// folders lists where one kind of file may be. New ones go to the first.
//
// On a Mac, agents get XDG_CONFIG_HOME and its kin from the shell, and an app that
// Finder starts does not, so they move nothing. Sayso 0.1.0 followed them. Its files
// are looked for at a variable's value, and at the value that it usually has.
func folders(byVariable, usual string) []string {
	if !onMac {
		return []string{filepath.Join(byVariable, name)}
	}
	all := []string{
		filepath.Join(Home(), "Library", "Application Support", name),
		filepath.Join(Home(), usual, name),
	}
	if folder := filepath.Join(byVariable, name); !slices.Contains(all, folder) {
		all = append(all, folder)
	}
	return all
}

// inUse is the first of the folders, unless a later one already holds the file.
func inUse(folders []string, file string) string {
	for _, folder := range folders[1:] {
		if exists(filepath.Join(folder, file)) {
			return folder
		}
	}
	return folders[0]
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
