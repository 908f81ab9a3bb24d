package prefs

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestUpgradingTurnsOnNoNewSwitch(t *testing.T) {
	first := selectSwitches(func(sw Switch) bool { return sw.ID != Scripts && sw.ID != Preview })
	r := rand.New(rand.NewPCG(13, 2))
	for range 500 {
		old := slices.Clone(first)
		r.Shuffle(len(old), reflect.Swapper(old))
		old = old[min(r.IntN(4), 1)*r.IntN(len(old)):]
		text, _ := json.Marshal(map[string]any{"version": 1, "allow": old})
		got, _, err := parse(text)
		want := old
		if len(old) == len(first) {
			want = append(want, Scripts, Preview)
		}
		if err != nil || got.Version != 2 || !slices.Equal(got.Allow, want) {
			t.Fatalf("%s opens with %v, %v", text, got.Allow, err)
		}
	}
	text, _ := json.Marshal(map[string]any{"version": 2, "allow": first})
	if got, _, _ := parse(text); got.On(Scripts) || got.On(Preview) {
		t.Error("a file in format 2 gained a switch")
	}
}

func TestTheOlderSpareIsReadAndNeverWritten(t *testing.T) {
	const older = `{"version": 1, "denied_commands": ["rm"]}`
	store := newStore(t, "{broken")
	store.OlderGood = filepath.Join(t.TempDir(), "older.json")
	write(t, store.OlderGood, older)
	if s, _ := store.Peek(); s.Enabled || len(s.DeniedCommands) != 1 {
		t.Errorf("got %+v", s)
	}
	write(t, store.Path, older)
	succeed(t, store.Save(must(t, mustLoad(t, store), UsePreset{LongRun})))
	if content(t, store.OlderGood) != older {
		t.Error("Sayso 0.1.0 has lost its deny list")
	}
}

func TestScriptsNeedEdit(t *testing.T) {
	s := must(t, Default(), SetSwitch{Scripts, true})
	if !s.On(Edit) || !s.On(Scripts) {
		t.Errorf("got %v", s.Allow)
	}
	s = must(t, s, SetSwitch{Edit, false}, SetSwitch{Edit, true})
	if s.On(Scripts) {
		t.Error("ticking Edit woke Scripts, with no warning")
	}
	s.Allow = []ID{SafeCommands, Scripts}
	if s.On(Scripts) {
		t.Error("Scripts is on without Edit")
	}
}

func TestAProjectsSwitches(t *testing.T) {
	s := must(t, Default(),
		SetProjectPreset{"~/clients/", Careful},
		SetProjectSwitch{"~/clients/acme", Edit, true},
		AddRule{Rule{Kind: DeniedCommand, Value: "git push", Project: "~/clients"}})
	for folder, want := range map[string]string{
		"~/clients": "Read", "~/clients/x": "Read", "~/clients/acme/src": "Read, Edit",
		"~/clients-old": "Read, Safe Commands",
	} {
		if there, _ := s.In(folder); there.Summary() != want {
			t.Errorf("%s has %s", folder, there.Summary())
		}
	}
	if len(s.Projects) != 2 || s.ProjectsThatDiffer() != 2 {
		t.Errorf("got %+v", s.Projects)
	}
	s = must(t, s, SetProjectPreset{Project: "~/clients"}, SetProjectPreset{Project: "~/clients/acme"})
	if len(s.Projects) != 1 || s.ProjectsThatDiffer() != 0 || len(s.Rules()) != 1 {
		t.Errorf("got %+v", s.Projects)
	}
}

