package undo

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"sayso/internal/project"
)

func TestCallsThatChangeNothingLeaveNothing(t *testing.T) {
	w := newWorld(t, "a")
	w.act(script, func() {})
	used := w.store.writer.Used()
	for range 5 {
		w.act(w.names("a"), func() { w.write("a", w.read("a")) })
		w.act(script, func() {
			w.write("passing", w.read("a"))
			must(t, w.store.CatchUp(ctx))
			w.remove("passing")
		})
	}
	var rows int
	must(t, w.store.locked(func(t *tx) {
		t.get([]any{&rows}, `SELECT (SELECT count(*) FROM calls) + (SELECT count(*) FROM edits)`)
	}))
	if rows != 0 || w.store.writer.Used() != used {
		t.Errorf("%d rows; %d bytes, from %d", rows, w.store.writer.Used(), used)
	}
}

func TestOverlappingCallsAreEachCreditedOnce(t *testing.T) {
	w := newWorld(t, "a", "b", "c")
	first := w.start(script)
	edit := w.start(w.names("a"))
	w.write("a", "by the edit")
	w.write("b", "by the first script")
	second := w.start(script)
	w.write("c", "by the second script")
	w.note(second)
	w.note(first)
	w.note(edit)
	w.wantChanges("call 1: changed b", "call 2: changed a", "call 3: changed c")
}

func TestACallThatNeverRanHandsOverItsChanges(t *testing.T) {
	w := newWorld(t, "a")
	waiting := w.start(w.names("a"))
	w.act(script, func() { w.write("a", "by the script") })
	must(t, w.store.Discard(waiting))
	w.wantChanges("call 2: changed a")
}

func TestSavingAgainLeavesOutWhatHappenedDuringTheWait(t *testing.T) {
	w := newWorld(t, "a")
	call := w.call(w.names("a"))
	must(t, w.store.Save(ctx, call))
	w.write("a", "mine")
	must(t, w.store.CatchUp(ctx))
	must(t, w.store.Save(ctx, call))
	w.write("a", "agent")
	w.note(call.ID)
	w.undo(w.thisTurn())
	if got := w.read("a"); got != "mine" {
		t.Errorf("a is %q", got)
	}
}

func TestACallWithNoEventAfterItIsNoted(t *testing.T) {
	ways := map[string]func(*world){
		"at the next request": func(w *world) { must(w.t, w.store.NoteSession(ctx, "codex", "s")) },
		"when looked at":      func(w *world) { must(w.t, w.store.CatchUp(ctx)) },
		"after a restart":     (*world).restart,
	}
	for name, notice := range ways {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "a", "b")
			call := w.call(script)
			call.NoAfterEvent = true
			must(t, w.store.Save(ctx, call))
			must(t, w.store.CatchUp(ctx)) // too early: it has not run
			w.write("a", "agent")
			notice(w)
			w.write("b", "mine")
			must(t, w.store.CatchUp(ctx))
			w.wantChanges("call 1: changed a")
		})
	}
}

func TestAPictureThatHangsHoldsUpNothingElse(t *testing.T) {
	w := newWorld(t, "a")
	hanging, resume := make(chan struct{}), make(chan struct{})
	var refresh sync.WaitGroup
	refresh.Go(func() {
		_ = w.store.Refresh(ctx, w.in, func(Progress) {
			close(hanging)
			<-resume
		})
	})
	<-hanging
	w.act(w.names("a"), func() { w.write("a", "second") })

	brief, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	if err := w.store.Save(brief, w.call(script)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a script in that project: %v", err)
	}
	other := w.call(script)
	other.Project = project.Project{Root: w.path("../other"), Checkout: w.path("../other")}
	w.write("../other/b", "first")
	must(t, w.store.Save(ctx, other))
	must(t, w.store.Tidy())

	close(resume)
	refresh.Wait()
	w.undo(w.thisTurn())
	if got := w.read("a"); got != "first a\n" {
		t.Errorf("a is %q", got)
	}
}

func TestCallsInParallelLoseNothing(t *testing.T) {
	w := newWorld(t, "0", "1", "2", "3")
	before := w.snapshot()
	var group sync.WaitGroup
	for worker := range 4 {
		name := fmt.Sprint(worker)
		call := w.call(script)
		if worker%2 == 0 {
			call.Changes = w.names(name)
		}
		group.Go(func() {
			for round := range 20 {
				saved := w.store.Save(ctx, call)
				w.write(name, fmt.Sprint(name, " round ", round))
				if err := errors.Join(saved, w.store.Note(ctx, call.ID), w.sweep()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	wantProblems(t, w.undo(w.thisTurn()).LeftAlone)
	w.wantSnapshot(before)
}
