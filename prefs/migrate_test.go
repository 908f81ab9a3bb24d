package prefs

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// releasedFiles has the text of settings that Sayso 0.1.0 saved, by name.
func releasedFiles(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, name := range []string{"new-install.json", "every-key.json", "hand-edited.json"} {
		files[name] = content(t, filepath.Join("testdata", "0.1.0", name))
	}
	return files
}

func TestReleasedFilesOpenWhole(t *testing.T) {
	for name, text := range releasedFiles(t) {
		s := mustLoad(t, newStore(t, text))
		if name == "hand-edited.json" {
			if s.Summary() != "Read, Edit, Safe Commands" || s.Sound || len(s.DeniedCommands) != 1 {
				t.Errorf("%s: got %+v", name, s)
			}
			continue
		}
		again, _ := encode(nil, s, s)
		var released, opened map[string]json.RawMessage
		if err := errors.Join(json.Unmarshal([]byte(text), &released), json.Unmarshal(again, &opened)); err != nil {
			t.Fatal(err)
		}
		for key, value := range released {
			if key != "version" && string(opened[key]) != strings.ReplaceAll(string(value), "\r\n", "\n") {
				t.Errorf("%s: %s opens as %s", name, key, opened[key])
			}
		}
	}
}

// withTrialFormat raises the version, with a step that turns "sound" round.
func withTrialFormat(t *testing.T) {
	t.Helper()
	released := migrations
	t.Cleanup(func() { migrations = released })
	migrations = append(migrations, func(file *hujson.Object) error {
		if sound := findMember(file, "sound"); sound != nil {
			sound.Value.Value = hujson.Bool(sound.Value.Value.Kind() == 'f')
		}
		return nil
	})
}

func TestRaisingTheVersionKeepsEveryFile(t *testing.T) {
	for name, text := range releasedFiles(t) {
		t.Run(name, func(t *testing.T) {
			store := newStore(t, text)
			want := mustLoad(t, store)
			want.Version++
			want.Sound = !want.Sound
			withTrialFormat(t)

			store = restart(store)
			if got := mustLoad(t, store); !reflect.DeepEqual(got, want) || content(t, store.Path) != text {
				t.Fatalf("opened as %+v, leaving %s", got, content(t, store.Path))
			}
			want = must(t, want, SetTheme{Light})
			succeed(t, store.Save(want))
			if got := mustLoad(t, restart(store)); !reflect.DeepEqual(got, want) {
				t.Errorf("saved and opened as %+v", got)
			}
			for _, kept := range []string{"// My settings", "// never", "/* for later */", `"nano"`} {
				if strings.Contains(text, kept) && !strings.Contains(content(t, store.Path), kept) {
					t.Errorf("%s is gone", kept)
				}
			}
		})
	}
}

func TestTheLastGoodCopyMigratesToo(t *testing.T) {
	store := newStore(t, `{"denied_commands": ["rm"]}`)
	mustLoad(t, store)
	withTrialFormat(t)
	write(t, store.Path, `{"version": 99}`)
	s, _, err := restart(store).Load()
	if err == nil || s.Enabled || len(s.DeniedCommands) != 1 {
		t.Errorf("got %+v, %v", s, err)
	}
}
