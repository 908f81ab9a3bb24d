package logfile

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func logged(t *testing.T, write func()) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sayso.log")
	file := Start(path)
	defer log.SetOutput(os.Stderr)
	write()
	data, err := os.ReadFile(path)
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheLogHoldsNoSecrets(t *testing.T) {
	text := logged(t, func() {
		log.Print("cannot fetch https://me:hunter2@example.com with API_KEY=hunter2")
		Panic("testing", errors.New("an agent's text, hunter2"))
	})
	if strings.Contains(text, "hunter2") {
		t.Errorf("the log holds a secret:\n%s", text)
	}
	for _, want := range []string{"cannot fetch", "panic while testing", "logfile_test.go"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in the log:\n%s", want, text)
		}
	}
}

func TestTheLogStaysSmall(t *testing.T) {
	text := logged(t, func() {
		for range 300 {
			log.Print(strings.Repeat("a fault ", 1000))
		}
	})
	if len(text) == 0 || len(text) > megabytes<<20 {
		t.Errorf("the log takes %d bytes", len(text))
	}
}
