package policy

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/shell"
)

// changes lists the files that a request can write.
func (r *reading) changes() action.Changes {
	var list changeList
	for _, s := range r.steps {
		list.Incomplete = list.Incomplete || s.isBlackBox() || s.unreadable != nil
		if s.Kind == action.Edit {
			list.addEffects(s.files)
		}
		for _, part := range s.parts {
			list.Incomplete = list.Incomplete || writesUnnamedFiles(part)
			list.addEffects(part.Effects)
		}
	}
	return list.Changes
}

func (r *reading) publishes() bool {
	return slices.ContainsFunc(r.steps, func(s *step) bool {
		return slices.ContainsFunc(s.parts, func(part *shell.Part) bool {
			return part.Dangers&action.Publishes != 0 && !part.Stake.OnlyLooks()
		})
	})
}

// isBlackBox reports a step that may write anything, for all that Sayso knows.
func (s *step) isBlackBox() bool {
	isTool := s.Kind == action.MCP && s.Tool != ""
	return s.fault != nil || isTool || s.Kind == action.Other || s.Kind == action.Image
}

// writesUnnamedFiles reports a part whose dangers go beyond the files in its effects.
func writesUnnamedFiles(part *shell.Part) bool {
	const aimedAtOperands = destroys | action.Configures
	switch {
	case part.Unidentified:
		return true
	case part.Dangers == 0:
		return false
	case part.Dangers&^aimedAtOperands != 0 || program(part) == "git":
		return true
	}
	// One that also reads may remove what it read, as tar --remove-files does.
	return !hasEffect(part, action.Writes) || hasEffect(part, action.Reads)
}

// changeList has each write once.
type changeList struct {
	action.Changes
	seen map[writeKey]bool
}

type writeKey struct {
	path, named, only string
	tree              bool
}

// listable are the effects that leave no doubt about what is written.
var listable = []action.EffectKind{action.Lists, action.Reads, action.Fetches, action.Reveals}

func (l *changeList) addEffects(effects []action.Effect) {
	for _, e := range effects {
		switch {
		case slices.Contains(listable, e.Kind):
		case e.Kind != action.Writes:
			l.Incomplete = true
		case e.Text == "." && !e.Tree:
			// This is how git and formatters work somewhere in their folder.
			l.Incomplete = true
		case !shell.Known(e.Text) && e.Only == "":
			// Some of the name, such as a date, is only known when it runs.
			l.Incomplete = true
			if e.Tree {
				l.add(e)
			}
		default:
			l.add(e)
		}
	}
}

func (l *changeList) add(e action.Effect) {
	key := writeKey{e.Path, e.Named, e.Only, e.Tree}
	if l.seen[key] {
		return
	}
	if l.seen == nil {
		l.seen = map[writeKey]bool{}
	}
	l.seen[key] = true
	l.Writes = append(l.Writes, e)
}
