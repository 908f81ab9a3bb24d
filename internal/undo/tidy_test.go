package undo

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

const day = 24 * time.Hour

// clock gives the store a time that the test sets.
func (w *world) clock() *time.Time {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	w.store.now = func() time.Time { return now }
	return &now
}

// pass lets time go by with Sayso in use.
func (w *world) pass(now *time.Time, span time.Duration) {
	for end := now.Add(span); now.Before(end); {
		*now = now.Add(6 * time.Hour)
		must(w.t, w.store.Tidy())
	}
}

func TestChangesExpireButThePictureStays(t *testing.T) {
	w := newWorld(t, "a", "b")
	now := w.clock()
	w.act(script, func() { w.write("a", "second") })
	w.pass(now, 13*day)
	w.act(script, func() { w.write("b", "second b") })
	w.wantChanges("call 1: changed a", "call 2: changed b")
	w.pass(now, 3*day)
	w.wantChanges("call 2: changed b")
	if used, err := w.store.Used(); used != 3*4096 || err != nil {
		t.Errorf("%d bytes in use, %v; want three copies", used, err)
	}
	w.store.Rest()
	w.pass(now, 14*day)
	if used, err := w.store.Used(); used != 0 || err != nil {
		t.Errorf("%d bytes in use, %v, for a project that is long out of use", used, err)
	}
}

func TestAClockThatIsWrongForAMomentErasesNothing(t *testing.T) {
	for _, leap := range []time.Duration{400 * day, -400 * day} {
		w := newWorld(t, "a")
		now := w.clock()
		w.act(script, func() { w.write("a", "second") })
		*now = now.Add(leap)
		must(t, w.store.Tidy())
		w.act(script, func() { w.write("a", "third") })
		must(t, w.sweep())
		*now = now.Add(-leap)
		w.pass(now, 2*day)
		w.wantChanges("call 1: changed a", "call 2: changed a")

		w.act(script, func() { w.write("a", "fourth") })
		w.pass(now, 16*day)
		w.wantChanges()
	}
}

func TestTheOldestMakeRoomButNotTheLastDay(t *testing.T) {
	w := newWorld(t, "0", "1", "2", "3", "4")
	now := w.clock()
	w.store.SetLimit(350_000)
	for i := range 5 {
		w.write(fmt.Sprint(i), noise(byte(i), 100_000))
	}
	remove := func(name string) { w.act(w.names(name), func() { w.remove(name) }) }
	remove("0")
	remove("1")
	remove("2")
	wantUnsaved(t, w.store.Check(ctx, w.in, w.names("3")), Problem{w.path("3"), NoRoom})
	refused := w.call(w.names("3"))
	wantUnsaved(t, w.store.Save(ctx, refused), Problem{w.path("3"), NoRoom})
	must(t, w.store.Discard(refused.ID))

	w.pass(now, 2*day)
	must(t, w.store.Check(ctx, w.in, w.names("3")))
	remove("3")
	w.wantChanges("call 2: removed 1", "call 3: removed 2", "call 5: removed 3")
	wantProblems(t, w.undo(w.thisTurn()).LeftAlone)
}

func TestAProjectThatDoesNotFitLeavesRoomForEdits(t *testing.T) {
	w := newWorld(t, "../other/a")
	w.store.SetLimit(1 << 20)
	for i := range 40 {
		w.write(fmt.Sprint("data/", i), noise(byte(i), 30_000))
	}
	failure, ok := errors.AsType[*Unsaved](w.store.Refresh(ctx, w.in, nil))
	if !ok || failure.Problems[0].Cause != NoRoom {
		t.Fatalf("got %v", failure)
	}
	w.act(w.names("../other/a"), func() { w.remove("../other/a") })

	w.store.SetLimit(0)
	w.turn = "2"
	w.roundTrip(script, func() { w.remove("data") })
}

func TestClearLeavesNothing(t *testing.T) {
	w := newWorld(t, "a-telling-name")
	w.act(script, func() { w.write("a-telling-name", "second") })
	open := w.start(script)
	must(t, w.store.Clear())
	w.note(open)
	w.wantChanges()
	left, _ := filepath.Glob(filepath.Join(w.folder, copiesName, "*", "*"))
	if used, _ := w.store.Used(); used != 0 || len(left) > 0 {
		t.Errorf("%d bytes in use, in %v", used, left)
	}
	for _, name := range []string{indexName, indexName + "-wal"} {
		if index, _ := os.ReadFile(filepath.Join(w.folder, name)); bytes.Contains(index, []byte("a-telling-name")) {
			t.Errorf("%s still names the file", name)
		}
	}
	w.roundTrip(script, func() { w.remove("a-telling-name") })
}

func TestTheStoreIsPrivate(t *testing.T) {
	w := newWorld(t)
	must(t, os.Chmod(w.folder, 0o755))
	w.restart()
	if info, err := os.Stat(w.folder); err != nil || info.Mode().Perm() != 0o700 && runtime.GOOS != "windows" {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}

func TestFormats(t *testing.T) {
	w := newWorld(t, "a")
	w.act(script, func() { w.remove("a") })
	current := migrations
	defer func() { migrations = current }()
	migrations = append(migrations[:len(migrations):len(migrations)], `UPDATE calls SET summary = 'migrated'`)
	w.restart()
	w.wantChanges("migrated: removed a")

	must(t, w.store.Close())
	migrations = current
	path := filepath.Join(w.folder, indexName)
	newer, _ := os.ReadFile(path)
	_, err := Open(w.folder)
	if after, _ := os.ReadFile(path); !errors.Is(err, ErrNewer) || !bytes.Equal(newer, after) {
		t.Errorf("a newer store was not left alone: %v", err)
	}

	must(t, os.WriteFile(path, []byte(noise(1, 8192)), 0o600))
	if _, err := Open(w.folder); !errors.Is(err, ErrDamaged) {
		t.Errorf("a damaged store: %v", err)
	}
	must(t, Erase(w.folder))
	w.open()
	w.wantChanges()
}
