package catalog

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell/argv"
	"sayso/internal/shell/taskfile"
)

// typescript knows that tsc, given files, ignores tsconfig.json and writes beside them.
func typescript(c *call) {
	mayEmit := !c.has("--noemit --listfilesonly --showconfig") || slices.Contains(c.operands, "false")
	if !mayEmit || c.has("-b --build --outdir --outfile") {
		return
	}
	for _, source := range c.operands {
		ending := path.Ext(source)
		if !argv.Among(".ts .tsx .mts .cts", ending) || strings.HasSuffix(source, ".d.ts") {
			continue
		}
		name := strings.TrimSuffix(source, ending)
		c.use(roleWrite, name+strings.Replace(strings.TrimSuffix(ending, "x"), "ts", "js", 1))
		if c.has("-d --declaration") {
			c.use(roleWrite, name+".d.ts")
		}
		c.affectFolder(edits) // and beside each file that it imports
	}
}

// configures adds what setting up a build writes. Only in a folder of its own is that no edit.
func (c *call) configures(folder string) {
	_, dir, ok := c.shell.Locate(c.dir, folder+"/.")
	rest, _ := paths.Rel(c.dir, dir)
	isOutput := ok && !c.shell.Exists(dir, "CMakeLists.txt") &&
		(taskfile.IsOutput(filepath.ToSlash(rest)) || taskfile.IsOutput(filepath.Base(dir)) ||
			c.shell.Exists(dir, "CMakeCache.txt") || c.files.IsMissing(dir))
	e := action.Effect{Kind: action.Writes, CheckOutput: isOutput}
	c.shell.Touch(e, c.dir, folder)
	if !isOutput {
		c.shell.Touch(e, c.dir, folder+"/Makefile")
	}
}

func cmakeWrites(c *call) {
	if c.has("--build --install -E -P") || c.has("--preset") && !c.has("-B") {
		return
	}
	folder := "."
	if len(c.operands) > 0 && c.exists(c.operands[0]+"/CMakeCache.txt") {
		folder = c.operands[0]
	}
	c.configures(cmp.Or(c.value("-B"), folder))
}

func mesonSetup(c *call) {
	if len(c.operands) > 0 {
		c.configures(c.operands[0])
	}
}

// writesBeside is for a compiler that was not told where to put what it makes.
// In a check, that is the build's output.
func (c *call) writesBeside() {
	c.shell.Touch(action.Effect{Kind: action.Writes, CheckOutput: c.inCheck}, c.dir, ".")
}

func javac(c *call) {
	if !c.has("-d") {
		c.writesBeside()
	}
}

// packsLibrary lets ar add to a library, but not unpack one.
func packsLibrary(c *call) {
	if len(c.operands) > 0 && strings.Trim(c.operands[0], "rcsuqvD") != "" {
		c.unknown("Sayso does not know the option %s of %s.", argv.Quoted(c.operands[0]), c.title())
	}
}
