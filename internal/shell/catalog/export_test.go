package catalog

import (
	"strings"

	"sayso/internal/action"
)

// Example is a command that stands beside an entry of the catalogue.
type Example struct {
	Command string
	Shell   action.Shell
	// Column is "safe", "edit" or "asks".
	Column string
}

// eachEntry visits every entry and subcommand.
func eachEntry(visit func(p *program, shell action.Shell)) {
	var walk func(entries []program, shell action.Shell)
	walk = func(entries []program, shell action.Shell) {
		for i := range entries {
			visit(&entries[i], shell)
			walk(entries[i].subs, shell)
			walk(entries[i].also, shell)
		}
	}
	for _, e := range catalogue {
		walk(e.programs, action.Bash)
	}
	walk([]program{cargoCommands, tarModes, sedFlags, passedOn, mavenFlags, xcodebuildFlags,
		compilerFlags}, action.Bash)
	walk(cmdlets, action.PowerShell)
	walk(cmdBuiltins, action.Cmd)
}

// AllExamples lists the catalogue's examples. In one, ␤ stands for a line break.
func AllExamples() []Example {
	var examples []Example
	eachEntry(func(p *program, shell action.Shell) {
		for _, column := range [][2]string{{"safe", p.safe}, {"edit", p.edit}, {"asks", p.asks}} {
			for line := range strings.Lines(column[1]) {
				if command := strings.Trim(line, "\t\n"); command != "" {
					command = strings.ReplaceAll(command, "␤", "\n")
					examples = append(examples, Example{command, shell, column[0]})
				}
			}
		}
	})
	return examples
}
