package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
	"sayso/internal/shell/catalog"
	"sayso/internal/words"
	"sayso/prefs"
)

// agentRules are the user's own allow rules in the agent that asks. They count as
// allowed prefixes do: only with a switch on, and never in a pinned project.
type agentRules struct {
	action.AllowRules
	prefixes prefixTree
}

// addAgentRules takes up the user's rules, and reports whether any could count.
func (r *reading) addAgentRules(rules action.AllowRules) bool {
	count := len(rules.Prefixes) + len(rules.Commands) + len(rules.Read) + len(rules.Edit) +
		len(rules.Hosts) + len(rules.Tools)
	if count == 0 || r.here.pin != nil {
		return false
	}
	r.agent.AllowRules = rules
	for i, text := range slices.Concat(rules.Prefixes, rules.Commands) {
		isExact := i >= len(rules.Prefixes)
		parsed, _, err := prefs.ParsePrefix(text)
		if err != nil || len(parsed) == 0 || isExact && strings.HasSuffix(text, "*") {
			continue
		}
		p := newPrefix(prefs.Command{Prefix: text, Exact: isExact}, parsed, r.home)
		p.isAgents = true
		r.agent.prefixes.add(p.words, p)
	}
	return true
}

// agentsMatches lists the agent's prefixes that start a part.
func (c *coverage) agentsMatches(part *shell.Part) []match {
	if c.isVisit {
		return nil
	}
	return c.agent.prefixes.matches(part, false)
}

// isBare reports a prefix that names only an interpreter or a wrapper, and not
// what that runs in a part.
func (m match) isBare(part *shell.Part) bool {
	if m.exact {
		return false
	}
	written := outermostTask(part)
	if written != m.start && len(written.Words) > 0 {
		return !slices.Contains(m.words[1:], written.Words[0]) || bareInterpreter(written, len(m.rest))
	}
	return bareInterpreter(m.start, len(m.rest))
}

// bareInterpreter reports whether the code that a part runs is only named in its last
// words. An installer is no interpreter.
func bareInterpreter(part *shell.Part, last int) bool {
	all := part.Words
	if part.Bare != nil {
		all = part.Bare
	}
	named := all[:max(0, len(all)-last)]
	if part.Dangers&runsUnseenCode == 0 || slices.ContainsFunc(named, catalog.TakesPackages) {
		return false
	}
	return part.PrefixLength == 0 || len(named) < part.PrefixLength
}

// useAgentsRule reports whether one of some rules fits while a switch is on,
// giving it the credit.
func (c *coverage) useAgentsRule(id prefs.ID, rules []string, fits func(string) bool) bool {
	if c.isVisit || len(rules) == 0 || !c.isOn(id) {
		return false
	}
	i := slices.IndexFunc(rules, fits)
	if i >= 0 {
		c.creditAgentsRule(rules[i])
	}
	return i >= 0
}

func (c *coverage) creditAgentsRule(text string) {
	name := words.Say("your rule “%s” in the agent", words.Name(text))
	c.addCredit(credit{action.Rule{Value: text}, name, name})
}

// useAgentsPath extends reading or editing beyond the project, if that is on inside it.
func (c *coverage) useAgentsPath(e action.Effect, need folderNeed) bool {
	id, patterns := prefs.Read, c.agent.Read
	if need.kind == action.EditRule {
		id, patterns = prefs.Edit, c.agent.Edit
	}
	used := c.useAgentsRule(id, patterns, func(pattern string) bool { return c.patternHolds(pattern, e) })
	c.asEdit = c.asEdit || used && id == prefs.Edit
	return used
}

// patternHolds reports whether an agent's pattern takes in all of an effect. One
// that starts in the home folder or above it is as good as a wildcard.
func (s *site) patternHolds(pattern string, e action.Effect) bool {
	start, glob := splitPattern(pattern)
	if !filepath.IsAbs(start) || !s.holds(start, e.Path, e.Named) {
		return false
	}
	folder := s.realPath(start)
	switch {
	case s.tooWide(folder):
		return false
	case glob == "" || glob == "**":
		return true
	case e.Tree:
		return false
	}
	var matcher gitignore.Matcher
	matcher.AddPatterns([]byte("/"+glob), "")
	rest, _ := paths.Rel(folder, e.Path)
	return matcher.MatchPath(filepath.ToSlash(rest), false)
}

// splitPattern parts a pattern before its first step with a wildcard.
func splitPattern(pattern string) (start, glob string) {
	wild := strings.IndexAny(pattern, `*?[{\`)
	if wild < 0 {
		return filepath.Clean(pattern), ""
	}
	cut := strings.LastIndex(pattern[:wild], "/") + 1
	return filepath.Clean(pattern[:cut]), pattern[cut:]
}

// useAgentsHost needs the switch of allowed prefixes. The browser's would cover every host.
func (c *coverage) useAgentsHost(host string) bool {
	isHost := func(rule string) bool { return strings.EqualFold(rule, host) }
	return c.useAgentsRule(prefs.SafeCommands, c.agent.Hosts, isHost)
}

// useAgentsTool needs the switch of marked tools, or that of allowed prefixes.
func (c *coverage) useAgentsTool(s *step) bool {
	isRule := s.Tool != "*" && slices.Contains(c.agent.Tools, action.Tool{Server: s.Server, Name: s.Tool})
	if c.isVisit || !isRule || !c.isOn(prefs.MCP) && !c.isOn(prefs.SafeCommands) {
		return false
	}
	c.creditAgentsRule(s.Subject())
	return true
}
