package shell

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/paths"
)

// packageJSON is what Sayso needs of a package.json.
type packageJSON struct {
	file, name string
	scripts    map[string]string
	workspaces []string
}

// packageIn reads the package.json in a folder, or is nil.
func (c *call) packageIn(dir string) *packageJSON {
	file, m := c.manifest(dir, "package.json")
	if m == nil {
		return nil
	}
	if m.packageJSON == nil {
		// A map, because a struct would also take "Scripts" for "scripts".
		var fields map[string]json.RawMessage
		p := &packageJSON{file: file}
		err := json.Unmarshal([]byte(m.text), &fields)
		if scripts := fields["scripts"]; err == nil && scripts != nil {
			p.scripts, err = stringsOf(scripts)
		}
		if err != nil {
			c.refuse("Sayso cannot read package.json, which is not valid JSON (" + shown(err.Error()) + ").")
			return nil
		}
		// Both may be missing, and workspaces comes in two shapes.
		var nested struct{ Packages []string }
		_ = json.Unmarshal(fields["name"], &p.name)
		if json.Unmarshal(fields["workspaces"], &p.workspaces) != nil && json.Unmarshal(fields["workspaces"], &nested) == nil {
			p.workspaces = nested.Packages
		}
		m.packageJSON = p
	}
	return m.packageJSON
}

// stringsOf reads a JSON object, leaving out what is no string, as npm does.
func stringsOf(object json.RawMessage) (map[string]string, error) {
	var values map[string]json.RawMessage
	err := json.Unmarshal(object, &values)
	texts := make(map[string]string, len(values))
	for key, value := range values {
		var text string
		if json.Unmarshal(value, &text) == nil {
			texts[key] = text
		}
	}
	return texts, err
}

// nearestPackage is the folder whose package.json applies.
func (c *call) nearestPackage() string {
	dir, ok := c.findUp(c.dir, "package.json")
	if here, _ := c.files.Real(c.dir, "."); !ok || dir != here {
		c.manifest(c.dir, "package.json") // writing one here would change which applies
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
			if _, dir, ok := c.locate(root, strings.TrimSuffix(name, "package.json")+"."); ok {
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
			if p := c.packageIn(dir); c.spend(1) && p != nil && (p.name == selector || strings.HasSuffix(p.name, "/"+selector)) {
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
			c.stop(tooMany)
		}
		names = append(names, slices.DeleteFunc(matches, func(name string) bool { return strings.Contains(name, "node_modules/") })...)
	}
	return names
}

// workspace finds the top of a monorepo, and the patterns for its packages.
func (c *call) workspace() (root string, globs []string) {
	if root, ok := c.findUp(c.dir, "pnpm-workspace.yaml"); ok {
		if _, m := c.manifest(root, "pnpm-workspace.yaml"); m != nil {
			return root, yamlList(m.text, "packages")
		}
	}
	root = c.nearestPackage()
	for dir, ok := root, true; ok; dir, ok = c.findUp(dir+"/..", "package.json") {
		if p := c.packageIn(dir); p != nil && len(p.workspaces) > 0 {
			return dir, p.workspaces
		}
		if paths.IsRoot(dir) {
			break
		}
	}
	return root, nil
}

// yamlList reads the list under a top-level key.
func yamlList(text, key string) []string {
	_, text, _ = strings.Cut("\n"+text, "\n"+key+":")
	var items []string
	for line := range strings.Lines(text) {
		if isWordByte(line[0]) {
			break
		}
		line, _, _ = strings.Cut(line, "#")
		for item := range strings.SplitSeq(line, ",") {
			if item = strings.Trim(item, " \t\n-[]'\""); item != "" && item[0] != '!' {
				items = append(items, item)
			}
		}
	}
	return items
}

// hasScript reports whether one of the packages has a script.
func (c *call) hasScript(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		p := c.packageIn(dir)
		return p != nil && p.scripts[name] != ""
	})
}

// runScript judges a package.json script, with those that run before and after it.
func (c *call) runScript(dirs []string, name string, args []string) {
	hasBody := c.hasScript(dirs, name)
	sort := sortTask(name, hasBody)
	c.useTask(name, sort, hasBody)
	// pnpm takes /a|b/ for a pattern.
	if strings.HasPrefix(name, "/") {
		c.cannotTell("Sayso cannot tell which scripts " + quoted(name) + " stands for.")
	}
	tail := ""
	if sort != otherTask || !hasBody {
		c.passOn(args)
	}
	for _, arg := range args {
		word, err := syntax.Quote(arg, syntax.LangBash)
		switch {
		case arg == "--":
		case err != nil || !Known(arg):
			c.unclearWord(arg)
		case len(tail) < maxValue:
			tail += " " + word
		default:
			c.stop(tooMuch)
		}
	}
	for _, dir := range dirs {
		c.scriptBody(dir, "pre"+name, "", sort)
		c.scriptBody(dir, name, tail, sort)
		c.scriptBody(dir, "post"+name, "", sort)
	}
}

func (c *call) scriptBody(dir, name, tail string, sort taskSort) {
	p := c.packageIn(dir)
	if p == nil || p.scripts[name] == "" || !c.visit(p.file, name+tail) {
		return
	}
	if c.use(roleCode, dir); !Known(p.scripts[name]) {
		c.refuse("The script " + quoted(name) + " holds control characters.")
		return
	}
	c.taskBody(p.scripts[name]+tail, dir, sort)
}

// installsDeclared judges installing what package.json lists, which runs its set-up scripts.
func installsDeclared(c *call) {
	if len(c.operands) > 0 {
		c.harms(RunsCode, "Download and install {}", c.operands...)
		return
	}
	c.part.objects = nil
	dirs := []string{c.nearestPackage()}
	if _, globs := c.workspace(); globs != nil {
		dirs = c.members(nil)
	}
	c.use(roleCode, dirs[0])
	for _, dir := range dirs {
		for name := range strings.FieldsSeq("preinstall install postinstall prepublish preprepare prepare postprepare") {
			if !c.has("--ignore-scripts") {
				c.scriptBody(dir, name, "", checkTask)
			}
		}
	}
}

// installed reports whether the project has its own copy of a tool.
func (c *call) installed(name string) bool {
	if !Known(name) || strings.ContainsAny(name, `/\@`) {
		return false
	}
	dir, ok := c.findUp(c.dir, filepath.Join("node_modules", ".bin", name))
	if ok {
		c.use(roleCode, dir)
	}
	return ok
}
