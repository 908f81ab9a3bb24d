package broker

import (
	"strings"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/policy"
	"sayso/internal/surface"
)

// details gathers what a person needs in order to decide.
func details(actions []action.Action, judgement policy.Judgement, agent string, read readFile) *surface.Details {
	d := &surface.Details{
		Agent: agent, Summary: judgement.Summary.String(), Risk: judgement.Risk, Since: time.Now(),
	}
	d.MaskedSummary = history.Entry{Actions: actions, Summary: judgement.Summary}.MaskedSummary()
	shown := make([]action.Action, len(actions))
	for i, a := range actions {
		if a.Diff == "" {
			a.Diff = diff(a.Dir(), a.Rewrites, read)
		}
		a.Rewrites = nil
		shown[i] = a
	}
	d.Action, d.Others = shown[0], shown[1:]
	if len(judgement.Paths) > 0 {
		d.Action.Paths = judgement.Paths
	}
	d.Added, d.Removed = countChanges(d.Action.Diff)
	return d
}

func countChanges(diff string) (added, removed int) {
	previous := ""
	for line := range strings.Lines(diff) {
		switch {
		case strings.HasPrefix(line, "+++ ") && strings.HasPrefix(previous, "--- "):
			removed-- // the two lines are a file's header
		case line[0] == '+':
			added++
		case line[0] == '-':
			removed++
		}
		previous = line
	}
	return added, removed
}
