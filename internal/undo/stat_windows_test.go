package undo

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func TestAFileThatSaysoReadsCanBeMovedAndDeleted(t *testing.T) {
	w := newWorld(t, "a")
	file, err := openAsItIs(w.path("a"))
	must(t, err)
	defer file.Close()
	must(t, os.Rename(w.path("a"), w.path("b")))
	must(t, os.Remove(w.path("b")))
}

func TestAFileThatAProgramKeepsToItselfIsNamed(t *testing.T) {
	w := newWorld(t, "report.docx")
	name, _ := syscall.UTF16PtrFromString(w.path("report.docx"))
	held, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_EXISTING, 0, 0)
	must(t, err)
	defer func() { _ = syscall.CloseHandle(held) }()
	err = w.store.Save(ctx, w.call(w.names("report.docx")))
	if got, ok := errors.AsType[*Unsaved](err); !ok || got.Problems[0].Cause != InUse {
		t.Errorf("got %v", err)
	}
}

func TestAnOpenFileIsLeftAloneAndRestoredOnceItIsClosed(t *testing.T) {
	w := newWorld(t, "a")
	before := w.snapshot()
	w.act(w.names("a"), func() { w.write("a", "second") })
	held, err := os.Open(w.path("a"))
	must(t, err)
	if left := w.undo(w.thisTurn()).LeftAlone; len(left) != 1 || w.read("a") != "second" {
		t.Errorf("left alone: %v", left)
	}
	must(t, held.Close())
	wantProblems(t, w.undo(w.thisTurn()).LeftAlone)
	w.wantSnapshot(before)
}
