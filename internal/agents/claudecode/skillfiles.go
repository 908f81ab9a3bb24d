package claudecode

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"sayso/internal/textfile"
)

// skillSearch gathers every skill that a name could mean, since which of them
// wins depends on settings that a hook is not told.
type skillSearch struct {
	found []skill
	// err is the first place that could not be read.
	err error
}

// findSkills looks in the project and the folders above it, in the user's folder
// and in installed plugins. A name's prefix, as in "tools:review", is a plugin,
// a folder of commands or a folder of the project.
func (h *hook) findSkills(name string) ([]skill, error) {
	if !filepath.IsLocal(asPath(name)) {
		return nil, nil
	}
	var search skillSearch
	for _, root := range h.skillRoots() {
		search.in(root, name, "")
	}
	prefix, rest, hasPrefix := strings.Cut(name, ":")
	if hasPrefix {
		search.in(filepath.Join(h.workspace(), prefix, ".claude"), rest, "")
	}
	for _, plugin := range search.plugins(h.Folder) {
		switch {
		case !hasPrefix:
			search.in(plugin.root, name, plugin.root)
		case plugin.name == prefix:
			search.in(plugin.root, rest, plugin.root)
		}
	}
	return search.found, search.err
}

func asPath(name string) string { return filepath.FromSlash(strings.ReplaceAll(name, ":", "/")) }

func (h *hook) skillRoots() []string {
	roots := []string{h.Folder}
	for _, folder := range []string{h.workspace(), h.Cwd} {
		for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if root := filepath.Join(folder, ".claude"); !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// in looks in a folder that may have "skills" and "commands".
func (s *skillSearch) in(root, name, plugin string) {
	command := filepath.Join(root, "commands", asPath(name))
	for _, path := range []string{command + ".md", filepath.Join(command, "SKILL.md")} {
		if one, ok := s.read(path, plugin); ok {
			s.found = append(s.found, one)
		}
	}
	entries, err := os.ReadDir(filepath.Join(root, "skills"))
	s.note(err)
	for _, entry := range entries {
		one, ok := s.read(filepath.Join(root, "skills", entry.Name(), "SKILL.md"), plugin)
		if ok && (strings.EqualFold(entry.Name(), name) || one.callsItself(name)) {
			s.found = append(s.found, one)
		}
	}
}

func (s *skillSearch) read(path, plugin string) (skill, bool) {
	text, err := textfile.Read(path)
	s.note(err)
	return skill{text: string(text), folder: filepath.Dir(path), plugin: plugin}, err == nil
}

// note keeps any error but that nothing is there.
func (s *skillSearch) note(err error) {
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		s.err = cmp.Or(s.err, err)
	}
}

type plugin struct{ name, root string }

// plugins reads Claude Code's list, whose keys have the form name@marketplace.
func (s *skillSearch) plugins(folder string) []plugin {
	text, err := textfile.Read(filepath.Join(folder, "plugins", "installed_plugins.json"))
	if err != nil {
		s.note(err)
		return nil
	}
	var list struct {
		Plugins map[string][]struct {
			Root string `json:"installPath"`
		} `json:"plugins"`
	}
	s.note(json.Unmarshal(text, &list))
	var plugins []plugin
	for _, key := range slices.Sorted(maps.Keys(list.Plugins)) {
		name, _, _ := strings.Cut(key, "@")
		for _, install := range list.Plugins[key] {
			plugins = append(plugins, plugin{name, install.Root})
		}
	}
	return plugins
}
