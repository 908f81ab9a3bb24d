package connect

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestUpdatesGoOnWhileEarlierCopiesRun(t *testing.T) {
	shell, err := os.ReadFile(os.Getenv("ComSpec"))
	must(t, err)
	source := filepath.Join(t.TempDir(), "new.exe")
	target := filepath.Join(t.TempDir(), "saysoctl.exe")
	for _, version := range []string{"1", "2", "3"} {
		put(t, source, string(shell)+version)
		must(t, install(source, target))
		if get(t, target) != get(t, source) {
			t.Fatalf("version %s was not installed", version)
		}
		running := exec.Command(target)
		input, err := running.StdinPipe()
		must(t, err)
		must(t, running.Start())
		t.Cleanup(func() {
			_ = input.Close()
			_ = running.Wait()
		})
	}
}
