// Package shell works out what a command line would do, without running it.
//
// [Read] walks the syntax and gives a [Part] for each program that could run,
// with its effects. What is known about programs is data, in the catalogue
// files (programs_*.go). Whatever is not understood, be it syntax, a program,
// a flag or a value, becomes an effect that asks.
package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"sayso/internal/action"
	"sayso/internal/words"
)

// Part is one step of a command line. A step that is not a program, such as a
// redirection, has no Words.
type Part struct {
	// Words are the program and its arguments, after expansion.
	Words []string
	// Bare is Words without the options that lead up to a subcommand. It is
	// only set where there were some, and all were understood.
	Bare []string
	// Parent is the wrapper or the task that runs this part.
	Parent  *Part
	Effects []action.Effect
	Dangers action.Danger
	// Unidentified is set when the program that would run cannot be told.
	Unidentified bool
	// Assigns is set when Words start with variables, as in "CI=1 make".
	Assigns bool
	// InTask is set for a step read from a package.json or a Makefile.
	InTask bool
	// Code is the here-document fed to the program, if any.
	Code string

	does    string
	objects []string
	// stem counts the words of the widest prefix worth offering. 0 is none.
	stem int
	// minor marks steps that only serve others, such as cd.
	minor bool
}

// Summary says in plain words what the part does.
func (p *Part) Summary() words.Sentence { return words.Say("%s", words.Own(p.summary())) }

// Quoted is the start of the part, for naming it in a sentence.
func (p *Part) Quoted() words.Sentence { return words.Say("%s", words.Own(p.Text())) }

func (p *Part) summary() string {
	if p.does == "" {
		return "Run " + p.Text()
	}
	// In "Search {the input}", the braces hold what to say if there are no objects.
	before, rest, ok := strings.Cut(p.does, "{")
	if !ok {
		return p.does
	}
	objects, after, _ := strings.Cut(rest, "}")
	if len(p.objects) > 0 {
		objects = listShort(p.objects)
	}
	return strings.TrimSpace(before + objects + after)
}

// Text is the start of the part, in quotes, for naming it in a sentence.
func (p *Part) Text() string { return quoted(strings.Join(p.Words[:min(len(p.Words), 12)], " ")) }

// Minor reports whether the part only serves others, as cd and echo do.
func (p *Part) Minor() bool { return p.minor }

// Prefixes lists what a user might allow to cover the part, narrowest first.
// None is a bare interpreter or wrapper.
func (p *Part) Prefixes() [][]string {
	const longest, longestText = 8, 1000
	words := p.Words
	if p.Bare != nil {
		words = p.Bare
	}
	odd := func(word string) bool {
		return word == "" || len(word) > longestText || word == "*" || !Known(word) || strings.ContainsAny(word, "\n\"'")
	}
	if p.stem == 0 || p.stem > min(len(words), 2*longest) || slices.ContainsFunc(words[:p.stem], odd) {
		return nil
	}
	var prefixes [][]string
	exact := len(words) <= longest && !slices.ContainsFunc(words, func(word string) bool { return odd(word) || strings.Contains(word, " ") })
	if exact && p.Dangers != 0 {
		prefixes = append(prefixes, words)
	}
	if p.Dangers&(Deletes|LosesWork) == 0 && (prefixes == nil || p.stem < len(words)) {
		prefixes = append(prefixes, words[:p.stem])
	}
	return prefixes
}

// List joins phrases as a sentence would.
func List(phrases []string) string {
	if len(phrases) < 2 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:len(phrases)-1], ", ") + " and " + phrases[len(phrases)-1]
}

func quoted(word string) string { return "“" + shown(word) + "”" }

// shown makes a word fit for a sentence.
func shown(word string) string {
	const longest = 80
	if !Known(word) {
		word = strings.Map(func(r rune) rune {
			if isMark(r) {
				return '…'
			}
			return r
		}, word[:min(len(word), 4*longest)])
	}
	return words.Short(word, longest)
}

// listShort names the first few of some words.
func listShort(words []string) string {
	const most, longestPath = 3, 79
	var names []string
	for _, word := range words[:min(len(words), most)] {
		switch {
		case word == ".":
			word = "this folder"
		case strings.Contains(word, found):
			word = "the files found"
		case len(word) > longestPath && strings.Count(word, "/") > 2 && !strings.ContainsAny(word, " :") && !strings.Contains(word, ".."):
			// The end of a long path says the most.
			word = "…/" + path.Base(path.Dir(path.Clean(word))) + "/" + path.Base(word)
		}
		names = append(names, shown(word))
	}
	if len(words) > most {
		names = append(names, strconv.Itoa(len(words)-most)+" more")
	}
	return List(slices.Compact(names))
}
