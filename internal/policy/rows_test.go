package policy

import (
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

func TestRows(t *testing.T) {
	home := fixture.New(t)
	fresh, editing := New(prefs.Default(), nil), New(balanced(), nil)
	for _, r := range readRows(t) {
		if !home.CanJudge(r.command) {
			continue
		}
		for p, want := range map[*Policy]action.Decision{fresh: r.fresh, editing: r.balanced} {
			if j := p.Judge(command(home, r.command), nil); j.Decision != want {
				t.Errorf("%q under %s: got %s: %s", r.command, p.global.Summary(), j.Decision, j.Verdict().Reason)
			}
		}
	}
}