func TestEveryRuleIsSavedListedAndRemoved(t *testing.T) {
	folder := t.TempDir()
	rules := []Rule{
		{Kind: AllowedCommand, Value: "make", Exact: true}, {Kind: AskCommand, Value: "terraform"},
		{Kind: DeniedCommand, Value: "pip install", Note: "Use <uv> & co."},
		{Kind: ProtectedPath, Value: "migrations/**"}, {Kind: SecretPath, Value: "*.sql"},
		{Kind: GrantedCommand, Value: "frob"}, {Kind: Host, Value: "go.dev"},
		{Kind: ReadFolder, Value: folder}, {Kind: EditFolder, Value: folder},
		{Kind: GrantedTool, Server: "s", Value: "t"}, {Kind: GrantedSwitch, Value: "search"},
	}
	all := []Rule{
		{Kind: ExtraFolder, Value: folder, Project: folder, From: Typed},
		{Kind: MarkedTool, Server: "s", Value: "t", Project: folder, From: Typed},
	}
	for _, rule := range rules {
		rule.From = Typed
		all = append(all, rule)
		rule.Project = folder
		rule.From = "codex"
		all = append(all, rule)
	}
	store := newStore(t, "{}")
	succeed(t, store.Save(must(t, mustLoad(t, store), AddRules{Rules: all}, AddRules{Rules: all})))
	s := mustLoad(t, restart(store))
	if len(s.Rules()) != len(all) || len(s.Problems()) > 0 {
		t.Fatalf("got %v, %v", s.Rules(), s.Problems())
	}
	for _, rule := range all {
		if _, err := s.With(AddRule{rule}); !slices.Contains(s.Rules(), rule) || err == nil {
			t.Errorf("%+v is not listed, or can be added twice", rule)
		}
		s = must(t, s, RemoveRule{rule})
	}
	if !reflect.DeepEqual(s, Default()) {
		t.Errorf("left: %+v", s)
	}
}

func TestARuleThatCouldMatchNothingIsRefused(t *testing.T) {
	old := Rule{Kind: Host, Value: "go.dev"}
	s := must(t, Default(), AddRule{Rule{Kind: Host, Value: "https://Go.dev/doc"}})
	for kind, values := range map[RuleKind][]string{
		SecretPath: {"", "/", "a, b", "*.{key,pem}", "#x", `config\prod.yml`, "../x", "a[b"},
		Host:       {"", "*.go.dev", "a b"},
		ReadFolder: {"data", "~/a*"},
		AskCommand: {"a && b"},
		"other":    {"x"},
	} {
		for _, value := range values {
			bad := Rule{Kind: kind, Value: value}
			for _, change := range []Change{ReplaceRule{old, bad}, AddRules{Rules: []Rule{old, bad}}} {
				if next, err := s.With(change); err == nil || !next.Has(old) || len(next.Rules()) != 1 {
					t.Errorf("%+v gave %v, %v", change, next.Rules(), err)
				}
			}
		}
	}
}

func TestMistakesInAnEntryAreNamed(t *testing.T) {
	s := mustLoad(t, newStore(t, `{"projects": {"clients": {"allow": []},
		"~/a": {"alow": [], "secret_paths": ["../x"], "denied_commands": [{"prefix": "rm", "notes": ""}]}}}`))
	if len(s.Problems()) != 4 {
		t.Errorf("got %v", s.Problems())
	}
	for text, want := range map[string]string{
		`{"projects": {"~/a": {"allow": ["fly"]}}}`:    `in ~/a: "fly" is not a switch`,
		`{"projects": {"~/a": {}, "~/a": {}}}`:         "appears twice",
		`{"projects": {"~/a": "careful"}}`:             "a JSON string does not belong",
		`{"denied_commands": [{"note": "no prefix"}]}`: "type the start of a command",
	} {
		if _, _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestSavingKeepsWhatIsInAnEntry(t *testing.T) {
	store := newStore(t, `{"projects": {
		// They are strict.
		"~/a": {"Allow": [], "later": 1, "ask_commands": ["x"]},
		"~/A": {"allow": ["read"]},
	}}`)
	want := must(t, mustLoad(t, store),
		SetProjectPreset{"~/a", Balanced}, RemoveProject{"~/A"}, SetProjectSwitch{"~/b", Read, false},
		RemoveRule{Rule{Kind: AskCommand, Value: "x", Project: "~/a"}})
	succeed(t, store.Save(want))
	text := content(t, store.Path)
	got := mustLoad(t, restart(store))
	if !reflect.DeepEqual(got, want) || !strings.Contains(text, "strict") || !strings.Contains(text, "later") {
		t.Errorf("saved as %s", text)
	}
}
