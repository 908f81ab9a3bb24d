package catalog

import (
	"path"
	"strconv"
	"strings"

	"sayso/internal/reach"
	"sayso/internal/shell/argv"
)

// findTerm is a word of find's expression, with its value if it takes one.
type findTerm struct{ word, value string }

// findActions do something with a file, in place of printing its name.
const findActions = "-print -print0 -printf -ls -fprint -fprint0 -fls -delete -exec -execdir -ok -okdir"

// scan is find's way through a root: its expression, tried on each name.
func (s *search) scan(root string) reach.Scan {
	deepest := -1
	prunes := true
	for _, term := range s.terms {
		if term.word == "-maxdepth" {
			deepest = -1
			if depth, err := strconv.Atoi(term.value); err == nil {
				deepest = depth
			}
		}
		// -prune does nothing to a folder that is visited last, or not tested at all.
		prunes = prunes && !argv.Among("-depth -delete -mindepth", term.word)
	}
	try := func(name, kind string) *findTrial {
		trial := &findTrial{terms: s.terms, path: root, kind: kind}
		if name != "." {
			trial.path = strings.TrimSuffix(root, "/") + "/" + name
		}
		trial.run()
		return trial
	}
	scan := reach.Scan{
		Keeps:       func(name string) bool { return try(name, "").mayAct },
		ListsFolder: func(name string) bool { return try(name, "d").mayAct },
		Enters: func(name string) bool {
			isTooDeep := deepest >= 0 && strings.Count(name, "/")+1 >= deepest
			isPruned := prunes && try(name, "d").surelyPrunes
			return !isTooDeep && !isPruned
		},
	}
	if trial := (&findTrial{terms: s.terms, kind: "l"}); trial.run() {
		scan.Links = reach.ListsLinks
	}
	return scan
}

// answer is what a test can give, where Sayso does not know all about a file.
type answer struct{ canBeTrue, canBeFalse bool }

var (
	eitherAnswer = answer{true, true}
	yes          = answer{canBeTrue: true}
)

func exactly(isTrue bool) answer { return answer{isTrue, !isTrue} }

func (a answer) not() answer { return answer{a.canBeFalse, a.canBeTrue} }

func (a answer) and(b answer) answer {
	return answer{a.canBeTrue && b.canBeTrue, a.canBeFalse || b.canBeFalse}
}

func (a answer) or(b answer) answer { return a.not().and(b.not()).not() }

// chance says whether a term is reached.
type chance struct{ maybe, surely bool }

// after is the chance of a term that is only reached if a test was true.
func (c chance) after(test answer) chance {
	return chance{c.maybe && test.canBeTrue, c.surely && !test.canBeFalse}
}

// findTrial works an expression out for one file.
type findTrial struct {
	terms []findTerm
	// path is empty for any path. kind is as -type has it, or empty for any but a folder.
	path, kind string
	depth      int

	hasAction, mayAct, surelyPrunes bool
}

// run reports whether the file may be printed or acted on.
func (t *findTrial) run() bool {
	result := t.alternatives(chance{true, true})
	if len(t.terms) > 0 { // such as a comma
		t.mayAct = true
		t.surelyPrunes = false
	}
	t.mayAct = t.mayAct || !t.hasAction && result.canBeTrue
	return t.mayAct
}

func (t *findTrial) nextIs(words string) bool {
	return len(t.terms) > 0 && argv.Among(words, t.terms[0].word)
}

func (t *findTrial) take(words string) bool {
	found := t.nextIs(words)
	if found {
		t.terms = t.terms[1:]
	}
	return found
}

func (t *findTrial) alternatives(reached chance) answer {
	result := t.sequence(reached)
	for t.take("-o -or") {
		result = result.or(t.sequence(reached.after(result.not())))
	}
	return result
}

func (t *findTrial) sequence(reached chance) answer {
	result := yes
	for len(t.terms) > 0 && !t.nextIs("-o -or ) ,") && t.depth < argv.MaxDepth {
		if t.take("-a -and") {
			continue
		}
		result = result.and(t.negation(reached.after(result)))
	}
	return result
}

func (t *findTrial) negation(reached chance) answer {
	negated := false
	for t.take("! -not") {
		negated = !negated
	}
	result := t.primary(reached)
	if negated {
		return result.not()
	}
	return result
}

func (t *findTrial) primary(reached chance) answer {
	if len(t.terms) == 0 {
		return eitherAnswer
	}
	term := t.terms[0]
	t.terms = t.terms[1:]
	switch {
	case term.word == "(":
		t.depth++
		result := t.alternatives(reached)
		if t.take(")") {
			t.depth--
		}
		return result
	case term.word == "-prune":
		t.surelyPrunes = t.surelyPrunes || reached.surely
		return yes
	case argv.Among(findActions, term.word):
		t.hasAction = true
		t.mayAct = t.mayAct || reached.maybe
	case term.word == "-type" && len(term.value) == 1 && argv.Known(term.value):
		if t.kind != "" || term.value == "d" {
			return exactly(term.value == t.kind)
		}
	case argv.Among("-name -iname", term.word):
		return t.match(term, path.Base(t.path))
	case argv.Among("-path -ipath -wholename -iwholename", term.word):
		return t.match(term, t.path)
	case argv.Among("-maxdepth -mindepth -true", term.word):
		return yes
	}
	return eitherAnswer
}

func (t *findTrial) match(term findTerm, name string) answer {
	glob := term.value
	if strings.HasPrefix(term.word, "-i") {
		glob = strings.ToLower(glob)
		name = strings.ToLower(name)
	}
	matches, ok := reach.MatchName(glob, name)
	if !ok || t.path == "" {
		return eitherAnswer
	}
	return exactly(matches)
}
