package prefs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"sayso/internal/places"
)

// Project is the entry for a folder. It holds for all that is below it.
type Project struct {
	// Allow, if set, pins the project: it replaces the switches above it, and no
	// rule above it allows anything there.
	Allow Optional[[]ID] `json:"allow,omitzero"`
	// Enabled can turn auto-approve off here. It never turns it on.
	Enabled     Optional[bool] `json:"enabled,omitzero"`
	SafeList    Optional[bool] `json:"use_safe_list,omitzero"`
	MaxRequests Optional[int]  `json:"max_requests,omitzero"`
	Lists
}

// Over returns some settings with the entry's switches and limits in the place of theirs.
func (p *Project) Over(s Settings) Settings {
	s.Allow = p.Allow.Or(s.Allow)
	s.Enabled = s.Enabled && p.Enabled.Or(true)
	s.SafeList = p.SafeList.Or(s.SafeList)
	s.MaxRequests = p.MaxRequests.Or(s.MaxRequests)
	return s
}

var errNotAFolder = errors.New("name a folder by its full path, such as ~/clients")

// Folder turns a folder's name, as people type it, into a full path. It follows no link.
func Folder(name string) (string, error) {
	name = filepath.ToSlash(strings.TrimSpace(name))
	first, _, _ := strings.Cut(name, "/")
	if slices.Contains([]string{"~", "$HOME", "${HOME}", "%USERPROFILE%"}, first) {
		name = places.Home() + name[len(first):]
	}
	// An entry holds for all below it anyway.
	name = strings.TrimSuffix(strings.TrimSuffix(name, "/**"), "/*")
	if !filepath.IsAbs(name) || strings.Contains(name, "*") {
		return "", errNotAFolder
	}
	return filepath.Clean(name), nil
}

// sameFolder compares two names of folders as text. Two empty names are the same.
func sameFolder(name, other string) bool {
	if name == other || name == "" || other == "" {
		return name == other
	}
	folder, err := Folder(name)
	otherFolder, _ := Folder(other)
	return err == nil && folder == otherFolder
}

// ProjectNames lists the keys of Projects, sorted.
func (s *Settings) ProjectNames() []string { return slices.Sorted(maps.Keys(s.Projects)) }

// keyOf is the name under which a folder has its entry, or would get one.
func (s *Settings) keyOf(folder string) string {
	if _, ok := s.Projects[folder]; ok {
		return folder
	}
	for _, name := range s.ProjectNames() {
		if sameFolder(name, folder) {
			return name
		}
	}
	return folder
}

// Project is a folder's own entry, however its name is spelled. It is zero if there is none.
func (s *Settings) Project(folder string) Project { return s.Projects[s.keyOf(folder)] }

// In gives the switches that hold in a folder, to ask for their Summary, Preset
// or On. pinnedBy is the key of the entry that they come from, and is empty for
// the global ones. It goes by names alone, and is for showing, not for verdicts.
func (s *Settings) In(folder string) (there Settings, pinnedBy string) {
	const separator = string(filepath.Separator)
	full := func(name string) string {
		path, _ := Folder(name)
		return path
	}
	target := full(folder) + separator
	above := slices.DeleteFunc(s.ProjectNames(), func(name string) bool {
		path := full(name)
		return path == "" || !strings.HasPrefix(target, strings.TrimSuffix(path, separator)+separator)
	})
	slices.SortStableFunc(above, func(a, b string) int { return len(full(a)) - len(full(b)) })
	there = *s
	for _, name := range above {
		entry := s.Projects[name]
		there = entry.Over(there)
		if entry.Allow.IsSet {
			there.Lists = entry.Lists
			pinnedBy = name
		}
	}
	return there, pinnedBy
}

// ProjectsThatDiffer counts the entries whose switches are not the global ones.
func (s *Settings) ProjectsThatDiffer() int {
	count := 0
	for _, entry := range s.Projects {
		there := entry.Over(*s)
		if there.Enabled != s.Enabled || !slices.Equal(there.ticked(), s.ticked()) {
			count++
		}
	}
	return count
}

// changeProject alters a copy of a folder's entry, and drops an entry that says nothing.
func (s *Settings) changeProject(folder string, change func(*Project) error) error {
	key := s.keyOf(folder)
	entry, exists := s.Projects[key]
	if _, err := Folder(folder); err != nil && !exists {
		return err
	}
	if err := change(&entry); err != nil {
		return err
	}
	entry.dropEmpty()
	projects := map[string]Project{}
	maps.Copy(projects, s.Projects)
	projects[key] = entry
	if reflect.ValueOf(entry).IsZero() {
		delete(projects, key)
	}
	s.Projects = projects
	return nil
}

// dropEmpty keeps the lists with nothing in them out of the file.
func (l *Lists) dropEmpty() {
	for _, list := range reflect.ValueOf(l).Elem().Fields() {
		if list.Len() == 0 {
			list.SetZero()
		}
	}
}

// SetProjectPreset pins a folder to a preset. With no Preset it follows the
// switches above it again, and keeps its rules.
type SetProjectPreset struct {
	Project string
	Preset  PresetID
}

func (c SetProjectPreset) apply(s *Settings) error {
	if c.Preset != "" {
		return s.pin(c.Project, UsePreset{c.Preset})
	}
	return s.changeProject(c.Project, func(entry *Project) error {
		entry.Allow = Optional[[]ID]{}
		entry.Enabled = Optional[bool]{}
		return nil
	})
}

// SetProjectSwitch is [SetSwitch] in one folder. It pins the folder, starting
// from the switches that hold there.
type SetProjectSwitch struct {
	Project string
	ID      ID
	On      bool
}

func (c SetProjectSwitch) apply(s *Settings) error {
	return s.pin(c.Project, SetSwitch{c.ID, c.On})
}

func (s *Settings) pin(folder string, change Change) error {
	there, _ := s.In(folder)
	if err := change.apply(&there); err != nil {
		return err
	}
	return s.changeProject(folder, func(entry *Project) error {
		entry.Allow = Set(there.Allow)
		return nil
	})
}

// RemoveProject takes away a folder's entry: its switches, and the rules in it.
type RemoveProject struct{ Project string }

func (c RemoveProject) apply(s *Settings) error {
	return s.changeProject(c.Project, func(entry *Project) error {
		*entry = Project{}
		return nil
	})
}

func (s *Settings) checkProjects() error {
	for _, name := range s.ProjectNames() {
		entry := s.Projects[name]
		err := cmp.Or(
			checkEach(entry.Allow.Value, ID.check),
			MaxRequests.check(entry.MaxRequests.Value),
			entry.check(),
		)
		if err != nil {
			return fmt.Errorf("in %s: %w", name, err)
		}
	}
	return nil
}
