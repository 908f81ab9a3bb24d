package project

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/fixture"
)

// scratchHome makes an empty home folder, with no views left from other tests.
func scratchHome(tb testing.TB) string {
	tb.Helper()
	home := fixture.New(tb)
	must(tb, os.RemoveAll(home.Project))
	tb.Cleanup(func() { DropIdle(0) })
	return home.Dir
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func write(tb testing.TB, dir, name, text string) {
	tb.Helper()
	path := filepath.Join(dir, name)
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(text), 0o644))
}

// git runs the real git, in the scratch home folder's settings.
func git(tb testing.TB, dir, arguments string) string {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tb.Skip("git is not installed")
	}
	const settings = "-c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "
	command := exec.Command("git", strings.Fields(settings+arguments)...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GIT_CONFIG_NOSYSTEM=1")
	output, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("git %s: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func newRepository(tb testing.TB, home, name string) string {
	tb.Helper()
	git(tb, home, "init -q -b main "+name)
	dir := filepath.Join(home, name)
	git(tb, dir, "commit -q --allow-empty -m first")
	return dir
}

func TestFind(t *testing.T) {
	home := scratchHome(t)
	app := newRepository(t, home, "app")
	newRepository(t, home, "lib")
	git(t, app, "worktree add -q -b fix ../app-fix")
	git(t, app, "worktree add -q --detach .claude/worktrees/try")
	git(t, app, "submodule add -q ../lib lib")
	git(t, filepath.Join(app, "lib"), "worktree add -q -b next ../../lib-next")
	git(t, home, "clone -q --bare app bare.git")
	git(t, filepath.Join(home, "bare.git"), "worktree add -q ../from-bare main")
	git(t, home, "clone -q --bare app hub/.bare")
	write(t, home, "hub/.git", "gitdir: ./.bare\r\n")
	git(t, filepath.Join(home, "hub"), "worktree add -q main main")
	git(t, home, "init -q -b main")
	write(t, home, "pretender/.git", "gitdir: ../app/.git/worktrees/app-fix\n")
	write(t, home, "broken/.git", "gitdir: ../nowhere\n")
	write(t, home, "app/empty/.git/nothing", "")

	type answer struct{ root, checkout, branch string }
	for workspace, want := range map[string]answer{
		"app":                       {"app", "app", "main"},
		"app/src/not/made/yet":      {"app", "app", "main"},
		"app/empty":                 {"app", "app", "main"},
		"app-fix/src":               {"app", "app-fix", "fix"},
		"app/.claude/worktrees/try": {"app", "app/.claude/worktrees/try", ""},
		"app/lib":                   {"app/lib", "app/lib", "main"},
		"lib-next":                  {"app/lib", "lib-next", "next"},
		"from-bare":                 {"bare.git", "from-bare", "main"},
		"hub/main":                  {"hub", "hub/main", "main"},
		"notes/today":               {"notes/today", "notes/today", ""},
		"pretender":                 {"pretender", "pretender", "fix"},
		"broken/src":                {"broken/src", "broken/src", ""},
	} {
		found, ok := Find(filepath.Join(home, workspace), home)
		got := answer{relative(home, found.Root), relative(home, found.Checkout), found.Branch()}
		if !ok || got != want {
			t.Errorf("%s: got %v (%t), want %v", workspace, got, ok, want)
		}
	}
	for _, workspace := range []string{"", "relative", home, filepath.Dir(home), string(filepath.Separator)} {
		if found, ok := Find(workspace, home); ok {
			t.Errorf("%q is the project %s", workspace, found.Root)
		}
	}
}

func relative(from, path string) string {
	rest, _ := filepath.Rel(from, path)
	return filepath.ToSlash(rest)
}

func TestAWorktreeMustPointBack(t *testing.T) {
	home := scratchHome(t)
	app := newRepository(t, home, "app")
	other := newRepository(t, home, "other")
	git(t, app, "worktree add -q ../kept")
	git(t, app, "worktree add -q ../removed")
	must(t, os.RemoveAll(filepath.Join(home, "removed")))
	write(t, app, ".git/worktrees/claimed/gitdir", filepath.Join(other, ".git"))
	write(t, app, ".git/worktrees/claimed/commondir", "../..")

	found, _ := Find(app, home)
	if got := found.Worktrees(); !slices.Equal(got, []string{filepath.Join(home, "kept")}) {
		t.Errorf("got %q", got)
	}
}

func TestLabels(t *testing.T) {
	want := map[string]string{}
	for root, label := range map[string]string{
		"/u/bakery": "bakery", "/u/work/api": "work/api", "/u/a/x/api": "a/x/api", "/u/b/x/api": "b/x/api",
		"/srv/web": "/srv/web", "/old/srv/web": "old/srv/web",
	} {
		want[filepath.FromSlash(root)] = filepath.FromSlash(label)
	}
	roots := slices.Collect(maps.Keys(want))
	if got := Labels(append(roots, roots...)); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkFind(b *testing.B) {
	home := fixture.New(b)
	for b.Loop() {
		Find(home.Project, home.Dir)
	}
}
