package undo

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAChangeAsJSON(t *testing.T) {
	w := newWorld(t, "a")
	now := w.clock()
	w.act(w.names("a"), func() { w.remove("a") })
	got, err := json.Marshal(w.changes()[0])
	must(t, err)
	when, _ := json.Marshal(now.Local())
	want := fmt.Sprintf(`{"id":1,"time":%s,"agent":"codex","project":%q,"summary":"call 1",`+
		`"files":[{"path":%q,"change":"removed"}]}`, when, w.in.Root, w.path("a"))
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTurnsArePagedNewestFirst(t *testing.T) {
	w := newWorld(t)
	for i := range 6 {
		w.turn = fmt.Sprint(i / 2)
		w.act(script, func() { w.write(fmt.Sprint("folder/", i), "new") })
	}
	reader, err := OpenReader(w.folder)
	must(t, err)
	defer reader.Close()
	first, err := reader.Turns(0, 2)
	must(t, err)
	rest, err := reader.Turns(first[1].Changes[1].ID, 2)
	must(t, err)
	var got string
	for _, turn := range append(first, rest...) {
		got += fmt.Sprintf("%s: %d files. ", turn.Title, turn.FileCount)
	}
	if got != "call 5: 2 files. call 3: 2 files. call 1: 2 files. " {
		t.Error(got)
	}
	files, err := reader.Files(Selection{Turn: rest[0].ID}, 1, 5)
	if err != nil || len(files) != 1 || files[0].Path != w.path("folder/1") || files[0].Named {
		t.Errorf("got %v, %v", files, err)
	}
	if _, err := reader.Preview(Selection{Change: 99}); !errors.Is(err, ErrNotFound) {
		t.Errorf("an unknown change: %v", err)
	}
}

func TestTheLatestTurnFollowsUndosAndRedos(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.act(script, func() { w.remove("a") })
	w.turn = "2"
	w.act(script, func() { w.remove("b") })
	selection := w.thisTurn()
	for _, want := range []string{"call 2", "call 1", "call 2", "call 1"} {
		turn, err := w.store.LatestTurn()
		if err != nil || turn.Title != want {
			t.Fatalf("got %q, %v; want %q", turn.Title, err, want)
		}
		selection = Selection{Change: w.undo(selection).Change}
	}
}

func TestDiffs(t *testing.T) {
	w := newWorld(t, "text", "picture.png", ".env", "large", "long")
	w.act(w.names("text", "picture.png", ".env", "large", "long"), func() {
		w.write("text", "second\n")
		w.write("picture.png", "\x89PNG\x00")
		w.write(".env", "KEY=1\n")
		w.write("large", strings.Repeat("line\n", maxCompared))
		w.write("long", strings.Repeat("é\n", maxDiff))
	})
	diff := func(name string, showSecret bool) Diff {
		diff, err := w.store.Diff(Selection{Turn: w.thisTurn().Turn, Path: w.path(name)}, showSecret)
		must(t, err)
		return diff
	}
	for name, want := range map[string]DiffKind{"picture.png": Binary, ".env": Hidden, "large": Large} {
		if got := diff(name, false); got.Kind != want || got.Text != "" || got.After.Size != int64(len(w.read(name))) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := diff("text", false).Text; !strings.HasSuffix(got, "-first text\n+second\n") {
		t.Errorf("text: %q", got)
	}
	if got := diff(".env", true); !got.Secret || !strings.HasSuffix(got.Text, "+KEY=1\n") {
		t.Errorf("a secret that was asked for: %+v", got)
	}
	if got := diff("long", false); !got.Cut || len(got.Text) > maxDiff {
		t.Errorf("a long diff has %d bytes", len(got.Text))
	}
}
