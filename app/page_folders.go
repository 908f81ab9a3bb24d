package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"sayso/app/kit"
	"sayso/internal/places"
	"sayso/internal/project"
	"sayso/internal/words"
	"sayso/prefs"
)

// knownProjects is the folders that have settings, and those in which agents have worked.
type knownProjects struct {
	*frame
	// roots are the projects of workspaces, or will be once they are found.
	workspaces, roots []string
}

// recent lists the projects in which agents have worked, the latest first.
func (k *knownProjects) recent() []string {
	workspaces := k.state.Seen.Projects
	if slices.Equal(workspaces, k.workspaces) {
		return k.roots
	}
	k.workspaces = workspaces
	k.background(func() func() {
		roots := projectRoots(workspaces)
		return func() {
			if slices.Equal(workspaces, k.workspaces) && !slices.Equal(roots, k.roots) {
				k.roots = roots
				k.redraw()
			}
		}
	})
	return k.roots
}

func projectRoots(workspaces []string) (roots []string) {
	for _, workspace := range workspaces {
		if found, ok := project.Find(workspace, places.Home()); ok {
			roots = appendNew(roots, found.Root)
		}
	}
	return roots
}

// withSettings lists the folders that have switches or rules of their own, sorted.
func (k *knownProjects) withSettings() []string {
	var folders []string
	names := k.state.Settings.ProjectNames()
	for _, rule := range k.state.Settings.Rules() {
		names = appendNew(names, rule.Project)
	}
	for _, name := range names {
		if name != "" {
			folders = appendNew(folders, fullFolder(name))
		}
	}
	slices.Sort(folders)
	return folders
}

// options lists the projects for a menu, after an entry for none. It has chosen among them.
func (k *knownProjects) options(none, chosen string) []kit.Option[string] {
	folders := appendNew(k.withSettings(), k.recent()...)
	if chosen != "" {
		folders = appendNew(folders, chosen)
	}
	labels := project.Labels(folders)
	options := []kit.Option[string]{{Label: none}}
	for _, folder := range folders {
		label := say("In %s", words.Name(labels[folder]))
		options = append(options, kit.Option[string]{Value: folder, Label: label})
	}
	return options
}

// appendNew appends the items that the list lacks.
func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// fullFolder is a folder that the settings name, by its full path if it has one.
func fullFolder(name string) string {
	if folder, err := prefs.Folder(name); err == nil {
		return folder
	}
	return name
}

// existingFolder reads the name of a folder, as people type it. It looks at the disk.
func existingFolder(text string) (string, error) {
	folder, err := prefs.Folder(text)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "", fmt.Errorf("there is no folder at %s; check the spelling, or use Choose", folder)
	}
	if folder == filepath.Clean(places.Home()) || folder == filepath.Dir(folder) {
		return "", fmt.Errorf("all of %s is too much; choose a folder inside it", folder)
	}
	return folder, nil
}

var errNoProject = errors.New("choose the project that the folder belongs to")

// chooseFolder asks for a folder, and hands it on unless the user cancels.
func (f *frame) chooseFolder(chosen func(folder string)) {
	f.showChooser(dialog.NewFolderOpen(func(folder fyne.ListableURI, _ error) {
		if folder != nil {
			chosen(filepath.FromSlash(folder.Path()))
		}
	}, f.Window.Window))
}
