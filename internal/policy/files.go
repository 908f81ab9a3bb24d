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
	"sayso/internal/shell"
	"sayso/internal/words"
	"sayso/prefs"
)

// folderNeed is a switch that an effect needs, unless a grant for its folder stands in.
type folderNeed struct {
	id      prefs.ID
	kind    action.RuleKind
	gravity gravity
}

var (
	readInside  = folderNeed{prefs.Read, action.ReadRule, switchedOff}
	editInside  = folderNeed{prefs.Edit, action.EditRule, switchedOff}
	readOutside = folderNeed{prefs.ReadAll, action.ReadRule, beyondProject}
	editOutside = folderNeed{prefs.EditAll, action.EditRule, beyondProject}
	// Code that is run can do anything, so being free to read it is not enough.
	runOutside = [...]folderNeed{editOutside, readOutside}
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
			c.require(prefs.ReadSecrets, objection{gravity: dangerous})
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
	if c.isSecret(e) {
		c.requireSecrets(e)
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
		c.object(dangerous, words.Say("No switch for files covers a disk or a device."))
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
	c.require(need.id, objection{gravity: need.gravity, remedies: remedies})
}

func (c *coverage) requireSecrets(e action.Effect) {
	var why words.Sentence
	if c.isUsersSecret(e) {
		why = words.Say("Your list of secret files has it.")
	}
	c.require(prefs.ReadSecrets, objection{why: why, gravity: dangerous})
}

// isSecret reports whether an effect reaches a secret.
func (s *site) isSecret(e action.Effect) bool {
	isFolder := s.files.IsFolder(e.Path)
	switch {
	case e.Kind != action.Lists && (!isFolder || e.Kind == action.Mentions) && s.isUsersSecret(e):
		return true
	case e.Kind == action.Lists:
		// That a secret file exists gives nothing away, but a store's contents do.
		return paths.InSecretFolder(e.Path) && (isFolder || paths.InSecretFolder(e.Named))
	case isFolder && !paths.InSecretFolder(e.Path) && filepath.Base(e.Path) != "secrets":
		return e.Tree && e.Kind == action.Reads && s.files.HoldsSecrets(e.Path)
	case paths.Secret(e.Path) || e.Named != e.Path && paths.Secret(filepath.Clean(e.Named)):
		return true
	}
	return e.Kind != action.Writes && reach.HoldsGitCredential(e.Path)
}

// seeksSecrets reports a read whose path is a pattern for secrets, as search tools send.
func (s *site) seeksSecrets(e action.Effect) bool {
	isPattern := strings.ContainsAny(e.Text, "*?[{") && !s.files.Exists(e.Path)
	return e.Kind == action.Reads && isPattern &&
		(paths.SeeksSecret(filepath.ToSlash(e.Text)) || s.globsUsersSecret(e))
}

func (c *coverage) coverProtected(e action.Effect) {
	require := func(why words.Template, path string) {
		said := words.Say(why, c.name(path))
		if path == e.Path && !e.Tree {
			said = words.Sentence{} // the title has it
		}
		c.require(prefs.EditProtected, objection{why: said, gravity: dangerous})
	}
	const steers = "It would reach the protected file %s."
	const listed = "It would reach %s, which is on your list of protected files."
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
		require("There could be protected files in %s.", e.Path)
	}
}

// coverCopiedFolders takes the copy of a protected file in a folder for a new protected file.
func (c *coverage) coverCopiedFolders(part *shell.Part) {
	if part.Subject.Destination == "" || part.MovesFiles || c.isOn(prefs.EditProtected) {
		return
	}
	for _, e := range part.Effects {
		if e.Kind != action.Reads || !e.Tree || !c.files.IsFolder(e.Path) {
			continue
		}
		// The search for secrets has asked about a folder that cannot be read.
		if file, _ := c.protectedBelow(e); file != "" {
			why := words.Say("It would make a copy of the protected file %s.", c.name(file))
			c.require(prefs.EditProtected, objection{why: why, gravity: dangerous})
		}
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
