package autostart

import (
	"os"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestSetAndEnabled(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	for _, on := range []bool{false, true, true, false, true} {
		if err := Set(on); err != nil || Enabled() != on {
			t.Fatalf("Set(%v): %v, and Enabled is %v", on, err, Enabled())
		}
	}
	for _, mark := range []string{"Hidden=true\n", "X-GNOME-Autostart-enabled = false\r\n"} {
		if err := os.WriteFile(path(), []byte("\ufeff"+entry("/bin/sayso")+mark), 0o600); err != nil || Enabled() {
			t.Errorf("%q: %v, and Enabled is %v", mark, err, Enabled())
		}
		if err := Set(true); err != nil || !Enabled() {
			t.Errorf("%q outlasted Set: %v", mark, err)
		}
	}
}

func TestAnOddPathIsQuoted(t *testing.T) {
	const want = `Exec="/my apps/\\$a \\"b\\" 100%% \\\\/say\nso" --background` + "\n"
	if got := entry("/my apps/$a \"b\" 100% \\/say\nso"); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}
