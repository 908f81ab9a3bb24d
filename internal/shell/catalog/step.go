package catalog

import (
	"path"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
	"sayso/internal/words"
)

// Step is what one program of a command line would do.
type Step struct {
	// Words are the program and its arguments, after expansion.
	Words []string
	// Bare is Words without the options that lead up to a subcommand. It is
	// only set where there were some, and all were understood.
	Bare    []string
	Effects []action.Effect
	Dangers action.Danger
	// Unidentified is set when the program that would run cannot be told.
	Unidentified bool
	// Spellings has the flags that the call amounts to, beside those in Words.
	Spellings []string
	// RemoteWords counts the last Words, which spell a command to run somewhere else.
	RemoteWords int
	Purpose     Purpose
	// Stops picks the running programs that it ends.
	Stops []StopTarget
	// NamesFiles is set if the step deletes or moves single files, each spelled out.
	NamesFiles bool
	// DeletesOnlyOperands is set if all that it deletes is among its effects.
	DeletesOnlyOperands bool
	// MovesFiles is set if it gives files another place, by moving or linking them.
	MovesFiles bool
	// EmptiesFiles is set if what the step writes is emptied as soon as it starts.
	EmptiesFiles bool

	// Does is Sayso's own sentence for the step. In "Search {its input}", the
	// braces stand for Subject, and hold what to say if that is empty.
	Does    string
	Subject Subject
	// PrefixLength counts the words of the widest prefix worth offering. 0 is none.
	PrefixLength int
	// IsMinor marks steps that only serve others, such as cd.
	IsMinor bool
}

// Subject is what a step acts on. All of it is the agent's text.
type Subject struct {
	Operands, Tasks []string
	// Command is what a wrapper runs.
	Command []string
	// Destination is where files are put. Does has a %s for it, after the braces.
	Destination string
}

func (s *Subject) isEmpty() bool {
	return len(s.Operands) == 0 && len(s.Tasks) == 0 && len(s.Command) == 0
}

// AddUnreadable notes a file that would say what the step runs, and cannot be read.
func (s *Step) AddUnreadable(why words.Sentence) {
	s.Effects = append(s.Effects, action.Effect{Kind: action.Unclear, Why: why})
	s.Unidentified = true
}

// Quoted names the step in a sentence.
func (s *Step) Quoted() words.Sentence { return argv.QuotedCommand(s.Words) }

// Summary says in plain words what the step does.
func (s *Step) Summary() words.Sentence {
	if s.Does == "" {
		return words.Say("Run %s", s.Quoted())
	}
	before, rest, hasBraces := strings.Cut(s.Does, "{")
	fallback, after, _ := strings.Cut(rest, "}")
	template := words.Template(before + "%s" + after)
	switch {
	case !hasBraces:
		return words.Say(words.Template(s.Does))
	case s.Subject.Destination != "":
		return words.Say(template, s.Subject.list(), operandPhrase(s.Subject.Destination))
	case s.Subject.isEmpty():
		return words.Say(words.Template(strings.TrimSpace(before + fallback + after)))
	}
	return words.Say(template, s.Subject.list())
}

// list names the first few things of the subject.
func (s *Subject) list() words.List {
	const most = 3
	var names words.List
	for _, word := range s.Operands[:min(len(s.Operands), most)] {
		names = append(names, operandPhrase(word))
	}
	for _, task := range s.Tasks[:min(len(s.Tasks), most-len(names))] {
		names = append(names, argv.Quoted(task))
	}
	if more := len(s.Operands) + len(s.Tasks) - most; more > 0 {
		names = append(names, words.Say("%s more", words.Number(more)))
	}
	if len(s.Command) > 0 {
		names = append(names, argv.QuotedCommand(s.Command))
	}
	return names
}

func operandPhrase(word string) words.Phrase {
	switch {
	case word == ".":
		return words.Say("this folder")
	case strings.Contains(word, argv.Found):
		return words.Say("the files found")
	case isLongPath(word):
		// The end of a long path says the most.
		folder := path.Base(path.Dir(path.Clean(word)))
		return argv.Name("…/" + folder + "/" + path.Base(word))
	}
	return argv.Name(word)
}

func isLongPath(word string) bool {
	const longest = 79
	return len(word) > longest && strings.Count(word, "/") > 2 &&
		!strings.ContainsAny(word, " :") && !strings.Contains(word, "..")
}
