//go:build unix

package undo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sayso/internal/project"
)

func TestWhatCannotBeSavedIsForeseenAndNamed(t *testing.T) {
	tests := map[string]struct {
		cause Cause
		spoil func(w *world)
	}{
		"too large": {TooLarge, func(w *world) { must(w.t, os.Truncate(w.path("d/bad"), MaxFileSize+1)) }},
		"a pipe": {NotAFile, func(w *world) {
			w.remove("d/bad")
			must(w.t, syscall.Mkfifo(w.path("d/bad"), 0o644))
		}},
		"no room": {NoRoom, func(w *world) {
			w.write("d/bad", noise(1, 200_000))
			w.store.SetLimit(100_000)
		}},
	}
	for name, test := range tests {
		for _, named := range []string{"d/bad", "d/"} {
			t.Run(name+" "+named, func(t *testing.T) {
				w := newWorld(t, "d/bad", "a")
				test.spoil(w)
				want := Problem{w.path("d/bad"), test.cause}
				call := w.call(w.names(named, "a"))
				wantUnsaved(t, w.store.Check(ctx, w.in, call.Changes), want)
				if used := w.store.writer.Used(); used != 0 {
					t.Errorf("the check copied %d bytes", used)
				}
				wantUnsaved(t, w.store.Save(ctx, call), want)

				w.remove("a")
				w.remove("d/bad")
				w.note(call.ID)
				result := w.undo(w.thisTurn())
				wantProblems(t, result.LeftAlone, Problem{w.path("d/bad"), NeverSaved})
				if w.read("a") != "first a\n" {
					t.Error("the file beside it was not saved")
				}
			})
		}
	}
}

func TestALargeFileElsewhereDoesNotStopAScript(t *testing.T) {
	w := newWorld(t, "a", "film")
	must(t, os.Truncate(w.path("film"), MaxFileSize+1))
	w.act(script, func() { w.write("a", "second") })
	w.wantChanges("call 1: changed a")
}

func TestAScriptOutsideAnyProjectCannotBeSaved(t *testing.T) {
	w := newWorld(t)
	w.in = project.Project{}
	wantUnsaved(t, w.store.Save(ctx, w.call(script)), Problem{Cause: NoProject})
}

func TestUnreadableFilesAndFolders(t *testing.T) {
	w := parentsWorld(t)
	if w == nil {
		w = newWorld(t, "file", "d/shut/inner")
		if os.Getuid() == 0 {
			runWithoutPrivileges(t, w)
			return
		}
	} else {
		must(t, syscall.Setuid(nobody))
	}
	must(t, errors.Join(os.Chmod(w.path("file"), 0), os.Chmod(w.path("d/shut"), 0)))
	call := w.call(w.names("file", "d/"))
	want := []Problem{{w.path("d/shut"), Unreadable}, {w.path("file"), Unreadable}}
	wantUnsaved(t, w.store.Check(ctx, w.in, call.Changes), want...)
	wantUnsaved(t, w.store.Save(ctx, call), want...)
	must(t, os.Chmod(w.path("d/shut"), 0o755))
	w.note(call.ID)
	w.wantChanges() // what has come into view is not new

	w.turn = "read-only folder"
	w.roundTrip(w.names("d/"), func() {
		w.write("d/shut/new", "new")
		must(t, os.Chmod(w.path("d/shut"), 0o555))
	})
	must(t, os.Chmod(w.path("d/shut"), 0o755))
}

const nobody = 65534

// runWithoutPrivileges gives the world to a child, since root can read anything.
func runWithoutPrivileges(t *testing.T, w *world) {
	child := w.child(t)
	err := filepath.WalkDir(w.top, func(path string, _ fs.DirEntry, _ error) error {
		return os.Chown(path, nobody, -1)
	})
	if err != nil {
		t.Skip("there is no other user here:", err)
	}
	if out, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestAFileThatKeepsChangingIsNamed(t *testing.T) {
	w := newWorld(t, "log")
	w.write("log", strings.Repeat("line\n", 4<<20))
	log, err := os.OpenFile(w.path("log"), os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	go func() {
		for err := error(nil); err == nil; {
			_, err = log.WriteString(".")
		}
	}()
	// On a busy machine the writer may be held up for a whole reading.
	var failure error
	for try := 0; failure == nil && try < 20; try++ {
		failure = w.store.Save(ctx, w.call(w.names("log")))
	}
	wantUnsaved(t, failure, Problem{w.path("log"), StillChanging})
}

// spoilCopies applies a fault to every copy.
func (w *world) spoilCopies(spoil func(path string) error) {
	all, err := filepath.Glob(filepath.Join(w.folder, copiesName, "*", "*.gz"))
	must(w.t, err)
	for _, path := range all {
		must(w.t, spoil(path))
	}
}

func TestASpoiltCopyIsNeitherRestoredNorReliedOn(t *testing.T) {
	faults := map[Cause]func(string) error{
		CopyMissing: os.Remove,
		CopyDamaged: func(path string) error { return os.Truncate(path, 20) },
	}
	for cause, spoil := range faults {
		w := newWorld(t, "a")
		w.act(w.names("a"), func() { w.write("a", "second") })
		w.spoilCopies(spoil)
		preview, err := w.store.Preview(w.thisTurn())
		must(t, err)
		if len(preview.Items) != 1 || preview.Items[0].Cause != cause {
			t.Errorf("preview: %v", preview)
		}
		before := w.snapshot()
		wantProblems(t, w.undo(w.thisTurn()).LeftAlone, Problem{w.path("a"), cause})
		w.wantSnapshot(before)

		w.spoilCopies(spoil)
		w.turn = "2"
		w.roundTrip(w.names("a"), func() { w.remove("a") })
	}
}

func TestTidyingMendsAPictureThatLostItsCopies(t *testing.T) {
	w := newWorld(t, "a")
	settle()
	must(t, w.store.Refresh(ctx, w.in, nil))
	w.spoilCopies(os.Remove)
	must(t, w.store.Tidy())
	w.roundTrip(script, func() { w.remove("a") })
}

func TestEveryCauseHasASentence(t *testing.T) {
	for cause := NoCause + 1; cause <= Interrupted; cause++ {
		said := Problem{"/project/notes.txt", cause}.Sentence().String()
		if !strings.HasSuffix(said, ".") || cause != NoProject && !strings.Contains(said, "notes.txt") {
			t.Errorf("cause %d: %q", cause, said)
		}
	}
}
