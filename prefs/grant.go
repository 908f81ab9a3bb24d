package prefs

import (
	"cmp"
	"fmt"
	"strings"

	"sayso/internal/action"
	"sayso/internal/words"
)

// Grant is a rule that holds in one project, or everywhere if Project is empty.
type Grant struct {
	action.Rule
	Project string `json:"project,omitempty"`
	// From is empty for Always.
	From Origin `json:"from,omitempty"`
}

func (g Grant) asRule() Rule {
	return Rule{
		Kind: RuleKind(g.Kind), Value: g.Value, Server: g.Server,
		Project: g.Project, From: cmp.Or(g.From, Always),
	}
}

func (r Rule) asGrant() Grant {
	grant := Grant{Project: r.Project}
	grant.Rule = action.Rule{Kind: action.RuleKind(r.Kind), Value: r.Value, Server: r.Server}
	if r.From != Always {
		grant.From = r.From
	}
	return grant
}

// Describe names what some rules allow, as in "reading files in /data".
func Describe(rules ...action.Rule) words.Sentence {
	var list words.List
	for _, rule := range rules {
		list = append(list, describe(rule))
	}
	return words.Say("%s", list)
}

func describe(rule action.Rule) words.Sentence {
	value := words.Note(rule.Value)
	switch rule.Kind {
	case action.PrefixRule:
		return words.Say("commands that start with “%s”", value)
	case action.ReadRule:
		return words.Say("reading files in %s", value)
	case action.EditRule:
		return words.Say("editing files in %s", value)
	case action.HostRule:
		return words.Say("pages from %s", value)
	case action.ToolRule:
		return words.Say("the tool %s of %s", value, words.Note(rule.Server))
	default:
		return words.Quoted(words.Own(ID(rule.Value).Switch().Label))
	}
}

func (g Grant) check() error {
	switch g.Kind {
	case action.PrefixRule, action.ReadRule, action.EditRule, action.HostRule, action.ToolRule:
		if strings.TrimSpace(g.Value) == "" {
			return fmt.Errorf("a grant of kind %q needs a value", g.Kind)
		}
		return nil
	case action.SwitchRule:
		return ID(g.Value).check()
	}
	const kinds = "prefix, read-folder, edit-folder, host, mcp-tool or switch"
	return fmt.Errorf("%q is not a kind of grant; use %s", g.Kind, kinds)
}
