package action

import "sayso/internal/words"

// EffectKind is a sort of effect.
type EffectKind int

// The kinds of effect.
const (
	// Lists sees names, sizes and dates, and no contents.
	Lists EffectKind = iota
	Reads
	Writes
	// Runs builds or tests what is at the path, which runs code from there.
	Runs
	// Mentions names a path to a program that may do anything with it.
	Mentions
	// Fetches gets a page from the host in Text.
	Fetches
	// Reveals shows a secret that is no file.
	Reveals
	// Unknown is a program or a flag with no entry. A prefix can cover it.
	Unknown
	// Unclear is a value or syntax that cannot be followed. No prefix covers it.
	Unclear
	// StopsSayso ends Sayso or unhooks it from an agent.
	StopsSayso
	// OverLimit is a limit that was passed, so that the rest went unread.
	OverLimit
)

// Effect is one thing that an action would do.
type Effect struct {
	Kind EffectKind
	// Path is real. Named is the same file before links were followed.
	Path, Named string
	// Text is the word that named the path, or the host.
	Text string
	// Address is the page that is fetched.
	Address string
	// Why explains an effect that has no path or host.
	Why words.Sentence
	// Tree takes in all that is below Path, or the names there that match Only.
	Tree bool
	Only string
	// CheckOutput marks a write that belongs to a check, such as a build's output.
	CheckOutput bool
}

// Changes says what an action can do to files.
type Changes struct {
	// Writes has an effect for each file or folder that it may make, change or remove.
	Writes []Effect
	// Incomplete is set if it may change other files too, as a script can.
	Incomplete bool
}

// None reports whether the action leaves every file as it is.
func (c Changes) None() bool { return len(c.Writes) == 0 && !c.Incomplete }

// Danger is a set of named dangers.
type Danger uint16

// The named dangers.
const (
	Deletes Danger = 1 << iota
	Publishes
	LosesWork
	RewritesHistory
	Configures
	RunsCode
	// RunsOwnCode is RunsCode for a file of the project, which a check may do.
	RunsOwnCode
)

// Covers reports whether other has no danger beyond those of d.
func (d Danger) Covers(other Danger) bool {
	if d&RunsCode != 0 {
		d |= RunsOwnCode
	}
	return other&^d == 0
}

// Risk is how much harm an action can do.
type Risk string

// The risks. Their values are stored in the history and printed by saysoctl.
const (
	// Routine only looks, checks, or can be undone.
	Routine Risk = "routine"
	// Caution leaves the computer, runs unseen code, or deletes what is saved.
	Caution Risk = "caution"
	// Dangerous can do lasting harm.
	Dangerous Risk = "danger"
)

// AtLeast is the greater of two risks.
func (r Risk) AtLeast(other Risk) Risk {
	if r == Dangerous || other == Routine || other == "" {
		return r
	}
	return other
}
