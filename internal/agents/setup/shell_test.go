package setup

import (
	"os/exec"
	"runtime"
	"testing"
)

func TestProgramPathsSurviveTheShell(t *testing.T) {
	const spaced = `C:\Users\First Last\saysoctl.exe`
	for _, c := range [][2]string{
		{InShell("windows", spaced), `& '` + spaced + `'`},
		{InShell("windows", `C:\Users\O'Neil\saysoctl.exe`), `& 'C:\Users\O''Neil\saysoctl.exe'`},
		{InAnyShell("windows", spaced), `cmd /d /c call "` + spaced + `"`},
		{InAnyShell("windows", `C:\Users\Zoë\saysoctl.exe`), `C:\Users\Zoë\saysoctl.exe`},
	} {
		if c[0] != c[1] || !(Handler{Command: c[0] + " hook codex"}).runsSayso() {
			t.Errorf("got %s, want %s and to know it again", c[0], c[1])
		}
	}
	if runtime.GOOS == "windows" {
		return
	}
	for _, path := range []string{"/plain/saysoctl", `/a b/it's "$HOME" \*/saysoctl`, "/a hook b/saysoctl"} {
		out, err := exec.Command("/bin/sh", "-c", "printf %s "+InShell("linux", path)).Output()
		handler := Handler{Command: InShell("linux", path) + " hook codex"}
		if err != nil || string(out) != path || !handler.runsSayso() {
			t.Errorf("%s became %s (%v), or is not known again", path, out, err)
		}
	}
}
