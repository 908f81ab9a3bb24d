package policy

import (
	"path/filepath"
	"slices"
	"unicode/utf8"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/words"
)

// longestTitle is how many characters of steps fit a notification.
const longestTitle = 130

// importance says which parts of a command its title names.
type importance int

const (
	servesOthers importance = iota
	servesAndAsks
	looks
	acts
	looksAndAsks
	actsAndAsks
	hasDanger
	isGrave
)

func (c *coverage) importanceOf(part *shell.Part, asks bool) importance {
	doesMoreThanLook := func(e action.Effect) bool { return e.Kind != action.Lists && e.Kind != action.Reads }
	isActive := slices.ContainsFunc(part.Effects, doesMoreThanLook)
	switch {
	case part.Minor() && part.Dangers == 0 && asks:
		return servesAndAsks
	case part.Minor() && part.Dangers == 0:
		return servesOthers
	case (asks || part.Dangers != 0) && c.riskOfPart(part) == action.Dangerous:
		return isGrave
	case part.Dangers != 0 || part.Unidentified:
		return hasDanger
	case part.InTask:
		return servesOthers
	case asks && isActive:
		return actsAndAsks
	case asks:
		return looksAndAsks
	case isActive:
		return acts
	case len(part.Effects) == 0 && len(part.Subject.Operands) == 0:
		return servesOthers // such as a filter at the end of a pipe
	}
	return looks
}

// titledPart is a part that a title could name.
type titledPart struct {
	place      int
	importance importance
	title      words.Sentence
}

// summarizeCommand says what the parts that matter most do, in the order in which they run.
func (c *coverage) summarizeCommand(s *step) words.Sentence {
	if len(s.parts) == 0 {
		return words.Say("Change settings for the commands that follow")
	}
	ranked := c.rankParts(s)
	first := ranked[0]
	// What asks is named, and beside it what else changes things.
	least := min(first.importance, acts)
	if s.parts[first.place].Stake.RunsAgentsCode() {
		least = looks // which is often what the code is fed
	}
	var named []titledPart
	var texts []string
	length := 0
	hasMore := false
	for _, next := range ranked {
		isExtra := next.importance <= acts && first.importance > acts ||
			next.importance == looksAndAsks && first.importance >= hasDanger
		isLookAfter := next.place > first.place && next.importance != acts
		if isExtra && isLookAfter {
			continue
		}
		if next.importance < least || isExtra && len(named) > 1 {
			break
		}
		next.title = c.title(s.parts[next.place])
		text := next.title.String()
		if slices.Contains(texts, text) {
			continue
		}
		length += utf8.RuneCountInString(text)
		if len(named) == mostNamed || len(named) > 0 && length > longestTitle {
			hasMore = !isExtra
			break
		}
		named = append(named, next)
		texts = append(texts, text)
	}
	slices.SortFunc(named, func(a, b titledPart) int { return a.place - b.place })
	var steps words.Steps
	for _, part := range named {
		steps = append(steps, part.title)
	}
	if hasMore {
		return words.Say("%s, and more", steps)
	}
	return words.Say("%s", steps)
}

// rankParts puts the most important part first.
func (c *coverage) rankParts(s *step) []titledPart {
	asking := map[*shell.Part]bool{}
	for _, part := range c.objectedParts[s] {
		asking[part] = true
	}
	ranked := make([]titledPart, len(s.parts))
	for i, part := range s.parts {
		// What a wrapper that asks would run is the point of it.
		asks := asking[part] || asking[part.Parent] && !part.InTask && !part.Minor()
		ranked[i] = titledPart{place: i, importance: c.importanceOf(part, asks)}
	}
	slices.SortStableFunc(ranked, func(a, b titledPart) int {
		if a.importance == acts && b.importance == acts {
			return b.place - a.place // earlier ones, such as git add, tend to prepare later ones
		}
		return int(b.importance - a.importance)
	})
	return ranked
}

// title says what a part does, with its files by their real names.
func (s *site) title(part *shell.Part) words.Sentence {
	return part.Summary(func(word string) words.Phrase {
		if shell.Open(word) {
			return nil
		}
		// The matches of a pattern come before the pattern itself.
		for _, e := range slices.Backward(part.Effects) {
			if e.Text != word || e.Path == "" || e.Kind == action.Mentions {
				continue
			}
			isLink := filepath.Base(e.Named) != filepath.Base(e.Path)
			if isLink && part.Dangers&action.Deletes != 0 {
				return s.name(e.Named)
			}
			return s.name(e.Path)
		}
		return nil
	})
}
