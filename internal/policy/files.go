package policy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/reach"
	"sayso/internal/words"
	"sayso/prefs"
)

// folderNeed is a switch that an effect needs, unless a grant for its folder stands in.
type folderNeed struct {
	id      prefs.ID
	kind    action.RuleKind
	gravity gravity
	// why takes the file's name and the switch's label.
	why words.Template
}

const runsOutside = "It runs code in %s, which is outside the project, and %s is off."

var (
	readInside  = folderNeed{prefs.Read, action.ReadRule, switchedOff, "%[2]s is off."}
	editInside  = folderNeed{prefs.Edit, action.EditRule, switchedOff, "It changes %s, and %s is off."}
	readOutside = folderNeed{prefs.ReadAll, action.ReadRule, beyondProject,
		"%s is outside the project, and %s is off."}
	editOutside = folderNeed{prefs.EditAll, action.EditRule, beyondProject,
		"It changes %s, which is outside the project, and %s is off."}
	// Code that is run can do anything, so being free to read it is not enough.
	runOutside = [...]folderNeed{
		{prefs.EditAll, action.EditRule, beyondProject, runsOutside},
		{prefs.ReadAll, action.ReadRule, beyondProject, runsOutside},
	}
)

// coverFiles judges the files that a tool is given.
func (c *coverage) coverFiles(s *step) {
	if !c.settings.AllOn() {
		c.objectIfUnreadable(s)
	}
	for _, e := range slices.Concat(s.files, s.reached) {
		if e.Kind == action.Unclear {
			c.object(notUnderstood, e.Why)
			continue
		}
		c.coverPath(e, false)
		if c.seeksSecrets(e) {
			c.requireSecrets("Files named %s hold secrets, and %s is off.", words.Name(e.Text))
		}
	}
}

// objectIfUnreadable keeps a folder that cannot be read from passing for an empty one.
func (c *coverage) objectIfUnreadable(s *step) {
	if s.unreadable != nil {
		const unreadable = "Sayso cannot look at %s, so it cannot tell what this would reach."
		c.object(notUnderstood, words.Say(unreadable, c.name(s.unreadable.Path)))
	}
}

// coverPath wants what an effect on a file needs. With trusted, whatever covers
// the command also covers this effect inside the project.
func (c *coverage) coverPath(e action.Effect, trusted bool) {
	if c.isVisit && !c.isVisited(e) {
		return
	}
	if why := c.secretIn(e); why != "" {
		c.requireSecrets(why, c.name(e.Path))
	}
	if e.Kind == action.Writes {
		c.coverProtected(e)
	}
	inside := c.isVisit || c.isInside(e) || c.countsAsInside(e)
	switch {
	case inside && trusted:
	case inside && e.Kind == action.Writes:
		c.coverFolder(e, editInside)
	case inside:
		c.coverFolder(e, readInside)
	case e.Kind == action.Writes && isSystemPath(e.Path):
		c.object(dangerous, words.Say("%s is part of the system, not a file.", c.name(e.Path)))
	case e.Kind == action.Writes:
		c.coverFolder(e, editOutside)
	case e.Kind == action.Runs:
		for _, need := range runOutside {
			c.coverFolder(e, need)
		}
	default:
		c.coverFolder(e, readOutside)
	}
}

func (c *coverage) coverFolder(e action.Effect, need folderNeed) {
	holdsFile := func(rule action.Rule) bool { return c.holds(rule.Value, e.Path, e.Named) }
	if c.useSwitch(need.id) || c.useGrant(need.kind, holdsFile) || c.useAgentsPath(e, need) {
		return
	}
	folder := e.Path
	if !c.files.IsFolder(folder) {
		folder = filepath.Dir(folder)
	}
	var remedies []action.Rule
	if !c.tooWide(folder) {
		remedies = []action.Rule{{Kind: need.kind, Value: folder}}
	}
	why := words.Say(need.why, c.name(e.Path), label(need.id))
	c.require(need.id, objection{why, need.gravity, remedies})
}

// requireSecrets has a template that takes a name and the switch's label.
func (c *coverage) requireSecrets(why words.Template, name words.Phrase) {
	said := words.Say(why, name, label(prefs.ReadSecrets))
	c.require(prefs.ReadSecrets, objection{why: said, gravity: dangerous})
}

