package prefs

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func restart(store *Store) *Store { return &Store{Path: store.Path, LastGood: store.LastGood} }

func mustLoad(t *testing.T, store *Store) Settings {
	t.Helper()
	settings, _, err := store.Load()
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOffHoldsThroughATypo(t *testing.T) {
	const good, typo = `{"enabled": true, "denied_commands": ["rm"]}`, `{"enabled": true,,}`
	for name, turnOn := range map[string]func(*Store, Settings){
		"in the window": func(store *Store, s Settings) { succeed(t, store.Save(must(t, s, SetMaster{true}))) },
		"in the file":   func(store *Store, _ Settings) { write(t, store.Path, good) },
	} {
		store := newStore(t, good)
		mustLoad(t, store)
		write(t, store.Path, typo)
		succeed(t, restart(store).SwitchOff())
		if content(t, store.Path) != typo {
			t.Errorf("%s: the broken file was changed", name)
		}
		write(t, store.Path, good)
		if peeked, _ := restart(store).Peek(); peeked.Enabled || mustLoad(t, store).Enabled {
			t.Errorf("%s: mending the typo turned it on", name)
		}
		store = restart(store)
		s := mustLoad(t, store)
		if s.Enabled || !slices.Equal(Prefixes(s.DeniedCommands), []string{"rm"}) {
			t.Errorf("%s: after a restart: %+v", name, s)
		}
		turnOn(store, s)
		if !mustLoad(t, restart(store)).Enabled {
			t.Errorf("%s: it cannot be turned on again", name)
		}
	}
}

func TestOffKeepsTheOtherSettings(t *testing.T) {
	for name, meanwhile := range map[string]func(*Store){
		"an unseen edit": func(store *Store) { write(t, store.Path, `{"denied_commands": ["rm"], "sound": false}`) },
		"a deleted file": func(store *Store) { succeed(t, os.Remove(store.Path)) },
	} {
		store := newStore(t, `{"denied_commands": ["rm"]}`)
		mustLoad(t, store)
		meanwhile(store)
		succeed(t, store.SwitchOff())
		s, err := Load(store.Path)
		if err != nil || s.Enabled || len(s.DeniedCommands) != 1 || s.Sound == (name == "an unseen edit") {
			t.Errorf("after %s: %+v, %v", name, s, err)
		}
	}
}

func TestALinkedFolderThatIsAwayIsNoNewInstall(t *testing.T) {
	for _, leavesMountPoint := range []bool{false, true} {
		target := filepath.Dir(newStore(t, `{"denied_commands": ["rm"]}`).Path)
		link := filepath.Join(t.TempDir(), "sayso")
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
		store := &Store{Path: filepath.Join(link, "settings.json"), LastGood: link + ".good"}
		mustLoad(t, store)
		good := content(t, store.LastGood)
		succeed(t, os.RemoveAll(target))
		if leavesMountPoint {
			succeed(t, os.Mkdir(target, 0o700))
		}
		store = restart(store)
		s, _, err := store.Load()
		if err == nil || !store.Exists() || s.Enabled || !slices.Equal(Prefixes(s.DeniedCommands), []string{"rm"}) {
			t.Errorf("in force: %+v, %v", s, err)
		}
		if store.Save(Default()) == nil || content(t, store.LastGood) != good {
			t.Error("the defaults were saved")
		}
	}
}

func TestAMissingFolderIsANewInstall(t *testing.T) {
	dir := t.TempDir()
	store := &Store{Path: filepath.Join(dir, "a", "b", "settings.json"), LastGood: filepath.Join(dir, "good")}
	if store.Exists() || !mustLoad(t, store).Enabled {
		t.Error("a missing folder counts as a fault")
	}
}
