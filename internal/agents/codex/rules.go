package codex

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/places"
	"sayso/internal/textfile"
)

// Rules are calls of prefix_rule in Starlark: see developers.openai.com/codex/rules.
// Sayso reads those that are written out, and runs nothing.

// RulesEnding ends the name of a file of rules.
const RulesEnding = ".rules"

// maxChoices bounds the prefixes that one rule stands for.
const maxChoices = 1000

// Rules lists the user's rules. Those in a project's folder are the repository's.
func Rules() ([]agents.Rule, error) { return rulesOf(Agent.Folder(), &agents.Files{}) }

func rulesOf(folder string, files *agents.Files) ([]agents.Rule, error) {
	folder = files.Note(filepath.Join(folder, "rules"))
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var rules []agents.Rule
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != RulesEnding {
			continue
		}
		more, err := readRules(files.Note(filepath.Join(folder, entry.Name())))
		if err != nil {
			return nil, err
		}
		rules = append(rules, more...)
	}
	return rules, nil
}

var cachedRules agents.Cache[action.OwnRules]

// ownRules are never complete, since the sandbox lets most commands run unasked.
func ownRules(folder string) action.OwnRules {
	return cachedRules.Get(folder, func(files *agents.Files) action.OwnRules {
		rules, _ := rulesOf(folder, files) // Codex too drops them all over one fault
		return agents.AllowRules(rules, "")
	})
}

func readRules(path string) ([]agents.Rule, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	file, err := (&syntax.FileOptions{}).Parse(path, text, 0)
	if err != nil {
		// The parser's own words may quote the file.
		fault, _ := errors.AsType[syntax.Error](err)
		const message = "%s: line %d: this is no rule; look for a missing comma, quote or bracket there"
		return nil, fmt.Errorf(message, path, fault.Pos.Line)
	}
	var rules []agents.Rule
	for _, statement := range file.Stmts {
		read, understood := readStatement(statement)
		if !understood {
			start, _ := statement.Span()
			place := fmt.Sprintf("%s:%d", filepath.Base(path), start.Line)
			read = []agents.Rule{{Text: place, Kind: action.Other}}
		}
		rules = append(rules, read...)
	}
	return rules, nil
}

// RulesIn reads one file that the user has chosen.
func RulesIn(path string) ([]agents.Rule, error) {
	rules, err := readRules(path)
	for i := range rules {
		rules[i].Project = projectOf(path)
	}
	return rules, err
}

// projectOf is the folder whose .codex/rules holds a file, unless that is the user's own.
func projectOf(path string) string {
	folder := filepath.Dir(filepath.Dir(path))
	if filepath.Base(folder) != ".codex" || folder == Agent.Folder() || filepath.Dir(folder) == places.Home() {
		return ""
	}
	return filepath.Dir(folder)
}

func readStatement(statement syntax.Stmt) (rules []agents.Rule, understood bool) {
	arguments, isRule := ruleArguments(statement)
	if !isRule {
		return nil, false
	}
	decision := action.Allow
	if given := arguments["decision"]; given != nil {
		name, _ := stringOf(given)
		decisions := map[string]action.Decision{"allow": action.Allow, "prompt": action.Ask, "forbidden": action.Deny}
		decision = decisions[name]
	}
	note, _ := stringOf(arguments["justification"])
	for _, prefix := range prefixes(arguments["pattern"]) {
		rule := agents.Rule{Text: prefix, Decision: decision, Kind: action.Command, Value: prefix, Note: note}
		rules = append(rules, rule)
	}
	return rules, decision != "" && len(rules) > 0
}

// ruleArguments gives the arguments of a call of prefix_rule by their names.
func ruleArguments(statement syntax.Stmt) (arguments map[string]syntax.Expr, isRule bool) {
	expression, isExpression := statement.(*syntax.ExprStmt)
	if !isExpression {
		return nil, false
	}
	call, isCall := expression.X.(*syntax.CallExpr)
	if !isCall || nameOf(call.Fn) != "prefix_rule" {
		return nil, false
	}
	inOrder := []string{"pattern", "decision", "match", "not_match", "justification"}
	arguments = map[string]syntax.Expr{}
	for i, argument := range call.Args {
		_, isUnpacked := argument.(*syntax.UnaryExpr)
		if isUnpacked || i >= len(inOrder) {
			return nil, false
		}
		name := inOrder[i]
		if named, ok := argument.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			name = nameOf(named.X)
			argument = named.Y
		}
		if !slices.Contains(inOrder, name) || arguments[name] != nil {
			return nil, false
		}
		arguments[name] = argument
	}
	return arguments, true
}

// prefixes spells out a pattern, in which a list stands for a choice of words.
func prefixes(pattern syntax.Expr) []string {
	list, isList := pattern.(*syntax.ListExpr)
	if !isList || len(list.List) == 0 {
		return nil
	}
	starts := []string{""}
	for _, item := range list.List {
		choices := []syntax.Expr{item}
		if inner, ok := item.(*syntax.ListExpr); ok {
			choices = inner.List
		}
		if len(starts)*len(choices) > maxChoices {
			return nil
		}
		var longer []string
		for _, choice := range choices {
			word, ok := wordOf(choice)
			if !ok {
				return nil
			}
			for _, start := range starts {
				longer = append(longer, strings.TrimLeft(start+" "+word, " "))
			}
		}
		starts = longer
	}
	return starts
}

// wordOf quotes an argument, so that it stays one word and is no wildcard.
func wordOf(e syntax.Expr) (word string, ok bool) {
	word, ok = stringOf(e)
	switch {
	case !ok || word == "" || word == agents.Anything:
		return "", false
	case !strings.ContainsAny(word, " \t\r\n,;&|<>()`$*\"'"):
		return word, true
	case strings.Contains(word, "'"):
		return `"` + word + `"`, !strings.Contains(word, `"`)
	}
	return "'" + word + "'", true
}

func stringOf(e syntax.Expr) (text string, ok bool) {
	literal, isLiteral := e.(*syntax.Literal)
	if !isLiteral {
		return "", false
	}
	text, ok = literal.Value.(string)
	return text, ok
}

func nameOf(e syntax.Expr) string {
	if name, ok := e.(*syntax.Ident); ok {
		return name.Name
	}
	return ""
}
