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

// The lists of the Grants page.
const (
	sessionList kit.ID = "session"
	savedList   kit.ID = "saved"
	folderList  kit.ID = "folders"
)

type grantsPage struct {
	*frame
	project, folder         *kit.Field
	refused                 error
	session, saved, folders pager
}

func newGrantsPage(f *frame) page {
	p := &grantsPage{
		frame:   f,
		project: kit.NewField("The project's folder"),
		folder:  kit.NewField("The folder to count as part of it"),
	}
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
		section("Extra folders",
			"A folder listed here counts as part of its project, for reading and editing.",
			p.extraFolders(), p.folderForm()),
	}
}

func ruleTitle(rule action.Rule) string {
	return withFirst(describeOffer(action.Offer{rule}).String(), unicode.ToUpper)
}

// ruleID is the ID of a control that acts on a rule in a project, or in all.
func ruleID(list kit.ID, rule action.Rule, project string) kit.ID {
	return list.Of(string(rule.Kind), rule.Server, rule.Value, project)
}

func revokeButton(id kit.ID, revoke func()) kit.Part {
	return kit.Button(id, "Revoke", kit.Plain, revoke)
}

func (p *grantsPage) sessionGrants() kit.Part {
	if len(p.state.SessionGrants) == 0 {
		return emptyList("None. When you approve a request, you can allow similar ones until " +
			"that agent's session ends.")
	}
	shown, more := paged(p.frame, &p.session, sessionList, p.state.SessionGrants)
	var rows []kit.Part
	for _, grant := range shown {
		agent := words.Short(grant.Agent, nameRoom)
		about := dotted(agent, projectName(grant.Project), "until the session ends")
		id := sessionList.Of(fmt.Sprint(grant.ID))
		revoke := revokeButton(id, p.sender(surface.RevokeSessionGrant{ID: grant.ID}))
		rows = append(rows, item(ruleTitle(grant.Rule), about, revoke))
	}
	return kit.Column(4, kit.Card(rows...), more)
}

func (p *grantsPage) savedGrants() kit.Part {
	if len(p.state.Settings.Grants) == 0 {
		return emptyList("None. What you allow always, or always in one project, is listed here.")
	}
	shown, more := paged(p.frame, &p.saved, savedList, p.state.Settings.Grants)
	var rows []kit.Part
	for _, grant := range shown {
		about := "In every project"
		if grant.Project != "" {
			about = say("In %s", pathPhrase(grant.Project))
		}
		id := ruleID(savedList, grant.Rule, grant.Project)
		revoke := revokeButton(id, p.changer(prefs.SetGrant{Grant: grant}))
		rows = append(rows, item(ruleTitle(grant.Rule), about, revoke))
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
	shown, more := paged(p.frame, &p.folders, folderList, removals)
	var rows []kit.Part
	for _, removal := range shown {
		revoke := revokeButton(folderList.Of(removal.Project, removal.Folder), p.changer(removal))
		about := say("Part of %s", pathPhrase(removal.Project))
		rows = append(rows, item(shortPath(removal.Folder), about, revoke))
	}
	return kit.If(len(rows) > 0, kit.Column(4, kit.Card(rows...), more))
}

func (p *grantsPage) folderForm() kit.Part {
	row := func(id kit.ID, label string, field *kit.Field) kit.Part {
		choose := kit.Button(id, "Choose…", kit.Plain, func() { p.chooseFolder(field) })
		return kit.Row(8, kit.Column(0, kit.Body(label)).Width(60), kit.Grow(field), choose)
	}
	add := kit.Button("add-folder", "Add folder", kit.Primary, p.addFolder)
	form := kit.Column(8,
		row("choose-project", "Project", p.project),
		row("choose-folder", "Folder", p.folder),
		kit.Row(12, kit.Grow(errorNote(p.refused)), add))
	return kit.Card(form.Pad(14, 12))
}

func (p *grantsPage) chooseFolder(field *kit.Field) {
	p.showChooser(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		p.refused = err
		if folder != nil {
			field.Fill(shortPath(filepath.FromSlash(folder.Path())))
		}
		p.redraw()
	}, p.Window.Window))
}

func (p *grantsPage) addFolder() {
	change, err := p.enteredFolder()
	p.refused = err
	if err == nil {
		p.change(change)
		p.folder.SetText("")
	}
	p.redraw()
}

func (p *grantsPage) enteredFolder() (prefs.SetExtraFolder, error) {
	project, err := typedFolder(p.project.Text)
	if err != nil {
		return prefs.SetExtraFolder{}, err
	}
	folder, err := typedFolder(p.folder.Text)
	if err != nil {
		return prefs.SetExtraFolder{}, err
	}
	if slices.Contains(p.state.Settings.ExtraFolders[project], folder) {
		return prefs.SetExtraFolder{}, errors.New("that folder is already part of the project")
	}
	return prefs.SetExtraFolder{Project: project, Folder: folder, On: true}, nil
}

// typedFolder reads the path of a folder that exists, where ~ is the home folder.
func typedFolder(text string) (string, error) {
	const separator = string(filepath.Separator)
	path := filepath.Clean(strings.TrimSpace(text))
	if rest, atHome := strings.CutPrefix(path+separator, "~"+separator); atHome {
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
