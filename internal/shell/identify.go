package shell

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"sayso/internal/action"
)

// ProgramName is what a program is called, without its folder or, where the
// system ignores them, its letter case and its ending.
func ProgramName(word string) string {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		name = strings.ToLower(name)
	}
	if ending := path.Ext(name); has(".exe .cmd .bat .com", strings.ToLower(ending)) {
		return strings.ToLower(strings.TrimSuffix(name, ending))
	}
	return name
}

// identify finds the entry for a program. One named by a path keeps its named
// dangers, but is unknown unless it is the project's own copy of a tool.
func (c *call) identify(word string) *program {
	name := ProgramName(word)
	if c.onWindowsShell() {
		if p := c.cmdlet(word); p != nil {
			return p
		}
		name = strings.ToLower(name)
	}
	p, family := c.programs(name)
	if p == nil && hasPrefix(name, "python3.", "pip3.") {
		stem, minor, _ := strings.Cut(name, ".")
		if isNumber(minor) {
			p, family = c.programs(stem)
		}
	}
	if p == nil {
		return nil
	}
	folder := c.spelled(word[:strings.LastIndexAny(word, `/\`)+1])
	if runtime.GOOS == "windows" {
		folder = strings.ReplaceAll(folder, `\`, "/")
	}
	switch {
	case folder == "" && (family.home == theShell && word != name || c.isShadowed(name)):
		c.unknown(quoted(word) + " may not be the program that it is named after.")
	case folder == "":
	case c.isToolFolder(folder, name, family.home):
		c.touch(c.part, Effect{Kind: Runs}, c.dir, folder)
	default:
		c.unknown(quoted(word) + " is named by a path, so it could be any program.")
		if !hasPrefix(folder, "/bin/", "/usr/", "/opt/", "/sbin/") {
			c.part.Dangers |= RunsOwnCode
		}
	}
	return p
}

// isShadowed reports whether cmd, which looks in the current folder first, would find a program there.
func (c *call) isShadowed(name string) bool {
	return c.shell == action.Cmd && !has("gradlew mvnw", name) &&
		slices.ContainsFunc([]string{".com", ".exe", ".bat", ".cmd"}, func(ending string) bool { return c.exists(c.dir, name+ending) })
}

func (c *call) isToolFolder(folder, name string, home toolHome) bool {
	if has("gradlew mvnw", name) {
		return true
	}
	parent, last := path.Split(strings.TrimSuffix(folder, "/"))
	switch home {
	case nodeModules:
		return last == ".bin" && path.Base(parent) == "node_modules"
	case virtualEnv:
		return has("bin Scripts", last) && c.isVirtualEnv(parent)
	case composerVendor:
		return last == "bin" && path.Base(parent) == "vendor"
	default:
		return false
	}
}

func (c *call) isVirtualEnv(folder string) bool {
	return has(".venv venv", path.Base(folder)) || c.exists(c.dir, path.Join(folder, "pyvenv.cfg"))
}

// stranger judges a program with no entry.
func (c *call) stranger(words []string) {
	c.part.stem = 1
	if len(words) > 1 && isSubcommand(words[1]) {
		c.part.stem = 2
	}
	c.unknown("Sayso does not know the program " + quoted(words[0]) + ".")
	c.mentionAll(words[1:])
}

func isSubcommand(word string) bool {
	return word != "" && word[0] >= 'a' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-:") == ""
}
