package server

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"sayso/internal/relay"
)

func TestSaysoListensAgainWhenItsSocketGoes(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems do not report all of these")
	}
	s, _ := start(t)
	folder := relay.Folder()
	state := filepath.Dir(folder)
	for what, lose := range map[string]func() error{
		"the socket is deleted":       func() error { return os.Remove(relay.SocketFile(folder)) },
		"the lock is deleted":         func() error { return os.Remove(relay.LockFile(folder)) },
		"its folder is deleted":       func() error { return os.RemoveAll(folder) },
		"the state folder is deleted": func() error { return os.RemoveAll(state) },
		"the state folder is moved":   func() error { return os.Rename(state, state+".bin") },
	} {
		if err := errors.Join(lose(), <-s.listens); err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		if _, err := ask(t.Context(), "ls"); err != nil {
			t.Errorf("%s: %v", what, err)
		}
		if first, err := NewSocket(folder).Claim(); first || err != nil {
			t.Fatalf("%s: a second Sayso could start (%v)", what, err)
		}
	}
}

func TestASocketIsNotTakenFromAnotherSayso(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a locked file cannot be deleted")
	}
	old := newSocket(t)
	fresh := NewSocket(relay.Folder())
	defer fresh.Release()
	defer fresh.close()
	if err := errors.Join(old.listen(), os.RemoveAll(relay.Folder()), fresh.listen()); err != nil {
		t.Fatal(err)
	}
	if err := old.listen(); !errors.Is(err, errTaken) || !fresh.works() {
		t.Errorf("got %v", err)
	}
}
