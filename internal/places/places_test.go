package places

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/adrg/xdg"
)

// macHome makes an empty home folder, with the Mac's rule.
func macHome(t *testing.T) (home, library string) {
	home = t.TempDir()
	t.Cleanup(xdg.Reload)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	was := onMac
	t.Cleanup(func() { onMac = was })
	onMac = true
	return home, filepath.Join(home, "Library", "Application Support")
}

func export(t *testing.T, folder string) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"} {
		t.Setenv(variable, folder)
	}
	xdg.Reload()
}

func store(t *testing.T, parts ...string) string {
	path := filepath.Join(parts...)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOnAMacTheShellAndFinderAgree(t *testing.T) {
	home, library := macHome(t)
	export(t, filepath.Join(home, "xdg"))
	got := []string{Settings(), History(), Hook()}
	own := filepath.Join(library, name)
	want := []string{filepath.Join(own, "settings.json"), filepath.Join(own, "history.db"), hookIn(own)}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnAMacWhatTheFirstReleaseStoredIsFound(t *testing.T) {
	home, library := macHome(t)
	store(t, library, name, "settings.json")
	settings := store(t, home, ".config", name, "settings.json")
	history := store(t, home, ".local", "state", name, "history.db")
	hook := store(t, hookIn(filepath.Join(home, ".local", "share", name)))
	export(t, library) // as from Finder
	if Settings() != settings || History() != history || !slices.Equal(Hooks(), []string{Hook(), hook}) {
		t.Errorf("got %q, %q and %q", Settings(), History(), Hooks())
	}
	if !slices.Contains(Own(), filepath.Dir(settings)) {
		t.Errorf("the settings are not among Sayso's own folders, %q", Own())
	}

	home, _ = macHome(t)
	settings = store(t, home, "unusual", name, "settings.json")
	export(t, filepath.Join(home, "unusual"))
	if Settings() != settings {
		t.Errorf("got %q", Settings())
	}
}
