package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/internal/fixture"
)

// finds checks that a search is whole and gives the files named, from dir.
func finds(t *testing.T, dir string, query Query, want string) {
	t.Helper()
	files, err := Search(dir, query)
	var got []string
	for _, file := range files {
		got = append(got, relative(dir, file.Path))
	}
	slices.Sort(got)
	if err != nil || !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
		t.Errorf("got %q (%v), want %q", got, err, strings.Fields(want))
	}
}

func TestSearchPicksByTraitsAndName(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, ".gitignore", "\ufeff.env\r\nconf/\r\n")
	for _, name := range []string{"conf/tls.key", "src/db.secrets.json", "node_modules/a/test.pem", ".ci/id_rsa"} {
		home.Write(t, name, "")
	}
	dir := home.Project
	finds(t, dir, Query{Any: Secret}, ".env .ci/id_rsa conf/tls.key src/db.secrets.json node_modules/a/test.pem")
	finds(t, dir, Query{Any: Secret, Skip: Ignored | Hidden | Generated}, "src/db.secrets.json")
	finds(t, dir, Query{Any: Ignored}, ".env conf/tls.key")
	finds(t, dir, Query{Any: Protected, Skip: GitData}, "AGENTS.md .vscode/tasks.json .claude/settings.json")
	finds(t, dir, Query{Name: func(name string) bool { return name == "config" }}, ".git/config")
	if home.Links {
		finds(t, dir, Query{Any: Link}, "out harmless.txt")
	}
	// A tool looks in the folder that it is given, whatever is said of that folder.
	finds(t, filepath.Join(dir, "conf"), Query{Skip: Ignored}, "tls.key")
	finds(t, filepath.Join(dir, ".ci"), Query{Skip: Hidden}, "id_rsa")
	finds(t, dir, Query{Any: Ignored}, ".env conf/tls.key")
}

func TestExceptionsLetASearchIn(t *testing.T) {
	home := fixture.New(t)
	reached := Query{Any: Secret, Skip: Ignored | Hidden}
	home.Write(t, ".env.test", "")
	home.Write(t, "src/.env.local", "")
	home.Write(t, ".gitignore", ".env*\n")
	finds(t, home.Project, reached, "")
	home.Write(t, ".gitignore", ".env*\n!.env.test\n")
	finds(t, home.Project, reached, ".env.test")
	home.Write(t, "src/.rgignore", "!.env.local\n")
	finds(t, home.Project, reached, ".env.test src/.env.local")
	home.Write(t, "../.ignore", "!project/.env\n")
	finds(t, home.Project, reached, ".env .env.test src/.env.local")
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	home := scratchHome(t)
	app := newRepository(t, home, "app")
	write(t, home, ".gitconfig", "[Core]\n\texcludesfile = \"~/my ignores\" # mine\n")
	write(t, home, "my ignores", "*.swp\n*.tmp\n")
	write(t, app, ".git/info/exclude", "/private\n")
	write(t, app, ".gitignore", "*.log\n!keep.log\nout/\ndocs/**/*.pdf\n!a.tmp\n")
	write(t, app, "sub/.gitignore", "!out/\n/only\n")
	for _, folder := range []string{".", "sub", "sub/out", "out", "docs/a", "sub/deep"} {
		for name := range strings.FieldsSeq("a.log keep.log a.swp a.tmp b.tmp private only a.pdf a.go") {
			write(t, app, filepath.Join(folder, name), "")
		}
	}
	for _, dir := range []string{app, filepath.Join(app, "sub")} {
		finds(t, dir, Query{Skip: Ignored | GitData}, git(t, dir, "ls-files --others --exclude-standard"))
	}
}

func TestIgnoreRulesStopAtARepositorysEdge(t *testing.T) {
	dir := filepath.Join(scratchHome(t), "work")
	write(t, dir, ".gitignore", "*.log\n")
	write(t, dir, "inner/.git/HEAD", "")
	write(t, dir, "inner/.gitignore", "*.tmp\n")
	for _, name := range []string{"a.log", "inner/a.log", "inner/a.tmp"} {
		write(t, dir, name, "")
	}
	finds(t, dir, Query{Any: Ignored}, "inner/a.tmp")
	write(t, dir, ".git/HEAD", "")
	finds(t, dir, Query{Any: Ignored}, "a.log inner/a.tmp")
}

