package agents

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/internal/places"
)

// Apps are the programs with windows that run an agent, with the same settings and hooks.
type Apps struct {
	// Title names the desktop app, and is also its name in a Mac's Applications.
	Title string
	// WindowsFolders start the names of its folders in the user's local app data.
	WindowsFolders []string
	// Extension is its id in VS Code, and in the editors built on that.
	Extension string
}

// editors keep their extensions in these folders of the home folder.
var editors = []struct{ title, folder string }{
	{"VS Code", ".vscode"}, {"VS Code Insiders", ".vscode-insiders"}, {"VSCodium", ".vscode-oss"},
	{"Cursor", ".cursor"}, {"Windsurf", ".windsurf"},
}

// Found names those that are on this computer, such as "the Claude app" and "VS Code".
func (a Apps) Found() []string {
	var found []string
	if a.Title != "" && a.hasDesktopApp() {
		found = append(found, "the "+a.Title+" app")
	}
	for _, editor := range editors {
		start := filepath.Join(places.Home(), editor.folder, "extensions", a.Extension+"-")
		if a.Extension != "" && hasNameLike(start) {
			found = append(found, editor.title)
		}
	}
	return found
}

func (a Apps) hasDesktopApp() bool {
	if runtime.GOOS == "windows" {
		return slices.ContainsFunc(a.WindowsFolders, func(start string) bool {
			return hasNameLike(filepath.Join(os.Getenv("LOCALAPPDATA"), start))
		})
	}
	bundle := filepath.Join("Applications", a.Title+".app")
	return hasNameLike("/"+bundle) || hasNameLike(filepath.Join(places.Home(), bundle))
}

// hasNameLike reports whether a folder has a name that starts with a path's last step.
func hasNameLike(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), filepath.Base(path))
	})
}