// secretIn is empty unless an effect reaches a secret. Then it is the reason
// to ask, for requireSecrets.
func (s *site) secretIn(e action.Effect) words.Template {
	const holdsSecrets = "%s holds secrets, and %s is off."
	isFolder := s.files.IsFolder(e.Path)
	switch {
	case e.Kind != action.Lists && (!isFolder || e.Kind == action.Mentions) && s.isUsersSecret(e):
		return "%s is on your list of secret paths, and %s is off."
	case e.Kind == action.Lists:
		// That a secret file exists gives nothing away, but a store's contents do.
		if paths.InSecretFolder(e.Path) && (isFolder || paths.InSecretFolder(e.Named)) {
			return holdsSecrets
		}
	case isFolder && !paths.InSecretFolder(e.Path) && filepath.Base(e.Path) != "secrets":
		if e.Tree && e.Kind == action.Reads && s.files.HoldsSecrets(e.Path) {
			return "%s has secrets in it, and %s is off."
		}
	case paths.Secret(e.Path) || e.Named != e.Path && paths.Secret(filepath.Clean(e.Named)):
		return holdsSecrets
	case e.Kind != action.Writes && reach.HoldsGitCredential(e.Path):
		return holdsSecrets
	}
	return ""
}

// seeksSecrets reports a read whose path is a pattern for secrets, as search tools send.
func (s *site) seeksSecrets(e action.Effect) bool {
	isPattern := strings.ContainsAny(e.Text, "*?[{") && !s.files.Exists(e.Path)
	return e.Kind == action.Reads && isPattern &&
		(paths.SeeksSecret(filepath.ToSlash(e.Text)) || s.globsUsersSecret(e))
}

func (c *coverage) coverProtected(e action.Effect) {
	require := func(why words.Template, path string) {
		said := words.Say(why, c.name(path), label(prefs.EditProtected))
		c.require(prefs.EditProtected, objection{why: said, gravity: dangerous})
	}
	const steers = "%s steers agents or runs code later, and %s is off."
	const listed = "%s is on your list of protected paths, and %s is off."
	if c.isUsersProtected(e) {
		require(listed, e.Path)
		return
	}
	if c.isProtected(e) {
		require(steers, e.Path)
		return
	}
	if !e.Tree || !c.files.IsFolder(e.Path) || c.isOn(prefs.EditProtected) {
		return
	}
	file, err := c.protectedBelow(e)
	usersFile, usersErr := c.usersProtectedBelow(e)
	switch {
	case usersFile != "":
		require(listed, usersFile)
	case file != "":
		require(steers, file)
	case err != nil || usersErr != nil:
		require("Sayso cannot look through all of %s for protected files, and %s is off.", e.Path)
	}
}

// isProtected goes by the names of what a write changes: the real one and the given one.
func (s *site) isProtected(e action.Effect) bool {
	path, _ := s.inProject(e.Path)
	named, _ := s.inProject(filepath.Clean(e.Named))
	if rest, ok := paths.Rel(s.namedWorkspace, filepath.Clean(e.Named)); ok && s.workspace != "" {
		named = rest
	}
	switch {
	case paths.Protected(path) || named != path && paths.Protected(named):
		return true
	case e.Only != "":
		return paths.Protected(e.Only)
	}
	return e.Tree && paths.LeadsToProtected(e.Path)
}

// protectedBelow finds a protected file that a change to a whole folder would
// reach. With an error there may be one that was not seen.
func (s *site) protectedBelow(e action.Effect) (string, error) {
	if filepath.Base(e.Path) == "node_modules" {
		return "", nil
	}
	files, err := project.Search(e.Path, project.Query{
		Any:  project.Protected,
		Skip: project.Generated,
		Name: paths.Matcher(cmp.Or(e.Only, "*")),
	})
	found := ""
	for _, file := range files {
		if rest, _ := s.inProject(file.Path); !paths.Protected(rest) {
			continue
		}
		// Not every search goes into .git, so any other file is the better one to name.
		if !file.Traits.Has(project.GitData) {
			return file.Path, nil
		}
		found = cmp.Or(found, file.Path)
	}
	return found, err
}
