package catalog

import (
	"slices"
	"strings"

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
	switch names := s.Subject.list(file); {
	case hasBraces && len(names) > 0:
		template = before + "%s" + after
		args = append(args, names)
	case s.Does == "" || hasBraces && fallback == "":
		return s.plainTitle()
	}
	if s.Subject.Destination != "" {
		args = append(args, operandPhrase(s.Subject.Destination, file))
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

// list names the first few things of the subject.
func (s *Subject) list(file Namer) words.List {
	operands := slices.Compact(slices.DeleteFunc(slices.Clone(s.Operands), func(word string) bool {
		return word == "" || word == "-"
	}))
	count := len(operands) + len(s.Tasks)
	shown := count
	if count > mostNamed {
		shown = mostNamed - 1
	}
	var names words.List
	for _, word := range operands[:min(len(operands), shown)] {
		names = append(names, operandPhrase(word, file))
	}
	for _, task := range s.Tasks[:shown-len(names)] {
		names = append(names, argv.Quoted(task))
	}
	if count > shown {
		names = append(names, words.Say("%s more", words.Number(count-shown)))
	}
	return names
}

func operandPhrase(word string, file Namer) words.Phrase {
	name := string(argv.Name(word))
	switch {
	case strings.Contains(word, argv.Found):
		return words.Say("the files that a search finds")
	case strings.Trim(name, "…/") == "" && !argv.Known(word):
		return words.Say("something that is chosen as the command runs")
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
