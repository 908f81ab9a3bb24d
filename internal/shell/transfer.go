package shell

import (
	"path"
	"path/filepath"
	"strings"
)

func copyFiles(c *call) {
	c.transfer("Copy {} to ", func(source, _ string) { c.useWhole(Reads, source) })
}

func moveFiles(c *call) {
	c.transfer("Move {} to ", func(source, target string) {
		if c.use(roleWipe, source); c.isStream(target) {
			c.harms(Deletes, "Delete {}", source)
		}
		c.useWhole(Reads, source)
	})
}

// link judges ln. A link is a second way to read and write what it points to.
func link(c *call) {
	symbolic := c.has("-s --symbolic")
	c.transfer("Link {} as ", func(source, target string) {
		if symbolic && !filepath.IsAbs(source) && !strings.HasPrefix(source, "~") {
			folder, _ := path.Split(target)
			source = folder + source
		}
		c.use(roleWipe, source)
		c.markMoved(target)
	})
}

// useWhole is for taking a folder as a whole. Unlike a search, that gives the
// secrets in it new names, so they count.
func (c *call) useWhole(kind Kind, name string) {
	c.touch(c.part, Effect{Kind: kind, Tree: true}, c.dir, name)
	if _, folder, ok := c.locate(c.dir, c.spelled(name)); ok && c.files.IsFolder(folder) && c.exists(folder, ".env") {
		c.touch(c.part, Effect{Kind: kind}, folder, ".env")
	}
}

// transfer judges a program that puts sources at a destination, or in it if it is a folder.
func (c *call) transfer(does string, each func(source, target string)) {
	sources, destination := c.operands, c.value("-t --target-directory -destination")
	into := c.has("-t --target-directory")
	if destination == "" && len(sources) > 1 {
		sources, destination = sources[:len(sources)-1], sources[len(sources)-1]
	} else if destination == "" {
		destination = "."
	}
	c.says(does+strings.NewReplacer("{", "(", "}", ")").Replace(listShort([]string{destination})), sources...)
	destination = c.spelled(destination)
	into = into || len(sources) > 1 || strings.HasSuffix(destination, "/") || c.isFolder(c.dir, destination)
	var placed []string
	changed := c.changed
	replaces := !into || c.has("-T -n")
	for _, source := range sources {
		var targets []string
		_, base := path.Split(strings.TrimRight(c.spelled(source), "/"))
		if strings.Contains(source, found) {
			base = found + "/" + base
		}
		// BSD's cp takes "folder/" to mean what is in it.
		contents := strings.HasSuffix(source, "/") && ProgramName(c.name[0]) == "cp"
		if replaces || contents || base == ".." {
			targets = append(targets, destination)
		}
		// An earlier step may have made the folder.
		if into || changed && !c.exists(c.dir, destination) {
			targets = append(targets, strings.TrimSuffix(destination, "/")+"/"+base)
		}
		// What an earlier step made may be a folder too.
		whole := c.isFolder(c.dir, source) || changed && !c.exists(c.dir, source)
		if c.moved[strings.ToLower(base)] || c.files.IsLink(c.dir, source) {
			c.unclear("Sayso cannot tell where " + quoted(source) + " would lead from its new place.")
		}
		for _, target := range targets {
			c.touch(c.part, Effect{Kind: Writes, Tree: whole}, c.dir, target)
			if whole {
				placed = append(placed, target)
			}
		}
		each(source, targets[len(targets)-1])
	}
	for _, target := range placed {
		c.markMoved(target)
	}
}

// markMoved notes that the disk cannot tell what is below name any more.
func (c *call) markMoved(name string) {
	if c.moved == nil {
		c.moved = map[string]bool{}
	}
	if named, ok := c.files.Join(c.dir, name); ok {
		c.moved[strings.ToLower(filepath.Base(filepath.Clean(named)))] = true
	}
}
