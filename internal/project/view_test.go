package project

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// disorder makes random changes to a folder.
type disorder struct {
	*rand.Rand
	top string
}

func (d disorder) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d disorder) folder() string {
	path := d.top
	for range d.IntN(4) {
		path = filepath.Join(path, d.pick("a", "a", "b", "b", ".c", "dist"))
	}
	return path
}

func (d disorder) file() string {
	return filepath.Join(d.folder(), d.pick("x.go", "y.log", ".env", "AGENTS.md", "package.json", "b"))
}

// change tries one change. Many cannot be made, which is as good as any other.
func (d disorder) change() {
	put := func(path, text string) {
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		_ = os.WriteFile(path, []byte(text), 0o644)
	}
	switch d.IntN(14) {
	case 0:
		_ = os.Remove(d.file())
	case 1:
		_ = os.RemoveAll(filepath.Join(d.folder(), d.pick("a", "b", ".git", ".gitignore")))
	case 2:
		_ = os.Rename(d.file(), d.file())
	case 3, 4:
		_ = os.Rename(filepath.Join(d.folder(), d.pick("a", "b")), d.folder())
	case 5:
		_ = os.Symlink(filepath.Join(d.top+"-nowhere", "x"), d.file())
	case 6:
		rules := d.pick("*.log", "a/", "/b/", "!a/", "!.env", "!*.log") + "\n" + d.pick(".env", "b/a", "!.c")
		put(filepath.Join(d.folder(), d.pick(".gitignore", ".gitignore", ".ignore", ".git/info/exclude")), rules)
	case 7:
		put(filepath.Join(d.pick(d.top, d.folder()), ".git", "HEAD"), "")
	case 8:
		d.swap(d.folder(), d.folder())
	default:
		put(d.file(), fmt.Sprint(d.Int()))
	}
}

func (d disorder) swap(a, b string) {
	aside := d.top + "-aside"
	_ = os.Rename(a, aside)
	_ = os.Rename(b, a)
	_ = os.Rename(aside, b)
	_ = os.RemoveAll(aside)
	_ = os.MkdirAll(d.top, 0o755)
}

// freshSearch searches with a view of its own.
func freshSearch(dir string, query Query) ([]File, error) {
	kept := cache.views
	cache.views = nil
	defer func() {
		DropIdle(0)
		cache.views = kept
	}()
	return Search(dir, query)
}

func plainWalk(top string) []string {
	var files []string
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	})
	return slices.Sorted(slices.Values(files))
}

// picture is kept as undo would keep it: the files' contents, by folder.
type picture map[string]map[string]string

func (p picture) apply(delta Delta) {
	for _, path := range delta.Gone {
		delete(p, path)
	}
	for _, folder := range delta.Changed {
		p[folder.Path] = map[string]string{}
		for _, name := range folder.Names {
			p[folder.Path][name], _ = readText(filepath.Join(folder.Path, name))
		}
	}
}

func TestAfterAnyChangesTheViewEqualsAFreshWalk(t *testing.T) {
	for _, watches := range []int64{0, 6, 1000} {
		for seed := range uint64(6) {
			t.Run(fmt.Sprintf("%d watches, seed %d", watches, seed), func(t *testing.T) {
				limitWatches(t, watches)
				d := disorder{rand.New(rand.NewPCG(seed, 1)), filepath.Join(scratchHome(t), "work")}
				write(t, d.top, ".git/HEAD", "")
				followChanges(t, d)
			})
		}
	}
}

func followChanges(t *testing.T, d disorder) {
	kept := picture{}
	var mark Mark
	for round := range 60 {
		for range 1 + d.IntN(8) {
			d.change()
		}
		dir := d.pick(d.top, d.folder())
		query := Query{Skip: Traits(d.Int()&d.Int()) & inherited}
		got, gotErr := Search(dir, query)
		want, wantErr := freshSearch(dir, query)
		if !slices.Equal(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("round %d, in %s:\ngot  %v (%v)\nwant %v (%v)", round, dir, got, gotErr, want, wantErr)
		}
		if d.IntN(2) == 0 {
			continue // let changes pile up where that search did not go
		}

		delta := Changes(d.top, mark)
		mark = delta.Mark
		kept.apply(delta)
		whole := picture{}
		whole.apply(Changes(d.top, Mark{}))
		if len(delta.Gaps) > 0 || !maps.EqualFunc(kept, whole, maps.Equal) {
			t.Fatalf("round %d (%v):\nkept %v\nwant %v", round, delta.Gaps, kept, whole)
		}

		all, _ := Search(d.top, Query{})
		var names []string
		for _, file := range all {
			names = append(names, file.Path)
		}
		slices.Sort(names)
		if onDisk := plainWalk(d.top); !slices.Equal(names, onDisk) {
			t.Fatalf("round %d:\ngot  %q\nwant %q", round, names, onDisk)
		}
	}
}

func TestAStampCountsOnlyOnceItsTickIsOver(t *testing.T) {
	var seen observation
	first := stamp{modified: 1}
	for range 3 {
		if seen.vouchesFor(first) {
			t.Fatal("a second change in the same tick would be missed")
		}
		seen.firstSeen = time.Since(started) + time.Hour // however slow the test is
	}
	seen.firstSeen = time.Since(started) - 2*coarsestTick
	if seen.vouchesFor(first) || !seen.vouchesFor(first) {
		t.Error("it must be read once more after the tick, and then no more")
	}
	if seen.vouchesFor(stamp{modified: 2}) {
		t.Error("a new stamp vouches for the old reading")
	}
}

func TestWithoutWatchesASettledFolderIsStillChecked(t *testing.T) {
	limitWatches(t, 0)
	dir := filepath.Join(scratchHome(t), "work")
	write(t, dir, "deep/er/a.go", "")
	finds(t, dir, Query{}, "deep/er/a.go")
	time.Sleep(coarsestTick)
	finds(t, dir, Query{}, "deep/er/a.go")
	write(t, dir, "deep/er/.env", "")
	finds(t, dir, Query{Any: Secret}, "deep/er/.env")
}
