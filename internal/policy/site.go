package policy

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/words"
)

// site is where one request takes place: its folders, and the rules saved for them.
//
// A saved folder may lie on a mount that hangs. So it is compared as text, and
// only looked up once it seems to lead here.
type site struct {
	*Policy
	files *paths.Resolver
	// namedWorkspace is the workspace as the agent spells it.
	namedWorkspace, realWorkspace, realHome string
	// workspace is realWorkspace if that can be a project.
	workspace string
	project   project.Project
	// folders has the real paths of the workspace and its extra folders.
	folders []string
	// here is the workspace's scope, with any timed preset.
	here *scope
	// saved has the grants in the settings that hold here.
	saved []*ruleSet

	// scopes and repositories remember what is around each folder.
	scopes       map[string]*scope
	repositories map[string][]project.Project

	// links has the names of the links in each folder that was listed.
	links map[string][]string
	// followed remembers what followNearby gave.
	followed map[string]string
}

func (p *Policy) newSite(workspace string, holds []Hold) *site {
	p.entries.followLinks()
	s := &site{Policy: p, files: &paths.Resolver{Home: p.home}}
	s.realHome = s.realPath(p.home)
	s.enter(workspace)
	s.here = s.underHolds(holds)
	s.saved = s.here.grantSets()
	if p.hasSecretPaths {
		s.files.AlsoSecret = func(file string) bool { return s.isListed(secretPatterns, file) }
	}
	return s
}

func (s *site) enter(workspace string) {
	s.realWorkspace = s.realPath(workspace)
	if s.realWorkspace == "" {
		return
	}
	named, _ := s.files.Join("", workspace)
	s.namedWorkspace = filepath.Clean(named)
	if found, ok := project.Find(s.realWorkspace, s.realHome); ok {
		s.workspace = s.realWorkspace
		s.project = found
		s.folders = []string{s.workspace}
	}
}

// addNamedProjects takes up the rules that were saved under this place's own names.
func (s *site) addNamedProjects() {
	for _, name := range []string{s.realWorkspace, s.project.Root, s.namedWorkspace} {
		s.addProject(name)
	}
}

// realPath is empty if name is no full path, or cannot be followed.
func (s *site) realPath(name string) string {
	if name == "" {
		return ""
	}
	path, _ := s.files.Real("", name)
	return path
}

// addProject takes up the rules saved under a name, if it is this workspace or
// its project, and reports whether they are new.
func (s *site) addProject(name string) bool {
	set := s.projects[name]
	if set == nil || slices.Contains(s.saved, set) || !s.isHere(s.realPath(name)) {
		return false
	}
	if s.scopeOf(s.realPath(name)).pin != s.here.pin {
		return false // it lies above the pin
	}
	s.saved = append(s.saved, set)
	for _, extra := range set.extraFolders {
		if folder, ok := s.files.Real(s.realWorkspace, extra); ok && extra != "" {
			s.folders = append(s.folders, folder)
		}
	}
	return true
}

func (s *site) isHere(folder string) bool {
	same := func(other string) bool {
		return other != "" && len(folder) == len(other) && paths.Within(folder, other)
	}
	return same(s.realWorkspace) || same(s.project.Root)
}

// addLinkedProjects takes up the rules that were saved for this place under
// another spelling, and reports whether there were any.
func (s *site) addLinkedProjects() bool {
	if s.realWorkspace == "" {
		return false
	}
	added := false
	for _, name := range slices.Sorted(maps.Keys(s.projects)) {
		if s.isHere(s.followNearby(name)) && s.addProject(name) {
			added = true
		}
	}
	return added
}

// holds reports whether a saved folder holds a file, which has a real path and
// was named in some way.
func (s *site) holds(saved, path, named string) bool {
	saved, ok := s.files.Join(s.workspace, saved)
	if !ok {
		return false
	}
	name := filepath.Clean(saved)
	seemsTo := paths.Within(name, path) || paths.Within(name, named)
	if !seemsTo && !paths.Within(s.followNearby(name), path) {
		return false
	}
	folder := s.realPath(saved)
	return folder != "" && paths.Within(folder, path)
}

// followNearby follows those links in a name that stand in the home folder, the
// project or a folder above them. It looks at nothing that the links lead to.
func (s *site) followNearby(name string) string {
	const mostLinks = 40
	if path, ok := s.followed[name]; ok {
		return path
	}
	path := name
	for range mostLinks {
		link, found := s.firstNearbyLink(path)
		if !found {
			break
		}
		target, err := os.Readlink(link)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
		path = filepath.Join(target, path[len(link):])
	}
	if s.followed == nil {
		s.followed = map[string]string{}
	}
	s.followed[name] = path
	return path
}

// firstNearbyLink finds where a path leaves the nearby folders, if that is a link.
func (s *site) firstNearbyLink(path string) (link string, found bool) {
	for !paths.IsRoot(path) && !s.isNearby(path) {
		link = path
		path = filepath.Dir(path)
	}
	if link == "" || !s.isNearby(path) {
		return "", false
	}
	return link, slices.Contains(s.linksIn(path), filepath.Base(link))
}

// isNearby reports a real folder that every verdict here passes through.
func (s *site) isNearby(folder string) bool {
	return slices.ContainsFunc([]string{s.realWorkspace, s.project.Root, s.realHome}, func(used string) bool {
		return used != "" && paths.Within(folder, used)
	})
}

// linksIn goes by a folder's listing, as asking after one name could enter a mount.
func (s *site) linksIn(folder string) []string {
	if links, ok := s.links[folder]; ok {
		return links
	}
	var links []string
	entries, _ := os.ReadDir(folder) // a rule that is missed only asks
	for _, entry := range entries {
		// Go calls Windows' junctions irregular.
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			links = append(links, entry.Name())
		}
	}
	if s.links == nil {
		s.links = map[string][]string{}
	}
	s.links[folder] = links
	return links
}

// tooWide reports whether a real folder is the home folder or above it.
func (s *site) tooWide(folder string) bool {
	return paths.IsRoot(folder) || paths.Within(folder, s.realHome)
}

// inProject gives a real path from the project's folder, if the agent may change it there.
func (s *site) inProject(path string) (string, bool) {
	for _, folder := range s.folders {
		if rest, ok := paths.Rel(folder, path); ok {
			// An extra folder can itself be protected, as ~/.claude is.
			if folder != s.workspace && paths.Protected(folder) {
				return path, true
			}
			return rest, true
		}
	}
	return s.inWorktree(path)
}

// name is a real path as a sentence has it.
func (s *site) name(path string) words.Phrase {
	if rest, ok := paths.Rel(s.workspace, path); ok && s.workspace != "" {
		if rest == "" {
			return words.Say("the project folder")
		}
		return words.Path(rest)
	}
	if rest, ok := paths.Rel(s.home, path); ok && s.home != "" {
		if rest == "" {
			return words.Say("your home folder")
		}
		return words.Path(filepath.Join("~", rest))
	}
	if paths.IsRoot(path) {
		return words.Say("the whole disk")
	}
	return words.Path(path)
}

// isGitBashDisk reports a name by which Git Bash on Windows reaches a whole disk.
func isGitBashDisk(name string) bool {
	return runtime.GOOS == "windows" && strings.HasPrefix(name, "/dev/sd")
}

// isSystemPath reports a device or a setting of the kernel.
func isSystemPath(path string) bool {
	in := func(folder string) bool { return strings.HasPrefix(path, folder) }
	return in("/dev/") && !in("/dev/shm/") || in("/proc/") || in("/sys/")
}
