package prefs

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sayso/internal/action"
)

func newStore(t *testing.T, content string) *Store {
	t.Helper()
	dir := t.TempDir()
	store := &Store{Path: filepath.Join(dir, "settings.json"), LastGood: filepath.Join(dir, "good.json")}
	write(t, store.Path, content)
	return store
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Version 1 is released: this file must open, whole, in every later release.
func TestVersion1Opens(t *testing.T) {
	got, err := Load(filepath.Join("testdata", "version-1.json"))
	want := Settings{
		Version: 2, Allow: []ID{Read, ReadAll, MCP}, Favourites: []ID{MCP, Read},
		MaxRequests: 20, WriteDelay: 250, RetryDelay: 9, QuestionTimeout: 30, SavedFilesLimit: 2048,
		SessionNews: true,
		Lists: Lists{
			AllowedCommands: Commands("make deploy"), DeniedCommands: Commands("git push"),
			AskCommands: []Command{}, ProtectedPaths: []Pattern{}, SecretPaths: []Pattern{},
			MCPTools: map[string][]string{"github": {"list_issues"}},
			Grants: []Grant{
				{Rule: action.Rule{Kind: action.HostRule, Value: "go.dev"}, Project: "/home/user/project"},
				{Rule: action.Rule{Kind: action.ToolRule, Value: "get_file", Server: "github"}},
			},
		},
		Projects:     map[string]Project{},
		ExtraFolders: map[string][]string{"/home/user/project": {"/home/user/notes"}},
		Agents:       map[string]Agent{"copilot": {OnlyWhenAsked: true, SkipPrompts: true}},
		Theme:        Dark,
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const clean = "{\n\"enabled\": false,\n\"denied_commands\": [\"git push\", \"é\"]\n}\n"
	want := must(t, Default(), SetMaster{false}, SetPrefix{"git push", true, true}, SetPrefix{"é", true, true})
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "UTF-16": utf16,
		"Notepad":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"comments":        "/* mine */" + clean + "// the end",
		"trailing commas": strings.Replace(clean, "]", ",],", 1),
		"unknown key":     strings.Replace(clean, "{", `{"later": [1],`, 1),
	} {
		got, err := Load(newStore(t, text).Path)
		got.unknownKeys = nil
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABrokenFileIsOffAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "empty",
		"{\n\"enabled\": tru\n}":              "line 2",
		"[]":                                  "must be an object",
		"{\n\n\"allow\": [\"fly\"]}":          `line 3, "allow": "fly" is not a switch`,
		`{"allow": 3, "version": 3}`:          "install the latest Sayso",
		`{"max_requests": -1}`:                "from 0 to",
		`{"enabled": "no"}`:                   "a JSON string does not belong",
		`{"enabled": null}`:                   "a JSON null does not belong",
		`{"denied_commands": [""]}`:           "type the start of a command",
		`{"enabled": false, "Enabled": true}`: "appears twice",
		"{\"denied_commands\": [\"rm caf\xe9\"]}": "UTF-8",
		`{"x": ` + strings.Repeat("[", 1_000_000): "remove some",
	} {
		store := newStore(t, `{"denied_commands": ["rm"]}`)
		if _, _, err := store.Load(); err != nil {
			t.Fatal(err)
		}
		write(t, store.Path, text)
		restarted := &Store{Path: store.Path, LastGood: store.LastGood}
		got, _, err := restarted.Load()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
		if got.Enabled || !reflect.DeepEqual(got.DeniedCommands, Commands("rm")) {
			t.Errorf("%.40q: in force: %+v", text, got)
		}
		if restarted.Save(Default()) == nil || content(t, store.Path) != text {
			t.Errorf("%.40q was overwritten", text)
		}
	}
}

func TestResetKeepsTheBrokenFile(t *testing.T) {
	store := newStore(t, "{oops")
	if err := store.Reset(); err != nil {
		t.Fatal(err)
	}
	aside, _ := filepath.Glob(store.Path + ".broken-*")
	if got, err := Load(store.Path); err != nil || got.Enabled || len(aside) != 1 || content(t, aside[0]) != "{oops" {
		t.Errorf("got %+v, %v, with %v set aside", got, err, aside)
	}
}

func TestSavesRoundTripAndKeepWhatIsTheUsers(t *testing.T) {
	store := newStore(t, "{\n  // mine\n  \"later\": 1,\n  \"enabled\": true // too\n}")
	s, _, _ := store.Load()
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		s, _ = s.With(randomChange(r))
		if err := store.Save(s); err != nil {
			t.Fatal(err)
		}
		if got, changed, err := store.Load(); err != nil || changed || !reflect.DeepEqual(got, s) {
			t.Fatalf("saved %+v, loaded %+v, %v", s, got, err)
		}
	}
	for _, kept := range []string{"// mine", `"later": 1`, "// too"} {
		if text := content(t, store.Path); !strings.Contains(text, kept) {
			t.Errorf("%s is gone from %s", kept, text)
		}
	}
}

func TestSaveFollowsASymlink(t *testing.T) {
	target := newStore(t, "{}")
	store := &Store{Path: filepath.Join(t.TempDir(), "link.json"), LastGood: target.LastGood}
	if err := os.Symlink(target.Path, store.Path); err != nil {
		t.Skip(err)
	}
	s, _, _ := store.Load()
	if err := store.Save(must(t, s, SetMaster{false})); err != nil {
		t.Fatal(err)
	}
	if got, _ := Load(target.Path); got.Enabled {
		t.Error("the link's target was not changed")
	}
}

func FuzzSettings(f *testing.F) {
	whole, _ := os.ReadFile(filepath.Join("testdata", "version-1.json"))
	f.Add(whole)
	f.Add([]byte("{/* a */\"allow\": [\"read\",], // b\n}"))
	f.Add([]byte(`{"ſound": false, "ENABLED": true}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, tree, err := parse(data)
		if err != nil {
			return
		}
		next := must(t, settings, SetMaster{!settings.Enabled}, SetSound{!settings.Sound}, SetTool{"a", "b", true})
		saved, err := encode(tree, settings, next)
		if err != nil {
			t.Fatal(err)
		}
		if again, _, err := parse(saved); err != nil || !reflect.DeepEqual(again, next) {
			t.Fatalf("saved %s\nand read back %+v, %v", saved, again, err)
		}
	})
}
