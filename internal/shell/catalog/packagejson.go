package catalog

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell/argv"
	"sayso/internal/shell/taskfile"
)

// nodePackage is a package.json with its path.
type nodePackage struct {
	*taskfile.Package
	file string
}

// packageIn reads the package.json in a folder, or is nil.
func (c *call) packageIn(dir string) *nodePackage {
	file, manifest := c.shell.Manifest(dir, "package.json")
	if manifest == nil {
		return nil
	}
	p, err := manifest.Package()
	if err != nil {
		c.unidentified("Sayso cannot read package.json, which is not valid JSON (%s).",
			argv.Name(err.Error()))
		return nil
	}
	return &nodePackage{Package: p, file: file}
}

// nearestPackage is the folder whose package.json applies.
func (c *call) nearestPackage() string {
	dir, ok := c.shell.FindUp(c.dir, "package.json")
	if here, _ := c.files.Real(c.dir, "."); !ok || dir != here {
		c.shell.Manifest(c.dir, "package.json") // writing one here would change which applies
	}
	if !ok {
		return c.dir
	}
	return dir
}

// packages lists the folders of the packages that a command is about.
func (c *call) packages() []string {
	selectors := c.values("-F --filter --workspace")
	if c.name[0] == "npm" {
		selectors = c.values("-w --workspace")
	} else if c.has("-w --workspace-root") {
		root, _ := c.workspace()
		return []string{root}
	}
	if len(selectors) == 0 && !c.has("-r --recursive -ws --workspaces") {
		return []string{c.nearestPackage()}
	}
	return c.members(selectors)
}

// members lists the workspace's packages that selectors pick. Any selector but
// a plain name picks them all.
func (c *call) members(selectors []string) []string {
	root, globs := c.workspace()
	all := []string{root}
	for _, glob := range globs {
		for _, name := range c.packagesMatching(root, glob) {
			if _, dir, ok := c.shell.Locate(root, strings.TrimSuffix(name, "package.json")+"."); ok {
				all = append(all, dir)
			}
		}
	}
	var picked []string
	for _, selector := range selectors {
		if strings.HasPrefix(selector, ".") || strings.HasPrefix(selector, "/") {
			c.use(roleCode, strings.TrimSuffix(selector, "..."))
		}
		before := len(picked)
		for _, dir := range all {
			p := c.packageIn(dir)
			if c.shell.Spend(1) && p != nil &&
				(p.Name == selector || strings.HasSuffix(p.Name, "/"+selector)) {
				picked = append(picked, dir)
			}
		}
		if len(picked) == before {
			return all
		}
	}
	if picked == nil {
		return all
	}
	return picked
}

// packagesMatching takes "**" only a few levels deep, so as not to wade through node_modules.
func (c *call) packagesMatching(root, glob string) []string {
	start, _, deep := strings.Cut(strings.TrimSuffix(glob, "/")+"/", "**")
	var names []string
	for levels := range 4 {
		if levels > 0 && !deep {
			break
		}
		matches, err := c.files.Glob(root, start+strings.Repeat("*/", levels)+"package.json")
		if err != nil {
			c.shell.Stop(argv.TooManyMatches)
		}
		names = append(names, slices.DeleteFunc(matches, func(name string) bool {
			return strings.Contains(name, "node_modules/")
		})...)
	}
	return names
}

// workspace finds the top of a monorepo, and the patterns for its packages.
func (c *call) workspace() (root string, globs []string) {
	if root, ok := c.shell.FindUp(c.dir, "pnpm-workspace.yaml"); ok {
		_, m := c.shell.Manifest(root, "pnpm-workspace.yaml")
		if m != nil {
			return root, m.PnpmPackages()
		}
	}
	root = c.nearestPackage()
	for dir, ok := root, true; ok; dir, ok = c.shell.FindUp(dir+"/..", "package.json") {
		if p := c.packageIn(dir); p != nil && len(p.Workspaces) > 0 {
			return dir, p.Workspaces
		}
		if paths.IsRoot(dir) {
			break
		}
	}
	return root, nil
}

// hasScript reports whether one of the packages has a script.
func (c *call) hasScript(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		p := c.packageIn(dir)
		return p != nil && p.Scripts[name] != ""
	})
}

// runScript judges a package.json script, with those that run before and after it.
func (c *call) runScript(dirs []string, name string, args []string) {
	hasBody := c.hasScript(dirs, name)
	kind := taskfile.KindOf(name, hasBody)
	c.useTask(name, kind, hasBody)
	// pnpm takes /a|b/ for a pattern.
	if strings.HasPrefix(name, "/") {
		c.unidentified("Sayso cannot tell which scripts %s stands for.", argv.Quoted(name))
	}
	tail := ""
	if kind != taskfile.Other || !hasBody {
		c.passOn(args)
	}
	for _, arg := range args {
		word, err := syntax.Quote(arg, syntax.LangBash)
		switch {
		case arg == "--":
		case err != nil || !argv.Known(arg):
			c.unclearWord(arg)
		case len(tail) < argv.MaxValue:
			tail += " " + word
		default:
			c.shell.Stop(argv.TooManySteps)
		}
	}
	for _, dir := range dirs {
		c.scriptBody(dir, "pre"+name, "", kind)
		c.scriptBody(dir, name, tail, kind)
		c.scriptBody(dir, "post"+name, "", kind)
	}
}

func (c *call) scriptBody(dir, name, tail string, kind taskfile.Kind) {
	p := c.packageIn(dir)
	if p == nil || p.Scripts[name] == "" || !c.shell.FirstVisit(p.file, name+tail) {
		return
	}
	c.use(roleCode, dir)
	if !argv.Known(p.Scripts[name]) {
		c.unidentified("The script %s holds control characters.", argv.Quoted(name))
		return
	}
	c.taskBody(p.Scripts[name]+tail, dir, kind)
}

// installScripts run when a package is installed.
const installScripts = "preinstall install postinstall prepublish preprepare prepare postprepare"

// installsDeclared judges installing what package.json lists, which runs its set-up scripts.
func installsDeclared(c *call) {
	if len(c.operands) > 0 {
		c.harms(action.RunsCode, "Download and install {}", c.operands...)
		return
	}
	c.about()
	dirs := []string{c.nearestPackage()}
	if _, globs := c.workspace(); globs != nil {
		dirs = c.members(nil)
	}
	c.use(roleCode, dirs[0])
	for _, dir := range dirs {
		for name := range strings.FieldsSeq(installScripts) {
			if !c.has("--ignore-scripts") {
				c.scriptBody(dir, name, "", taskfile.Check)
			}
		}
	}
}

// installed reports whether the project has its own copy of a tool.
func (c *call) installed(name string) bool {
	if !argv.Known(name) || strings.ContainsAny(name, `/\@`) {
		return false
	}
	dir, ok := c.shell.FindUp(c.dir, filepath.Join("node_modules", ".bin", name))
	if ok {
		c.use(roleCode, dir)
	}
	return ok
}
