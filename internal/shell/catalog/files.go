package catalog

import (
	"path"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

func unidentifiedIfRuns(c *call) {
	c.step.Unidentified = c.step.Dangers&action.RunsCode != 0
}

// list notes that plain ls prints its files back, or names in the current folder.
func list(c *call) {
	if !c.only("-1 -d -t -r -S") || len(c.operands) > argv.MaxDepth {
		return
	}
	var lines []string
	for _, name := range c.operands {
		if !argv.Known(name) || !c.has("-d") && c.isFolder(name) || strings.ContainsAny(name, "*?[") {
			return
		}
		folder, base := path.Split(name)
		lines = append(lines, folder+argv.Found+"/"+base)
	}
	if len(lines) > 0 {
		c.output = strings.Join(lines, "\n")
	}
}

func basename(c *call) {
	if len(c.operands) == 0 || len(c.operands) > 2 || !argv.Known(strings.Join(c.operands, "")) ||
		argv.HasPrefix(c.operands[0], "-") || c.operands[0] == "" {
		return
	}
	c.output = path.Base(c.operands[0])
	if len(c.operands) == 2 && c.operands[1] != c.output {
		c.output = strings.TrimSuffix(c.output, c.operands[1])
	}
}

func dirname(c *call) {
	if len(c.operands) == 1 && argv.Known(c.operands[0]) && !argv.HasPrefix(c.operands[0], "-") &&
		path.Clean(c.operands[0]) == c.operands[0] {
		c.output = path.Dir(c.operands[0])
	}
}

func makeTemp(c *call) {
	if len(c.operands) == 0 && !c.hasUnknownArg {
		c.output = "/tmp/tmp." + argv.Harmless
	}
	c.use(roleWrite, "/tmp/tmp."+argv.Harmless)
}

func remove(c *call) {
	if !c.has("-r -R --recursive") {
		return
	}
	c.step.Does = "Delete {} and everything inside"
	switch {
	case len(c.operands) != 1 || c.operands[0] == ".":
	case c.isFolder(c.operands[0]) || !c.exists(c.operands[0]) && path.Ext(c.operands[0]) == "":
		c.step.Does = "Delete the folder {} and everything in it"
	default:
		c.step.Does = "Delete {}"
	}
}

// ordinaryModes let no one else write, and give no special rights.
const ordinaryModes = `+x -x u+x u-x a+x ug+x +r u+w u+rw u+rwx 600 644 664 700 744 750 755 775
	0600 0644 0700 0755`

func chmod(c *call, args []string) {
	role := roleWrite
	for len(args) > 0 && argv.Among("-R --recursive -v -f --", args[0]) {
		if argv.Among("-R --recursive", args[0]) {
			role = roleWipe
			c.step.Dangers = action.Configures
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	if !argv.Among(ordinaryModes, args[0]) {
		c.step.Dangers = action.Configures
	}
	for _, name := range args[1:] {
		if strings.HasPrefix(name, "-") {
			role = roleWipe
			c.step.Dangers = action.Configures
		}
		c.use(role, name)
	}
	c.about(args[1:]...)
}

func tar(c *call, args []string) {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") &&
		!strings.Contains(strings.TrimSuffix(args[0], "f"), "f") {
		args = append([]string{"-" + args[0]}, args[1:]...)
	}
	c.follow(&tarModes, args)
	archive := c.value("-f --file")
	if strings.Contains(archive, ":") {
		c.harms(action.Publishes, "Use an archive on another computer")
	} else if c.has("-c --create") {
		c.use(roleWrite, archive)
	}
}

var tarModes = program{
	flags: "-f=read --file=read -z --gzip -j -J -v --exclude=",
	when: []variant{
		{flags: "-t --list", does: "Look inside an archive", effect: looks, operands: roleText},
		{flags: "-c --create", does: "Pack {}", effect: looks, operands: roleTree},
		{
			does:   "Unpack an archive, which can replace any file",
			danger: action.LosesWork,
			flags:  "-x --extract",
		},
		{
			danger: action.RunsCode,
			flags: `-I= --use-compress-program= --to-command= --checkpoint-action= -F=
				--info-script= --rsh-command=`,
		},
		{flags: "--remove-files --delete", danger: action.Deletes},
	},
}
