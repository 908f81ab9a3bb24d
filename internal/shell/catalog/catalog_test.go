package catalog

import (
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

func TestEntriesAreWellFormed(t *testing.T) {
	const roles = `? text any list entry read scan tree show write output wipe code dir glob rev url
		command rest`
	checkRoles := func(p *program, flags, operands string) {
		for flag := range strings.FieldsSeq(flags) {
			_, role, _ := strings.Cut(flag, "=")
			if !argv.HasPrefix(flag, "-", "/") ||
				p.style >= caseless && flag != strings.ToLower(flag) {
				t.Errorf("%s: %q can never match", p.names, flag)
			} else {
				operands += " " + strings.ReplaceAll(role, ",", " ")
			}
		}
		for role := range strings.FieldsSeq(operands) {
			if !argv.Among(roles, role) {
				t.Errorf("%s: %q is no role", p.names, role)
			}
		}
	}
	eachEntry(func(p *program, _ action.Shell) {
		checkRoles(p, p.flags, p.operands)
		if strings.Contains(p.does, "%") {
			t.Errorf("%s: %q would be read as a template's argument", p.names, p.does)
		}
		for _, v := range p.when {
			checkRoles(p, v.flags, v.operands)
		}
	})
	entries, seen := 0, map[string]bool{}
	for _, e := range catalogue {
		for _, p := range e.programs {
			entries++
			for name := range strings.FieldsSeq(p.names) {
				if seen[name] {
					t.Errorf("%s has two entries", name)
				}
				seen[name] = true
			}
		}
	}
	t.Logf("%d programs in %d entries, with %d examples", len(seen), entries, len(AllExamples()))
}
