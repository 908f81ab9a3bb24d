package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/project"
)

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// world is a project with a store beside it.
type world struct {
	t           tester
	top, folder string
	in          project.Project
	store       *Store
	calls       int
	turn        string
}

var ctx = context.Background()

func newWorld(t tester, files ...string) *world {
	top, err := os.MkdirTemp("", "undo")
	must(t, err)
	top, err = filepath.EvalSymlinks(top)
	must(t, err)
	w := &world{t: t, top: top, folder: filepath.Join(top, "store"), turn: "1"}
	root := filepath.Join(top, "bakery")
	w.in = project.Project{Root: root, Checkout: root}
	must(t, os.Mkdir(root, 0o755))
	for _, name := range files {
		w.write(name, "first "+name+"\n")
	}
	w.open()
	t.Cleanup(func() {
		_ = w.store.Close()
		project.DropIdle(0)
		_ = os.RemoveAll(top)
	})
	return w
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func (w *world) open() {
	store, err := Open(w.folder)
	must(w.t, err)
	w.store = store
}

func (w *world) restart() {
	must(w.t, w.store.Close())
	w.open()
	must(w.t, w.store.CatchUp(ctx))
}

func (w *world) path(name string) string { return filepath.Join(w.in.Checkout, name) }

func (w *world) write(name, content string) {
	w.t.Helper()
	must(w.t, os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	must(w.t, os.WriteFile(w.path(name), []byte(content), 0o644))
}

func (w *world) remove(name string)     { must(w.t, os.RemoveAll(w.path(name))) }
func (w *world) move(from, to string)   { must(w.t, os.Rename(w.path(from), w.path(to))) }
func (w *world) link(target, at string) { must(w.t, os.Symlink(target, w.path(at))) }

func (w *world) read(name string) string {
	content, _ := os.ReadFile(w.path(name))
	return string(content)
}

var script = action.Changes{Incomplete: true}

// names is an action that names files, and folders with a "/" at the end.
func (w *world) names(names ...string) action.Changes {
	var changes action.Changes
	for _, name := range names {
		write := action.Effect{Kind: action.Writes, Path: w.path(name), Named: w.path(name)}
		write.Tree = strings.HasSuffix(name, "/")
		if target, err := filepath.EvalSymlinks(write.Path); err == nil {
			write.Path = target
		}
		changes.Writes = append(changes.Writes, write)
	}
	return changes
}

func (w *world) call(changes action.Changes) Call {
	w.calls++
	id := fmt.Sprint("call ", w.calls)
	return Call{ID: id, Turn: w.turn, Agent: "codex", Session: "s", Project: w.in, Summary: id, Changes: changes}
}

func (w *world) start(changes action.Changes) string {
	w.t.Helper()
	call := w.call(changes)
	must(w.t, w.store.Save(ctx, call))
	return call.ID
}

func (w *world) note(id string) { must(w.t, w.store.Note(ctx, id)) }

// act runs an action from its save to its note.
func (w *world) act(changes action.Changes, work func()) {
	w.t.Helper()
	id := w.start(changes)
	work()
	w.note(id)
}

func (w *world) thisTurn() Selection { return Selection{Turn: TurnOf("codex", "s", w.turn)} }

func (w *world) undo(selection Selection, ticked ...string) Result {
	w.t.Helper()
	result, err := w.store.Undo(ctx, selection, ticked, nil)
	must(w.t, err)
	return result
}

func (w *world) changes() []Change {
	changes, err := w.store.Changes(0, 1000)
	must(w.t, err)
	return changes
}

// wantChanges compares the list with lines such as "call 1: changed a, added b".
func (w *world) wantChanges(want ...string) {
	w.t.Helper()
	var got []string
	for _, change := range w.changes() {
		var files []string
		for _, file := range change.Files {
			name, _ := filepath.Rel(w.in.Checkout, file.Path)
			files = append(files, string(file.Change)+" "+filepath.ToSlash(name))
		}
		got = append(got, change.Summary+": "+strings.Join(files, ", "))
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("changes:\n got %q\nwant %q", got, want)
	}
}

// snapshot describes every byte, mode and link of the project.
func (w *world) snapshot() map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir(w.in.Checkout, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(w.in.Checkout, path)
		content, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			content = w.read(name)
		}
		all[name] = info.Mode().String() + " " + content
		return nil
	})
	must(w.t, err)
	return all
}

func (w *world) wantSnapshot(want map[string]string) {
	w.t.Helper()
	got := w.snapshot()
	all := maps.Clone(got)
	maps.Copy(all, want)
	for name := range all {
		if got[name] != want[name] {
			w.t.Fatalf("%s is %.80q, want %.80q", name, got[name], want[name])
		}
	}
}

// roundTrip checks that an action can be undone, and the undo too.
func (w *world) roundTrip(changes action.Changes, work func()) {
	w.t.Helper()
	before := w.snapshot()
	w.act(changes, work)
	after := w.snapshot()
	undone := w.undo(w.thisTurn())
	wantProblems(w.t, undone.LeftAlone)
	w.wantSnapshot(before)
	wantProblems(w.t, w.undo(Selection{Change: undone.Change}).LeftAlone)
	w.wantSnapshot(after)
}

func wantProblems(t tester, got []Problem, want ...Problem) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("problems: got %v, want %v", got, want)
	}
}

func wantUnsaved(t *testing.T, err error, want ...Problem) {
	t.Helper()
	failure, ok := errors.AsType[*Unsaved](err)
	if !ok {
		t.Fatalf("got %v, want %v", err, want)
	}
	wantProblems(t, failure.Problems, want...)
}

// sweep removes every copy that nothing needs, as the daily Tidy does.
func (w *world) sweep() error {
	w.store.tidying.Lock()
	defer w.store.tidying.Unlock()
	return w.store.sweep(DefaultLimit, false)
}

// noise is a content that does not compress.
func noise(seed byte, size int) string {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(content)
	return string(content)
}
