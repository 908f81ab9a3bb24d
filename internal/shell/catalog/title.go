package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
	"sayso/internal/words"
)

// mostNamed is how many things a title lists.
const mostNamed = 3

// Namer names the file that a word of a step leads to. It returns nil for other words.
type Namer func(word string) words.Phrase

// Summary says in plain words what the step does.
func (s *Step) Summary(file Namer) words.Sentence {
	if !s.title.IsZero() {
		return s.title
	}
	before, rest, hasBraces := strings.Cut(s.Does, "{")
	fallback, after, _ := strings.Cut(rest, "}")
	var args []words.Phrase
	template := before + fallback + after
	switch names := s.nameSubject(file); {
	case hasBraces && len(names) > 0:
		template = before + "%s" + after
		args = append(args, names)
	case s.Does == "" || hasBraces && fallback == "":
		return s.plainTitle()
	}
	if s.Subject.Destination != "" {
		args = append(args, s.operandPhrase(s.Subject.Destination, file))
	}
	if s.Subject.Service != nil {
		args = append(args, s.Subject.Service)
	}
	return words.Say(words.Template(template), args...)
}

// Names reports whether the step's title names what one of its words stands for.
func (s *Step) Names(word string) bool {
	first := s.Subject.Operands[:min(len(s.Subject.Operands), mostNamed-1)]
	return strings.Contains(s.Does, "{") && argv.Known(word) && slices.Contains(first, word)
}

// plainTitle is for a step of which there is nothing closer to say.
func (s *Step) plainTitle() words.Sentence {
	if len(s.Words) == 0 {
		return words.Say("Run a command")
	}
	return words.Say("Run the program %s", argv.Name(argv.ProgramName(s.Words[0])))
}

// nameSubject names the first few things of the subject.
func (s *Step) nameSubject(file Namer) words.List {
	operands := slices.Compact(slices.DeleteFunc(slices.Clone(s.Subject.Operands), func(word string) bool {
		return word == "" || word == "-"
	}))
	count := len(operands) + len(s.Subject.Tasks)
	shown := count
	if count > mostNamed {
		shown = mostNamed - 1
	}
	var names words.List
	for _, word := range operands[:min(len(operands), shown)] {
		names = append(names, s.operandPhrase(word, file))
	}
	for _, task := range s.Subject.Tasks[:shown-len(names)] {
		names = append(names, argv.Quoted(task))
	}
	if count > shown {
		names = append(names, words.Say("%s more", words.Number(count-shown)))
	}
	return names
}

// unknownOperand stands for a word of which nothing is known yet.
func (s *Step) unknownOperand(word string) words.Phrase {
	isFile := func(e action.Effect) bool { return e.Kind == action.Unclear && e.Named == word }
	switch {
	case s.Downloads:
		return words.Say("an address that is filled in as it runs")
	case slices.ContainsFunc(s.Effects, isFile):
		return words.Say("files that are chosen as it runs")
	}
	return words.Say("(named as it runs)")
}

func (s *Step) operandPhrase(word string, file Namer) words.Phrase {
	name := string(argv.Name(word))
	switch {
	case strings.Contains(word, argv.Found):
		return words.Say("the files that a search finds")
	case argv.Arbitrary(word) && (strings.Trim(name, "…/") == "" || s.Downloads && argv.Arbitrary(word[:1])):
		return s.unknownOperand(word)
	case strings.Contains(word, "://"):
		return words.Address(name)
	}
	if named := file(word); named != nil {
		return named
	}
	if word == "." {
		return words.Say("this folder")
	}
	return words.Path(name)
}
