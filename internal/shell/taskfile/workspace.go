package taskfile

import (
	"path"
	"slices"
	"strings"
)

// Workspace is the packages of a monorepo. Folders start at its top.
type Workspace struct {
	// Folders has the top itself first.
	Folders []string
	byName  map[string][]string
}

// Named lists the packages with a name, with or without its scope.
func (w *Workspace) Named(name string) []string { return w.byName[name] }

// WorkspacePatterns lists where the packages are, if a folder is the top of a
// monorepo. The file is one that says so.
func WorkspacePatterns(folder Folder) (patterns []string, file *File) {
	if manifest := folder.Open("package.json"); manifest != nil {
		p, err := manifest.Package()
		if err != nil {
			folder.Invalid("package.json", err)
		} else if len(p.Workspaces) > 0 {
			patterns = slices.Clone(p.Workspaces)
			file = manifest
		}
	}
	for _, other := range [...]struct{ name, byDefault string }{
		{"pnpm-workspace.yaml", "**"}, {"lerna.json", "packages/*"},
	} {
		manifest := folder.Open(other.name)
		if manifest == nil {
			continue
		}
		file = manifest
		patterns = append(patterns, readTree(folder, other.name).get("packages").texts()...)
		if len(patterns) == 0 {
			patterns = []string{other.byDefault}
		}
	}
	return patterns, file
}

// Workspace finds the packages that patterns pick. The file keeps the answer.
func (f *File) Workspace(folder Folder, patterns []string) *Workspace {
	if f.workspace != nil {
		return f.workspace
	}
	w := &Workspace{byName: map[string][]string{}}
	seen := map[string]bool{}
	for _, dir := range append([]string{"."}, packageFolders(folder, patterns)...) {
		if !seen[dir] {
			seen[dir] = true
			w.add(folder, dir)
		}
	}
	f.workspace = w
	return w
}

func packageFolders(folder Folder, patterns []string) []string {
	var dirs []string
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "!") {
			continue // leaving a package in is the careful reading
		}
		if strings.Contains(pattern, "(") {
			folder.CannotFollow("package.json", pattern)
		}
		for _, pattern := range expandBraces(folder, pattern) {
			for _, manifest := range Glob(folder, path.Join(pattern, "package.*")) {
				switch path.Ext(manifest) {
				case ".json":
					dirs = append(dirs, path.Dir(manifest))
				case ".yaml", ".json5":
					folder.CannotFollow("package.json", manifest)
				}
			}
		}
	}
	return dirs
}

func (w *Workspace) add(folder Folder, dir string) {
	w.Folders = append(w.Folders, dir)
	name := path.Join(dir, "package.json")
	file := folder.Open(name)
	if file == nil {
		return
	}
	p, err := file.Package()
	if err != nil {
		folder.Invalid(name, err)
		return
	}
	w.byName[p.Name] = append(w.byName[p.Name], dir)
	if _, bare, isScoped := strings.Cut(p.Name, "/"); isScoped {
		w.byName[bare] = append(w.byName[bare], dir)
	}
}
