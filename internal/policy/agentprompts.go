package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
	"sayso/prefs"
)

// agentWillAsk reports whether the agent is sure to ask about a request if Sayso
// says nothing. A wrong yes would let it run unasked, so a rule counts here
// wherever it might match.
func (r *reading) agentWillAsk(prompts action.Prompts, own action.OwnRules) bool {
	if !own.Complete {
		return false
	}
	rules := action.AllowRules{
		Prefixes: slices.Concat(own.Users.Prefixes, own.Others.Prefixes),
		Commands: slices.Concat(own.Users.Commands, own.Others.Commands),
		Edit:     slices.Concat(own.Users.Edit, own.Others.Edit),
		Hosts:    slices.Concat(own.Users.Hosts, own.Others.Hosts),
		Tools:    slices.Concat(own.Users.Tools, own.Others.Tools),
	}
	return slices.ContainsFunc(r.steps, func(s *step) bool {
		switch s.Kind {
		case action.Command:
			return prompts.Commands && r.hasUnallowedProgram(s, rules)
		case action.Edit:
			return prompts.Edits && !r.mayEdit(rules, s)
		case action.Browser:
			return prompts.Pages && !mayFetch(rules, s)
		case action.MCP:
			return prompts.Tools && !mayCall(rules, s)
		default:
			return false
		}
	})
}

// hasUnallowedProgram looks for a program that does more than look, and that no
// rule may match, be it by itself or by what runs it or is run by it.
func (r *reading) hasUnallowedProgram(s *step, allowed action.AllowRules) bool {
	// Denied prefixes are the ones that match loosely.
	var rules prefixTree
	for _, text := range slices.Concat(allowed.Prefixes, allowed.Commands) {
		rules.addDenied(prefs.Command{Prefix: surestStart(text)}, r.home)
	}
	// Both are keyed by the part that the others come from.
	mayBeAllowed := map[*shell.Part]bool{}
	doesMoreThanLook := map[*shell.Part]bool{}
	for _, part := range s.parts {
		root := part
		for root.Parent != nil {
			root = root.Parent
		}
		if part.Dangers != 0 || hasEffect(part, action.Unknown) {
			doesMoreThanLook[root] = len(root.Words) > 0
		}
		found := denialSearch{part: part}
		if program(part) != "" && !part.InTask {
			found.search(&rules)
		}
		if found.longest != nil || found.unsure || part.Unidentified || rules.hasStar() {
			mayBeAllowed[root] = true
		}
	}
	for root, does := range doesMoreThanLook {
		if does && !mayBeAllowed[root] {
			return true
		}
	}
	return false
}

// surestStart cuts a rule to the words that every command which it allows must start with.
func surestStart(rule string) string {
	var start []string
	for _, word := range strings.Fields(strings.TrimSuffix(rule, ":*")) {
		if strings.ContainsAny(word, "*?[]{}()<>|&;$`'\"\\,") {
			break
		}
		if len(start) > 0 || !prefs.IsAssignment(word) {
			start = append(start, word)
		}
	}
	return prefs.Prefix(start).String()
}

func (s *site) mayEdit(rules action.AllowRules, edit *step) bool {
	return slices.ContainsFunc(rules.Edit, func(pattern string) bool {
		start, _ := splitPattern(pattern)
		return !filepath.IsAbs(start) || slices.ContainsFunc(edit.files, func(e action.Effect) bool {
			seemsTo := paths.Within(start, filepath.Clean(e.Named))
			return e.Path == "" || seemsTo || s.holds(start, e.Path, e.Named)
		})
	})
}

func mayFetch(rules action.AllowRules, page *step) bool {
	host, ok := shell.Host(page.URL)
	return !ok || slices.ContainsFunc(rules.Hosts, func(rule string) bool {
		ending := strings.TrimPrefix(rule[strings.LastIndex(rule, "*")+1:], ".")
		return strings.Contains(strings.ToLower(host), strings.ToLower(ending))
	})
}

func mayCall(rules action.AllowRules, call *step) bool {
	mayBe := func(rule, name string) bool {
		return strings.Contains(rule, "*") || strings.EqualFold(rule, name)
	}
	return call.Tool == "" || slices.ContainsFunc(rules.Tools, func(tool action.Tool) bool {
		return mayBe(tool.Server, call.Server) && mayBe(tool.Name, call.Tool)
	})
}
