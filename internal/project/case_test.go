package project

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAProjectIsTheSameInAnyLetterCase(t *testing.T) {
	home := t.TempDir()
	if err := os.Mkdir(filepath.Join(home, "Bakery"), 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(home, "BAKERY")); err != nil {
		t.Skip("letter case counts on this disk")
	}
	want, _ := Find(filepath.Join(home, "Bakery"), home)
	if got, ok := Find(filepath.Join(home, "bakerY"), home); !ok || got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
