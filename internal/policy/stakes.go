package policy

import (
	"sayso/internal/action"
	"sayso/internal/words"
)

// Copies says whether Sayso can save the files that a request names.
type Copies int

// What is known about copies.
const (
	// CopiesUnchecked promises nothing either way.
	CopiesUnchecked Copies = iota
	CopiesKept
	CopiesNotKept
)

// Stakes is a short sentence or two on what is at stake. It may look at the disk.
func (j Judgement) Stakes(copies Copies) words.Sentence {
	switch {
	case copies == CopiesNotKept:
		return words.Say("Cannot be undone.")
	case j.Risk == action.Dangerous:
		return words.Say("Can do lasting harm.")
	case j.Changes.None():
		return words.Say("Changes no files.")
	}
	return words.Say("Can change files.")
}
