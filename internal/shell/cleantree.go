package shell

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/project"
	"sayso/internal/shell/argv"
)

// keepsTreeClean are git's subcommands that leave a clean tree clean, if they have no danger.
const keepsTreeClean = "checkout switch pull merge fetch branch tag cherry-pick revert"

func (p *process) IsTreeClean(dir string) bool {
	const cost = 5000
	_, folder, ok := p.Locate(dir, ".")
	mayChangeFiles := func(part *Part) bool { return part != p.part && part.mayChangeFiles() }
	if !ok || !p.Spend(cost) || slices.ContainsFunc(p.parts, mayChangeFiles) {
		return false
	}
	found, ok := project.Find(folder, p.files.Home)
	return ok && found.IsClean()
}

func (p *Part) mayChangeFiles() bool {
	command := p.Words
	if p.Bare != nil {
		command = p.Bare
	}
	if len(command) > 1 && command[0] == "git" && argv.Among(keepsTreeClean, command[1]) {
		return p.Dangers != 0 || slices.Contains(command, "-n") || slices.Contains(command, "--no-commit")
	}
	return p.Dangers != 0 || slices.ContainsFunc(p.Effects, func(e action.Effect) bool {
		return e.Kind == action.Writes || e.Kind == action.Unknown
	})
}
