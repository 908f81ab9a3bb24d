package policy

import (
	"fmt"
	"testing"

	"sayso/internal/fixture"
)

func TestASearchThatFollowsLinksIsJudgedByThemAll(t *testing.T) {
	home := fixture.New(t)
	for i := range 3100 {
		home.Write(t, fmt.Sprintf("many/%d", i), "")
	}
	for _, name := range []string{"many/deep/a", "packaged/node_modules/a", "hop/a", "loop/a"} {
		home.Write(t, name, "")
	}
	if !home.Links || !home.Link("many/deep/key", "../../../.ssh/id_ed25519") ||
		!home.Link("packaged/node_modules/out", "../../../elsewhere") ||
		!home.Link("hop/next", "../packaged") || !home.Link("loop/again", ".") {
		t.Skip("no symbolic links here")
	}
	p := New(balanced(), nil)
	expect(t, home, p, ask, "grep -R x many\nrg -L x packaged\ngrep -R x hop")
	expect(t, home, p, allow, "grep -r x many\ngrep -R x loop")
}
