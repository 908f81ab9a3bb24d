package agents

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"sayso/internal/action"
)

// Rule is one rule in an agent's own settings.
type Rule struct {
	// Text is the rule as the agent shows it.
	Text     string
	Decision action.Decision
	// Kind is Command, Read, Edit, Browser, MCP, or Other for any other tool.
	Kind action.Kind
	// Value is the start of a command, a gitignore pattern, a host or an MCP tool.
	// "*" is every one of them.
	Value string
	// Server is an MCP tool's. Base is the folder that a pattern starts from, and
	// is empty for the one that the agent works in.
	Server, Base string
	// Exact is set for a whole command.
	Exact bool
	// Widened is set if Value covers more than the rule, which has a wildcard in it.
	Widened bool
	// Meant is the prefix "git push" for a command such as "git push*".
	Meant string
	// Note is the reason that the rule gives.
	Note string
	// Project is the folder in which it holds. Empty is everywhere.
	Project string
	// Overridden is set if a later rule takes its place.
	Overridden bool
	// Shared is set if it came with a repository or from an employer.
	Shared bool
}

// Anything is the Value of a rule for every use of a tool.
const Anything = "*"

// CommandRule reads a command in which * stands for any text. A star that ends
// it makes it a prefix, which Sayso takes by whole words.
func CommandRule(pattern string) Rule {
	pattern = strings.TrimSpace(pattern)
	start, rest, hasStar := strings.Cut(pattern, "*")
	if !hasStar {
		return Rule{Kind: action.Command, Value: pattern, Exact: true}
	}
	endsWord := start == "" || strings.HasSuffix(start, " ")
	if rest == "" && endsWord {
		return Rule{Kind: action.Command, Value: cmp.Or(strings.TrimSpace(start), Anything)}
	}
	wholeWords := strings.TrimSpace(start[:strings.LastIndex(start, " ")+1])
	rule := Rule{Kind: action.Command, Value: cmp.Or(wholeWords, Anything), Widened: true}
	if last, _ := utf8.DecodeLastRuneInString(start); rest == "" && unicode.In(last, unicode.L, unicode.N) {
		rule.Meant = start
	}
	return rule
}

// Narrowed is the rule as its writer meant it, where that can be told.
func (r Rule) Narrowed() Rule {
	if r.Meant != "" {
		r.Value = r.Meant
		r.Widened = false
	}
	return r
}

// FullPattern is a path's pattern from the root, given where the agent works.
func (r Rule) FullPattern(workspace string) string {
	if r.Value == Anything && r.Base == "" {
		return Anything
	}
	return path.Join(filepath.ToSlash(cmp.Or(r.Base, workspace)), r.Value)
}

// AllowRules sorts an agent's allow rules into those that count in Sayso and the rest.
func AllowRules(rules []Rule, workspace string) action.OwnRules {
	var own action.OwnRules
	for _, rule := range rules {
		if rule.Decision != action.Allow {
			continue
		}
		if narrow := rule.Narrowed(); !rule.Shared && !narrow.Widened {
			add(&own.Users, narrow, workspace)
		}
		switch {
		case rule.Kind == action.Edit && rule.Base == "":
			// The pattern follows the agent from folder to folder.
			own.Others.Edit = append(own.Others.Edit, Anything)
		case rule.Shared || rule.Widened:
			add(&own.Others, rule, workspace)
		}
	}
	return own
}

func add(to *action.AllowRules, rule Rule, workspace string) {
	switch {
	case rule.Kind == action.Command && rule.Exact:
		to.Commands = append(to.Commands, rule.Value)
	case rule.Kind == action.Command:
		to.Prefixes = append(to.Prefixes, rule.Value)
	case rule.Kind == action.Read:
		to.Read = append(to.Read, rule.FullPattern(workspace))
	case rule.Kind == action.Edit:
		to.Edit = append(to.Edit, rule.FullPattern(workspace))
	case rule.Kind == action.Browser:
		to.Hosts = append(to.Hosts, rule.Value)
	case rule.Kind == action.MCP:
		to.Tools = append(to.Tools, action.Tool{Server: rule.Server, Name: rule.Value})
	}
}
