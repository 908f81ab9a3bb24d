package catalog

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
	"sayso/internal/shell/taskfile"
)

// workspace is a monorepo, or else a package by itself.
type workspace struct {
	*taskfile.Workspace
	top *taskFolder
}

// findWorkspace looks for the top of a monorepo, from the call's folder upwards.
func (c *call) findWorkspace() (workspace, bool) {
	for _, folder := range c.foldersUp() {
		if patterns, file := taskfile.WorkspacePatterns(folder); file != nil {
			return workspace{file.Workspace(folder, patterns), folder}, true
		}
	}
	return workspace{}, false
}

// workspace is the packages that a command for many of them can reach.
func (c *call) workspace() workspace {
	if w, ok := c.findWorkspace(); ok {
		return w
	}
	top := c.folderAt(c.nearestPackage())
	var patterns []string
	if c.name[0] == "pnpm" {
		patterns = []string{"**"} // it takes every package below
	}
	return workspace{taskfile.NewFile("").Workspace(top, patterns), top}
}

func (w workspace) dirs(folders []string) []string {
	dirs := make([]string, len(folders))
	for i, folder := range folders {
		dirs[i] = filepath.Join(w.top.dir, filepath.FromSlash(folder))
	}
	return dirs
}

// packages lists the folders of the packages that a command is about.
func (c *call) packages() []string {
	selectors := c.values("-F --filter --workspace")
	if c.name[0] == "npm" {
		selectors = c.values("-w --workspace")
	}
	switch {
	case len(selectors) > 0 || c.has("-r --recursive -ws --workspaces"):
		dirs := c.members(selectors)
		if c.name[0] != "npm" && c.has("-w --workspace-root") {
			dirs = append(dirs, c.workspace().top.dir)
		}
		return dirs
	case c.has("-w --workspace-root"):
		return []string{c.workspace().top.dir}
	}
	return []string{c.nearestPackage()}
}

// members lists the workspace's packages that selectors pick. Any selector but
// a plain name picks them all.
func (c *call) members(selectors []string) []string {
	w := c.workspace()
	var picked []string
	picksAll := len(selectors) == 0
	for _, selector := range selectors {
		if argv.HasPrefix(selector, ".", "/") && !strings.HasPrefix(selector, "...") {
			c.use(roleCode, strings.TrimSuffix(selector, "..."))
		}
		picksAll = picksAll || len(w.Named(selector)) == 0
		picked = append(picked, w.Named(selector)...)
	}
	if picksAll {
		return w.dirs(w.Folders)
	}
	return w.dirs(picked)
}

// monorepoTasks lists the tasks that turbo, nx or lerna is given, and their arguments.
func (c *call) monorepoTasks() (names, args []string) {
	c.about()
	args = c.afterDashes()
	given := slices.Concat(c.values("-t --target --targets"), c.operands[:len(c.operands)-len(args)])
	for _, list := range given {
		names = append(names, strings.Split(list, ",")...)
	}
	return names, args
}

// runTurbo judges each task, and those that it depends on, in every package.
func runTurbo(c *call) {
	w := c.workspace()
	dirs := w.dirs(w.Folders)
	names, args := c.monorepoTasks()
	for _, name := range names {
		name = taskfile.TurboScript(name)
		kind := c.runScript(dirs, name, args)
		c.followNeeds(name, kind, func(need string) []string {
			if !c.shell.FirstVisit(w.top.dir, "turbo "+need) {
				return nil
			}
			c.scriptWithHooks(dirs, need, "", kind)
			return taskfile.TurboNeeds(w.top, w.Folders, need)
		})
	}
}

// followNeeds visits a task and all that it depends on.
func (c *call) followNeeds(name string, kind taskfile.Kind, visit func(string) (needs []string)) {
	seen := map[string]bool{name: true}
	for todo := []string{name}; len(todo) > 0 && c.shell.Spend(1); todo = todo[1:] {
		for _, need := range visit(todo[0]) {
			if strings.ContainsAny(need, "*{") {
				c.unidentified("Sayso cannot tell which tasks %s stands for.", argv.Quoted(need))
			}
			if !seen[need] {
				seen[need] = true
				c.checkTaskName(need, kind)
				todo = append(todo, need)
			}
		}
	}
}

// runNx judges targets in every project, since those that one depends on run too.
func runNx(c *call) {
	names, args := c.monorepoTasks()
	switch subcommand := c.name[len(c.name)-1]; {
	case argv.Among("test lint build typecheck e2e", subcommand):
		names = []string{subcommand}
	case subcommand == "run" && c.name[0] == "nx":
		for i, name := range names {
			_, names[i], _ = strings.Cut(name, ":")
		}
	}
	w := c.workspace()
	for _, name := range names {
		c.runNxTarget(w, name, args)
	}
}

func (c *call) runNxTarget(w workspace, name string, args []string) {
	dirs := w.dirs(w.Folders)
	top := w.top
	for _, folder := range c.foldersUp() {
		if folder.Open("nx.json") != nil {
			top = folder
			break
		}
	}
	kind := taskfile.KindOf(name, true)
	hasTarget := false
	c.followNeeds(name, kind, func(need string) []string {
		body := taskfile.Nx(top, w.Folders, need)
		needs := body.Calls
		body.Calls = nil
		hasTarget = hasTarget || need == name && body.Found
		c.runBody(foundTask{body, top, "nx.json"}, need, kind)
		if need != name {
			c.scriptWithHooks(dirs, need, "", kind)
		}
		return needs
	})
	if hasTarget && !c.hasScript(dirs, name) {
		c.useTask(name, kind, true)
		c.passOn(args)
	} else {
		c.runScript(dirs, name, args)
	}
}
