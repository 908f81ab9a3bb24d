package broker

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"sayso/internal/action"
	"sayso/internal/agents/known"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/internal/textfile"
)

// details gathers what a person needs in order to decide.
func details(a *action.Action, judgement policy.Judgement) *surface.Details {
	shown := *a
	if len(judgement.Paths) > 0 {
		shown.Paths = judgement.Paths
	}
	if shown.Diff == "" {
		shown.Diff = diff(a.Dir(), a.Rewrites)
	}
	shown.Rewrites = nil
	d := &surface.Details{
		Action: shown, Agent: known.Title(a.Agent), Summary: judgement.Summary.String(),
		Risk: judgement.Risk, Since: time.Now(),
	}
	d.Added, d.Removed = countChanges(shown.Diff)
	return d
}

// diff shows rewrites against the files as they are now.
func diff(dir string, rewrites []action.Rewrite) string {
	var out strings.Builder
	for len(rewrites) > 0 {
		name := rewrites[0].Path
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		data, _ := textfile.Read(path) // a new or unreadable file shows as all new
		before, after := string(data), string(data)
		for ; len(rewrites) > 0 && rewrites[0].Path == name; rewrites = rewrites[1:] {
			switch r := rewrites[0]; {
			case r.Whole:
				after = r.New
			case r.Old == "" || !strings.Contains(after, r.Old):
				// The agent may match more loosely, so the change is shown by itself.
				out.WriteString(udiff.Unified(name, name, r.Old, r.New))
			case r.Every && strings.Count(after, r.Old)*len(r.New) <= action.MaxSize:
				after = strings.ReplaceAll(after, r.Old, r.New)
			case r.Every:
				out.WriteString(udiff.Unified(name, name+" (at every match)", r.Old, r.New))
			default:
				after = strings.Replace(after, r.Old, r.New, 1)
			}
		}
		out.WriteString(udiff.Unified(name, name, before, after))
	}
	return out.String()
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
