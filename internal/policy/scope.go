package policy

import (
	"os"
	"path/filepath"
	"slices"

	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/prefs"
)

// scope is what the settings say of one folder.
type scope struct {
	// settings has the switches and limits that hold there. Its lists are not used.
	settings prefs.Settings
	// layers runs from the nearest entry to the top level. What they forbid adds up.
	layers []*layer
	// allowing is the start of layers: those whose rules can allow something.
	allowing []*layer
	// pin is the nearest entry with switches of its own, if there is one.
	pin *layer
}

// nearEntry is an entry around a folder, with the name by which it is.
type nearEntry struct {
	*layer
	name string
}

// newScope takes the entries around a folder, the nearest first.
func (p *Policy) newScope(around []nearEntry) *scope {
	s := &scope{settings: p.global}
	for _, near := range around {
		s.layers = append(s.layers, near.layer)
	}
	s.layers = append(s.layers, p.top)
	s.allowing = s.layers
	pinnedAt := ""
	for i, near := range slices.Backward(around) {
		above := s.settings
		s.settings = near.entry.Over(above)
		if !near.entry.Allow.IsSet {
			continue
		}
		// Two entries can name one folder, and then neither outranks the other.
		if near.name == pinnedAt {
			s.keepOnly(above.Allow)
		}
		pinnedAt = near.name
		s.pin = near.layer
		s.allowing = s.layers[:i+1]
	}
	return s
}

func (s *scope) keepOnly(allow []prefs.ID) {
	isLeftOut := func(id prefs.ID) bool { return !slices.Contains(allow, id) }
	s.settings.Allow = slices.DeleteFunc(slices.Clone(s.settings.Allow), isLeftOut)
}

// grantSets has the grants of the layers that can allow something.
func (s *scope) grantSets() []*ruleSet {
	sets := make([]*ruleSet, len(s.allowing))
	for i, l := range s.allowing {
		sets[i] = l.grants
	}
	return sets
}

// Hold is a timed preset for one project or one session.
type Hold struct {
	// Project is a project's root. It is empty for a hold on the request's session.
	Project string
	Allow   []prefs.ID
}

// underHolds is the workspace's scope with the last hold that applies there. A
// hold can lower a pinned project's switches, but not raise them.
func (s *site) underHolds(holds []Hold) *scope {
	saved := s.scopeOf(s.realWorkspace)
	for _, hold := range slices.Backward(holds) {
		if hold.Project != "" && hold.Project != s.project.Root && hold.Project != s.namedWorkspace {
			continue
		}
		held := *saved
		if held.pin == nil {
			held.settings.Allow = hold.Allow
		} else {
			held.keepOnly(hold.Allow)
		}
		return &held
	}
	return saved
}

// scopeOf is the scope of a folder, which need not exist.
func (s *site) scopeOf(folder string) *scope {
	if len(s.entries.layers) == 0 || folder == "" {
		return s.everywhere
	}
	if found := s.scopes[folder]; found != nil {
		return found
	}
	found := s.everywhere
	if around := s.entriesOf(folder); len(around) > 0 {
		found = s.newScope(around)
	}
	if s.scopes == nil {
		s.scopes = map[string]*scope{}
	}
	s.scopes[folder] = found
	return found
}

// folderOf is a path itself, or the folder of a file.
func (s *site) folderOf(path string) string {
	if s.files.IsFolder(path) {
		return path
	}
	return filepath.Dir(path)
}

// entriesOf lists the entries that hold in a folder, the nearest first. A linked
// worktree is nearer to its main checkout than to the folders that it lies in.
func (s *site) entriesOf(folder string) []nearEntry {
	around := s.entriesAround(folder)
	for _, repository := range s.repositoriesAround(folder) {
		if !repository.InLinkedWorktree() {
			continue
		}
		rest, _ := paths.Rel(repository.Checkout, folder)
		inside := 0
		for inside < len(around) && paths.Within(repository.Checkout, around[inside].name) {
			inside++
		}
		around = slices.Insert(around, inside, s.entriesAround(filepath.Join(repository.Root, rest))...)
	}
	// A workspace that is a link is also where the user sees it.
	if rest, ok := paths.Rel(s.workspace, folder); ok && s.workspace != "" && s.namedWorkspace != s.workspace {
		around = append(around, s.entriesAround(filepath.Join(s.namedWorkspace, rest))...)
	}
	var once []nearEntry
	for _, near := range around {
		if !slices.ContainsFunc(once, func(other nearEntry) bool { return other.layer == near.layer }) {
			once = append(once, near)
		}
	}
	return once
}

// entriesAround goes by a path's text alone.
func (s *site) entriesAround(path string) []nearEntry {
	var around []nearEntry
	for _, l := range s.entries.layers {
		if name := l.nameAround(path); name != "" {
			around = append(around, nearEntry{l, name})
		}
	}
	slices.SortStableFunc(around, func(a, b nearEntry) int { return len(b.name) - len(a.name) })
	return around
}

// repositoriesAround lists the checkouts that hold a folder, the innermost first.
func (s *site) repositoriesAround(folder string) []project.Project {
	if s.tooWide(folder) {
		return nil
	}
	if found, ok := s.repositories[folder]; ok {
		return found
	}
	found := s.repositoriesAround(filepath.Dir(folder))
	if repository, ok := s.repositoryAt(folder); ok {
		found = slices.Concat([]project.Project{repository}, found)
	}
	if s.repositories == nil {
		s.repositories = map[string][]project.Project{}
	}
	s.repositories[folder] = found
	return found
}

func (s *site) repositoryAt(folder string) (project.Project, bool) {
	leadsToWorkspace := paths.Within(s.project.Checkout, folder) && paths.Within(folder, s.workspace)
	if s.project.IsRepository() && leadsToWorkspace {
		return s.project, folder == s.project.Checkout
	}
	if _, err := os.Lstat(filepath.Join(folder, ".git")); err != nil {
		return project.Project{}, false
	}
	found, _ := project.Find(folder, s.realHome)
	return found, found.IsRepository() && found.Checkout == folder
}

// grantFolder is where a lasting grant for this request's project is saved: at
// its root, unless a pin further in would keep that from holding.
func (s *site) grantFolder() string {
	if s.project.Root != "" && s.scopeOf(s.project.Root).pin == s.here.pin {
		return s.project.Root
	}
	return s.realWorkspace
}
