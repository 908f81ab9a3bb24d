package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
	"sayso/internal/shell/script"
)

var sedFlags = program{
	effect: looks, operands: roleText,
	flags: `-n --quiet --silent -E -r --regexp-extended -s -u -z --posix -e=any
		--expression=any -i=? --in-place=?`,
	when: []variant{
		{
			does:   "Process text with a script from a file",
			danger: action.RunsCode,
			flags:  "-f=read --file=read",
		},
	},
}

func sed(c *call, args []string) {
	// BSD's sed takes the suffix of -i as the next word.
	i := slices.Index(args, "-i")
	if i >= 0 && i+1 < len(args) && argv.Among(".bak .orig .tmp", args[i+1]) {
		args = slices.Concat(args[:i], []string{"-i" + args[i+1]}, args[i+2:])
	} else if i >= 0 && i+1 < len(args) && args[i+1] == "" {
		// GNU's sed takes that for an empty script, and the script for a file.
		args = slices.Concat(args[:i+1], args[i+2:])
		if i+1 < len(args) && c.exists(args[i+1]) {
			c.use(roleWrite, args[i+1])
		}
	}
	c.follow(&sedFlags, args)
	scripts := c.values("-e --expression")
	files := c.operands
	if len(scripts) == 0 && len(files) > 0 && !c.has("-f --file") {
		scripts = files[:1]
		files = files[1:]
	}
	c.about(files...)
	c.step.IsMinor = len(files) == 0 && c.step.Dangers == 0
	// An abbreviation of --in-place is unknown, but must still count as a write.
	inPlace := c.has("-i --in-place") ||
		c.hasUnknownArg && slices.ContainsFunc(args, func(word string) bool {
			return argv.HasPrefix(word, "--i", "-I")
		})
	suffix := c.value("-i --in-place")
	if strings.ContainsAny(suffix, "/*") {
		c.unclearWord(suffix)
	}
	for _, file := range files {
		c.use(roleRead, file)
		if inPlace {
			c.says("Edit {}", files...)
			c.use(roleWrite, file)
			if suffix != "" {
				c.use(roleWrite, file+suffix)
			}
		}
	}
	// A harmless word is a number here, or else sed fails.
	source := strings.ReplaceAll(strings.Join(scripts, "\n"), argv.Harmless, "1")
	if !argv.Known(source) {
		c.unclear(ChosenAsItRuns)
		return
	}
	c.useSedScript(source)
}

func (c *call) useSedScript(source string) {
	does := script.Sed(source)
	for _, file := range does.Files {
		if file.Written {
			c.use(roleWrite, file.Name)
		} else {
			c.use(roleRead, file.Name)
		}
	}
	if does.RunsCommands {
		c.harms(action.RunsCode, "Process text with code that starts other programs")
		c.step.Unidentified = true
	}
	if does.Unreadable {
		c.unknown("Sayso cannot follow the sed script %s.", argv.Quoted(source))
	}
}

func awk(c *call) {
	if len(c.rest) == 0 {
		return
	}
	files := c.rest[1:]
	c.about(files...)
	c.step.IsMinor = len(files) == 0
	for _, file := range files {
		if !argv.IsAssignment(file) || strings.Contains(file, argv.AnyWords) {
			c.use(roleRead, file)
		}
		if strings.HasPrefix(file, "/inet") {
			c.harms(action.Publishes, "Process text with code that connects to another computer")
		}
	}
	source := strings.ReplaceAll(c.rest[0], argv.Harmless, "1")
	if !argv.Known(source) {
		c.unclear(ChosenAsItRuns)
		return
	}
	does := script.Awk(source)
	if does.ReadsEnvironment {
		c.reveals(ShowsEnvironment)
	}
	if does.ReachesOut {
		c.harms(action.RunsCode, "Process text with code that can also write files or start programs")
		c.step.Unidentified = does.RunsCommands
	}
}

func jq(c *call) {
	c.step.IsMinor = len(c.operands) < 2
	if len(c.operands) > 0 {
		c.checkFilter(c.operands[0])
	}
}

// yq takes "eval" before its filter, or a file in place of one.
func yq(c *call) {
	for _, word := range c.operands[:min(len(c.operands), 2)] {
		c.checkFilter(word)
	}
	if len(c.operands) > 0 && (c.exists(c.operands[0]) || len(c.operands) == 1) {
		c.use(roleRead, c.operands[0])
		if c.has("-i --inplace") {
			c.use(roleWrite, c.operands[0])
		}
	}
}

// checkFilter judges a program in the language of jq and yq.
func (c *call) checkFilter(filter string) {
	if argv.Arbitrary(filter) {
		c.unclearWord(filter)
	}
	does := script.JQ(filter)
	if does.ReadsEnvironment {
		c.reveals(ShowsEnvironment)
	}
	if does.ReachesOut {
		c.unknown("The filter %s can read other files.", argv.Quoted(filter))
	}
}
