package policy

import (
	"path/filepath"
	"slices"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/prefs"
)

// ruleSet has the grants of one scope: everywhere, a project or a session.
type ruleSet struct {
	byKind   map[action.RuleKind][]action.Rule
	prefixes prefixTree
	// extraFolders count as part of the project.
	extraFolders []string
}

func newRuleSet(rules []action.Rule, home string) *ruleSet {
	set := &ruleSet{}
	for _, rule := range rules {
		set.add(rule, home)
	}
	return set
}

func (s *ruleSet) add(rule action.Rule, home string) {
	if rule.Kind == action.PrefixRule {
		s.prefixes.addAllowed(prefs.Command{Prefix: rule.Value}, home)
		return
	}
	if s.byKind == nil {
		s.byKind = map[action.RuleKind][]action.Rule{}
	}
	s.byKind[rule.Kind] = append(s.byKind[rule.Kind], rule)
}

// grantsSwitch counts a sub-option's grant for its parent too, as turning it on would.
func (s *ruleSet) grantsSwitch(id prefs.ID) bool {
	return slices.ContainsFunc(s.byKind[action.SwitchRule], func(rule action.Rule) bool {
		granted := prefs.ID(rule.Value)
		return granted == id || granted.Switch().Parent == id
	})
}

// sortSavedRules files the grants and the extra folders by project.
func (p *Policy) sortSavedRules() {
	p.projects = map[string]*ruleSet{}
	for _, grant := range p.global.Grants {
		if grant.Project != "" {
			p.projectRules(grant.Project).add(grant.Rule, p.home)
		}
	}
	for project, folders := range p.global.ExtraFolders {
		set := p.projectRules(project)
		set.extraFolders = append(set.extraFolders, folders...)
	}
}

func (p *Policy) projectRules(project string) *ruleSet {
	name, ok := (&paths.Resolver{Home: p.home}).Join("", project)
	if !ok || project == "" {
		return &ruleSet{} // not a full path, so no project has it
	}
	name = filepath.Clean(name)
	if p.projects[name] == nil {
		p.projects[name] = &ruleSet{}
	}
	return p.projects[name]
}
