package app

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/places"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

type grantsPage struct {
	*frame
	project, folder         *kit.Field
	refused                 error
	session, saved, folders pager
}

func newGrantsPage(f *frame) page {
	p := &grantsPage{frame: f, project: kit.NewField("The project's folder"), folder: kit.NewField("The folder to count as part of it")}
	if recent := f.state.Seen.Projects; len(recent) > 0 && words.Safe(recent[0]) == recent[0] {
		p.project.Text = shortPath(recent[0])
	}
	for _, field := range []*kit.Field{p.project, p.folder} {
		field.OnSubmitted = func(string) { p.addFolder() }
	}
	return p
}

func (p *grantsPage) shows() []any { return []any{p.state.SessionGrants, p.holdWords()} }

func (p *grantsPage) sections() []kit.Part {
	return []kit.Part{
		p.holdBanner(),
		section("For one agent session", "", p.sessionGrants()),
		section("Saved", "", p.savedGrants()),
		section("Extra folders", "A folder listed here counts as part of its project, for reading and editing.", p.extraFolders(), p.folderForm()),
	}
}

func ruleWords(rule action.Rule) string {
	return withFirst(offerWords(action.Offer{rule}), unicode.ToUpper)
}

func revokeButton(name string, revoke func()) kit.Part {
	return kit.Button("Revoke", kit.Plain, revoke).Named("Revoke " + name)
}

func (p *grantsPage) sessionGrants() kit.Part {
	if len(p.state.SessionGrants) == 0 {
		return nothing("None. When you approve a request, you can allow similar ones until that agent's session ends.")
	}
	shown, more := paged(p.frame, &p.session, "session grants", p.state.SessionGrants)
	var rows []kit.Part
	for _, grant := range shown {
		about := dotted(words.Short(grant.Agent, nameRoom), projectName(grant.Project), "until the session ends")
		revoke := revokeButton(fmt.Sprint(grant.ID), func() { p.send(surface.RevokeSessionGrant{ID: grant.ID}) })
		rows = append(rows, item(ruleWords(grant.Rule), about, revoke))
	}
	return kit.Column(4, kit.Card(rows...), more)
}

func (p *grantsPage) savedGrants() kit.Part {
	if len(p.state.Settings.Grants) == 0 {
		return nothing("None. What you allow always, or always in one project, is listed here.")
	}
	shown, more := paged(p.frame, &p.saved, "saved grants", p.state.Settings.Grants)
	var rows []kit.Part
	for _, grant := range shown {
		about := "In every project"
		if grant.Project != "" {
			about = "In " + shortPath(grant.Project)
		}
		revoke := revokeButton(dotted(prefs.Describe(grant.Rule).String(), grant.Project), func() { p.change(prefs.SetGrant{Grant: grant}) })
		rows = append(rows, item(ruleWords(grant.Rule), about, revoke))
	}
	return kit.Column(4, kit.Card(rows...), more)
}

func (p *grantsPage) extraFolders() kit.Part {
	byProject := p.state.Settings.ExtraFolders
	var removals []prefs.SetExtraFolder
	for _, project := range slices.Sorted(maps.Keys(byProject)) {
		for _, folder := range byProject[project] {
			removals = append(removals, prefs.SetExtraFolder{Project: project, Folder: folder})
		}
	}
	shown, more := paged(p.frame, &p.folders, "folders", removals)
	var rows []kit.Part
	for _, removal := range shown {
		revoke := revokeButton(dotted(removal.Folder, removal.Project), func() { p.change(removal) })
		rows = append(rows, item(shortPath(removal.Folder), "Part of "+shortPath(removal.Project), revoke))
	}
	return kit.If(len(rows) > 0, kit.Column(4, kit.Card(rows...), more))
}

func (p *grantsPage) folderForm() kit.Part {
	row := func(label string, field *kit.Field) kit.Part {
		choose := kit.Button("Choose…", kit.Plain, func() { p.chooseFolder(field) }).Named("Choose " + label)
		return kit.Row(8, kit.Column(0, kit.Body(label)).Width(60), kit.Grow(field), choose)
	}
	add := kit.Row(12, kit.Grow(refusal(p.refused)), kit.Button("Add folder", kit.Primary, p.addFolder))
	return kit.Card(kit.Column(8, row("Project", p.project), row("Folder", p.folder), add).Pad(14, 12))
}

func (p *grantsPage) chooseFolder(field *kit.Field) {
	p.showChooser(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if p.refused = err; folder != nil {
			field.Fill(shortPath(filepath.FromSlash(folder.Path())))
		}
		p.redraw()
	}, p.Window.Window))
}

// showChooser opens a file dialog over most of the window.
func (f *frame) showChooser(chooser *dialog.FileDialog) {
	chooser.Show()
	chooser.Resize(f.Canvas().Size().SubtractWidthHeight(80, 80))
}

func (p *grantsPage) addFolder() {
	defer p.redraw()
	change := prefs.SetExtraFolder{On: true}
	if change.Project, p.refused = typedFolder(p.project.Text); p.refused != nil {
		return
	}
	if change.Folder, p.refused = typedFolder(p.folder.Text); p.refused != nil {
		return
	}
	if slices.Contains(p.state.Settings.ExtraFolders[change.Project], change.Folder) {
		p.refused = errors.New("that folder is already part of the project")
		return
	}
	p.change(change)
	p.folder.SetText("")
}

// typedFolder reads the path of a folder that exists, where ~ is the home folder.
func typedFolder(text string) (string, error) {
	path := filepath.Clean(strings.TrimSpace(text))
	if rest, atHome := strings.CutPrefix(path+string(filepath.Separator), "~"+string(filepath.Separator)); atHome {
		path = filepath.Join(places.Home(), rest)
	}
	switch info, err := os.Stat(path); {
	case !filepath.IsAbs(path):
		return "", errors.New("choose a project and a folder, each by its full path")
	case err != nil || !info.IsDir():
		return "", fmt.Errorf("there is no folder at %s; check the spelling, or use Choose", path)
	case path == filepath.Clean(places.Home()) || path == filepath.Dir(path):
		return "", fmt.Errorf("all of %s is too much for a project; choose a folder inside it", path)
	}
	return path, nil
}
