package textfile

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFileThatIsBeingReadIsReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "settings.json")
		reader, err := os.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		defer reader.Close()
		time.AfterFunc(200*time.Millisecond, func() { _ = reader.Close() })
		if err := Write(path, []byte("new")); err != nil {
			t.Fatal(err)
		}
		if text, err := Read(path); string(text) != "new" {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
