package catalog_test

import (
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/internal/policy"
	"sayso/internal/shell/catalog"
	"sayso/prefs"
)

func TestCatalogueExamples(t *testing.T) {
	home := fixture.New(t)
	balanced := prefs.Default()
	balanced.Allow = append(balanced.Allow, prefs.Edit)
	fresh := policy.New(prefs.Default(), nil)
	editing := policy.New(balanced, nil)
	for _, e := range catalog.AllExamples() {
		if !home.CanJudge(e.Command) {
			continue
		}
		a := &action.Action{Kind: action.Command, Command: e.Command, Shell: e.Shell,
			Workspace: home.Project}
		got, j := "asks", editing.Judge(a, nil)
		if first := fresh.Judge(a, nil); first.Decision == action.Allow {
			got = "safe"
		} else if j.Decision == action.Allow {
			got = "edit"
			j = first
		}
		if fault := fixture.FaultInWording(j.Summary, j.Stakes(policy.CopiesKept), j.Why); fault != "" {
			t.Errorf("%q: %s", e.Command, fault)
		}
		if got != e.Column {
			t.Errorf("%q is %s, want %s: %s", e.Command, got, e.Column, j.Verdict().Reason)
		}
	}
}