func TestWhatCannotBeReadIsReported(t *testing.T) {
	for _, name := range []string{".", "src", ".gitignore"} {
		home := fixture.New(t)
		before := Changes(home.Project, Mark{})
		fixture.Unreadable(t, filepath.Join(home.Project, name), func() {
			if _, err := Search(home.Project, Query{Any: Secret}); !errors.Is(err, fs.ErrPermission) {
				t.Errorf("%s: a search gives %v", name, err)
			}
			if delta := Changes(home.Project, before.Mark); len(delta.Gaps) == 0 || len(delta.Gone) > 0 {
				t.Errorf("%s: the gaps are %v, and %q are gone", name, delta.Gaps, delta.Gone)
			}
		})
		finds(t, home.Project, Query{Any: Secret}, ".env")
	}
}

func TestAnUnreadableFolderSpoilsOnlySearchesThatReachIt(t *testing.T) {
	home := fixture.New(t)
	fixture.Unreadable(t, filepath.Join(home.Project, "node_modules"), func() {
		finds(t, home.Project, Query{Any: Secret, Skip: Generated}, ".env")
		finds(t, filepath.Join(home.Project, "src"), Query{}, "app.js util.js")
	})
	if _, err := Search(filepath.Join(home.Project, "missing"), Query{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder gives %v", err)
	}
}

func TestAPassedLimitIsReported(t *testing.T) {
	home := fixture.New(t)
	w := &walk{view: viewOf(home.Project), visit: func(place) {}, folders: MaxFolders - 2}
	w.run(home.Project, true)
	if len(w.gaps) != 1 || !errors.Is(w.gaps[0], ErrTooMany) {
		t.Errorf("got %v", w.gaps)
	}
}

func TestAStuckProjectDelaysNoOther(t *testing.T) {
	home := fixture.New(t)
	stuck := make(chan struct{})
	release := make(chan struct{})
	hang := sync.OnceFunc(func() {
		close(stuck)
		<-release
	})
	var searching sync.WaitGroup
	searching.Go(func() {
		finds(t, home.Project, Query{Any: Secret, Name: func(string) bool {
			hang()
			return true
		}}, ".env")
	})
	<-stuck
	finds(t, filepath.Join(home.Dir, "elsewhere"), Query{}, "data.txt")
	if left := DropIdle(0); left != 0 {
		t.Errorf("%d views are left", left)
	}
	close(release)
	searching.Wait()
}

func TestManyCallersShareAFewViews(t *testing.T) {
	home := scratchHome(t)
	var callers sync.WaitGroup
	for i := range 4 * maxViews {
		dir := filepath.Join(home, fmt.Sprint("work", i%(2*maxViews)))
		write(t, dir, "a/.env", "")
		callers.Go(func() {
			for range 20 {
				finds(t, dir, Query{Any: Secret}, "a/.env")
			}
		})
	}
	callers.Wait()
	if left := DropIdle(time.Hour); left != maxViews {
		t.Errorf("%d views are kept", left)
	}
}

// BenchmarkLargeProject has 100,000 files in 10,000 folders, and 100 ignore files.
func BenchmarkLargeProject(b *testing.B) {
	home := fixture.New(b)
	var ignores strings.Builder
	for i := range 30 {
		fmt.Fprintf(&ignores, "*.ext%d\nfolder%d/\n", i, i)
	}
	home.Write(b, ".gitignore", ignores.String())
	for i := range 100_000 {
		home.Write(b, fmt.Sprintf("packages/p%d/module%d/component-%d.ts", i/1000, i/10%100, i), "")
		if i%1000 == 0 {
			home.Write(b, fmt.Sprintf("packages/p%d/.gitignore", i/1000), "dist\n")
		}
	}
	search := func() {
		_, err := Search(home.Project, Query{Any: Secret | Link, Skip: Ignored})
		must(b, err)
	}
	b.Run("cold search", func(b *testing.B) {
		for b.Loop() {
			DropIdle(0)
			search()
		}
	})
	b.Run("warm search after an edit", func(b *testing.B) {
		for b.Loop() {
			home.Write(b, "src/app.js", "")
			search()
		}
	})
	b.Run("changes after an edit", func(b *testing.B) {
		mark := Changes(home.Project, Mark{}).Mark
		for b.Loop() {
			home.Write(b, "src/app.js", "")
			mark = Changes(home.Project, mark).Mark
		}
	})
	b.Run("warm search without watches", func(b *testing.B) {
		DropIdle(0)
		limitWatches(b, 0)
		before := heapSize()
		search()
		held := heapSize() - before
		time.Sleep(coarsestTick)
		search()
		for b.Loop() {
			search()
		}
		b.ReportMetric(held/1e6, "MB-held")
	})
	must(b, os.RemoveAll(home.Project))
}

func heapSize() float64 {
	time.Sleep(100 * time.Millisecond) // dropped views close in the background
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}
