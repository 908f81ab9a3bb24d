package shell

import (
	"sayso/internal/action"
	"sayso/internal/words"
)

// Short names, until this package is split.
type (
	Effect = action.Effect
	Kind   = action.EffectKind
	Danger = action.Danger
)

// Short names, until this package is split.
const (
	Lists, Reads, Writes, Runs    = action.Lists, action.Reads, action.Writes, action.Runs
	Mentions, Fetches, Reveals    = action.Mentions, action.Fetches, action.Reveals
	Unknown, Unclear              = action.Unknown, action.Unclear
	Disarms, Exceeds              = action.StopsSayso, action.OverLimit
	Deletes, Publishes, LosesWork = action.Deletes, action.Publishes, action.LosesWork
	Rewrites, Configures          = action.RewritesHistory, action.Configures
	RunsCode, RunsOwnCode         = action.RunsCode, action.RunsOwnCode
)

func withSentences(parts []*Part) []*Part {
	for _, part := range parts {
		for i, e := range part.Effects {
			if e.Kind >= Reveals {
				part.Effects[i].Why = words.Say("%s", words.Own(e.Text))
			}
		}
	}
	return parts
}
