package agents

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sayso/internal/action"
	"sayso/internal/process"
	"sayso/internal/relay"
)

// Process is a running program. Its ID is 0 if it is not known.
type Process struct {
	ID        int
	Arguments []string
}

// ProcessIn is the process whose id a variable holds.
func (c *Call) ProcessIn(variable string) Process {
	id, _ := strconv.Atoi(c.Variable(variable))
	arguments := process.Arguments(id)
	if len(arguments) == 0 {
		return Process{}
	}
	return Process{id, arguments}
}

// Caller is the program that ran the hook, unless that is a shell, which ends with the hook.
func (c *Call) Caller() Process {
	parent := c.ProcessIn(relay.ParentVariable)
	shells := []string{"sh", "bash", "dash", "ash", "ksh", "zsh", "fish", "csh", "tcsh", "nu", "pwsh", "timeout"}
	if parent.ID == 0 || slices.Contains(shells, strings.TrimPrefix(filepath.Base(parent.Arguments[0]), "-")) {
		return Process{}
	}
	return parent
}

// ProcessAt is the Caller's id at the start and the end of a turn, which spares each tool call the look.
func (c *Call) ProcessAt(stage action.Stage) int {
	if stage != action.Prompted && stage != action.TurnEnded {
		return 0
	}
	return c.Caller().ID
}

// HasFlag reports whether the process was started with one of some flags.
func (p Process) HasFlag(flags ...string) bool {
	return slices.ContainsFunc(p.Arguments, func(argument string) bool {
		name, _, _ := strings.Cut(argument, "=")
		return slices.Contains(flags, name)
	})
}
