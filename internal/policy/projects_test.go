package policy

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

// clients has a repository under ~/clients, with a worktree inside and one elsewhere.
type clients struct {
	fixture.Home
	root, worktree string
}

func newClients(tb testing.TB) clients {
	home := fixture.New(tb)
	c := clients{home, filepath.Join(home.Dir, "clients", "acme"), filepath.Join(home.Dir, "trees", "fix")}
	record := filepath.Join(c.root, ".git", "worktrees", "fix")
	for name, text := range map[string]string{
		"clients/acme/.git/HEAD":                    "ref: refs/heads/main\n",
		"clients/acme/.git/worktrees/fix/HEAD":      "ref: refs/heads/fix\n",
		"clients/acme/.git/worktrees/fix/commondir": "../..\n",
		"clients/acme/.git/worktrees/fix/gitdir":    filepath.Join(c.worktree, ".git") + "\n",
		"clients/acme/src/a.js":                     "",
		"clients/acme/README.md":                    "",
		"trees/fix/.git":                            "gitdir: " + record + "\n",
		"trees/fix/src/a.js":                        "",
	} {
		home.Write(tb, "../"+name, text)
	}
	return c
}

// settingsOf reads a settings file in which HANDS-OFF, BALANCED and CAREFUL stand for switches.
func settingsOf(tb testing.TB, text string) prefs.Settings {
	tb.Helper()
	for _, preset := range prefs.Presets {
		allow, _ := json.Marshal(preset.Allow())
		text = strings.ReplaceAll(text, strings.ToUpper(string(preset.ID)), `"allow": `+string(allow))
	}
	file := filepath.Join(tb.TempDir(), "settings.json")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	s, err := prefs.Load(file)
	if err != nil || len(s.Problems()) > 0 {
		tb.Fatal(err, s.Problems())
	}
	return s
}

func from(workspace string, a action.Action) Request {
	a.Workspace = workspace
	return Request{Actions: []action.Action{a}}
}

func editing(path string) action.Action {
	return action.Action{Kind: action.Edit, Paths: []string{path}}
}

func wantVerdict(t *testing.T, p *Policy, want action.Decision, r Request) Judgement {
	t.Helper()
	j := p.JudgeRequest(r)
	if j.Decision != want {
		a := r.Actions[0]
		t.Errorf("%s %q in %s: got %s, want %s: %s", a.Kind, a.Subject(), a.Workspace, j.Decision, want, j.Why)
	}
	return j
}

func TestAProjectPinnedToCareful(t *testing.T) {
	c := newClients(t)
	names := []string{"~/clients", "~/clients/", "$HOME/clients/*", "~/clients/acme", filepath.ToSlash(c.root)}
	if c.Link("../elsewhere/work", "../clients") {
		names = append(names, "~/elsewhere/work", "~/elsewhere/work/acme")
	}
	handsOff := []Hold{{Allow: prefs.HandsOff.Preset().Allow()}}
	for _, name := range names {
		p := New(settingsOf(t, `{HANDS-OFF, "projects": {"`+name+`": {CAREFUL}}}`), nil)
		for _, r := range []Request{
			from(c.root, editing("src/a.js")),
			from(filepath.Join(c.root, "src"), editing("a.js")),
			from(c.worktree, editing("src/a.js")),
			from(c.Project, editing("~/clients/acme/src/new/b.js")),
			from(c.Project, editing("~/trees/fix/src/a.js")),
			from(c.Dir, editing("clients/acme/src/a.js")),
			from("", editing(filepath.Join(c.root, "README.md"))),
			from(c.Project, run("echo x > ../clients/acme/README.md")),
			from(c.Project, run("cd ../clients/acme && frob")),
			from(c.Project, run("sed -i s/a/b/ ../clients/*/src/*.js")),
			from(c.Project, action.Action{Kind: action.Command, Command: "frob", Cwd: c.worktree}),
		} {
			if j := wantVerdict(t, p, ask, r); !j.AlwaysAsks {
				t.Errorf("%s: %s could be left to the agent", name, j.Summary)
			}
			r.Holds = handsOff
			r.GrantedElsewhere = []action.Rule{switchRule(prefs.EditAll), switchRule(prefs.AllCommands)}
			r.OwnRules.Users = action.AllowRules{Prefixes: []string{"frob"}, Edit: []string{c.root}}
			wantVerdict(t, p, ask, r)
		}
		wantVerdict(t, p, allow, from(c.worktree, read("src/a.js")))
		wantVerdict(t, p, allow, from(c.Project, read("~/clients/acme/README.md")))
		wantVerdict(t, p, allow, from(c.Project, editing("notes.txt")))
		wantVerdict(t, p, allow, from(c.Project, run("frob ../clients-old")))
	}
}

func TestAPinHoldsAgainstWhatComesFromAbove(t *testing.T) {
	c := newClients(t)
	c.Write(t, "legacy/old.js", "")
	p := New(settingsOf(t, `{HANDS-OFF, "projects": {"~/clients": {CAREFUL}, "~/project/legacy": {CAREFUL}}}`), nil)
	expect(t, c.Home, p, ask, `
		sed -i s/a/b/ legacy/old.js
		find . -name '*.js' -delete
		python3 -c "open('~/clients/acme/x', 'w')"`)
	expect(t, c.Home, p, allow, "grep -r TODO .\nnpm test\nrm -rf build")
	input, _ := json.Marshal(map[string]string{"path": filepath.Join(c.root, "x")})
	wantVerdict(t, p, ask, from(c.Project, action.Action{Kind: action.MCP, Server: "fs", Tool: "write", Input: input}))
	if c.Link("../clients/linked", "../elsewhere") {
		wantVerdict(t, p, ask, from(filepath.Join(c.Dir, "clients", "linked"), editing("data.txt")))
		wantVerdict(t, p, ask, from(c.Project, editing("~/clients/linked/data.txt")))
	}
}

func TestTheNearestEntryWinsAndListsAddUp(t *testing.T) {
	c := newClients(t)
	p := New(settingsOf(t, `{CAREFUL, "allowed_commands": ["global", "git push origin"],
		"denied_commands": [{"prefix": "pip install", "note": "Use uv add."}],
		"projects": {
			"~/clients": {CAREFUL, "allowed_commands": ["outer"], "denied_commands": ["curl"]},
			"~/clients/acme": {BALANCED, "allowed_commands": ["inner"], "ask_commands": ["git log"]},
			"~/project": {"denied_commands": ["git push"]},
			"~/elsewhere": {HANDS-OFF, "enabled": false}}}`), nil)
	for _, workspace := range []string{c.root, c.worktree} {
		for text, want := range map[string]action.Decision{
			"inner": allow, "git status": allow, "outer": ask, "global": ask, "git log": ask, "curl x": deny,
		} {
			wantVerdict(t, p, want, from(workspace, run(text)))
		}
	}
	j := wantVerdict(t, p, deny, from(c.root, run("pip install x")))
	if !strings.Contains(j.Verdict().Reason, "Use uv add.") {
		t.Errorf("the agent hears %q", j.Verdict().Reason)
	}
	wantVerdict(t, p, deny, from(c.Project, run("git push origin")))
	wantVerdict(t, p, deny, from(c.root, run("git -C ~/project push")))
	wantVerdict(t, p, ask, from(filepath.Join(c.Dir, "elsewhere"), read("data.txt")))

	off := New(settingsOf(t, `{"enabled": false, "projects": {"~/clients": {HANDS-OFF, "enabled": true}}}`), nil)
	wantVerdict(t, off, ask, from(c.root, read("README.md")))
}

func TestCommandsToAskAbout(t *testing.T) {
	home := fixture.New(t)
	p := New(settingsOf(t, `{HANDS-OFF, "ask_commands": ["terraform", "Bash(git push:*)"],
		"allowed_commands": ["terraform plan"]}`), nil)
	expect(t, home, p, ask, "terraform plan\nsudo terraform apply\nnpm run test:release\n$TOOL apply")
	expect(t, home, p, allow, "echo terraform\ngit status")
}

func TestTheUsersOwnPaths(t *testing.T) {
	home := fixture.New(t)
	for _, name := range []string{"config/production.yml", "config/test.yml", "migrations/1.sql",
		"src/migrations/a.js", "db/seed.sql", "../taxes/2030.txt"} {
		home.Write(t, name, "host: a\n")
	}
	lists := `"protected_paths": ["migrations/**", "./db/seed.sql"],
		"secret_paths": ["config/*.yml", "!config/test.yml", "~/taxes"]`
	const switches = `"allow": ["read", "read-all", "edit", "safe-commands"], `
	for _, text := range []string{lists, `"projects": {"~": {` + lists + `}}`} {
		p := New(settingsOf(t, "{"+switches+text+"}"), nil)
		expect(t, home, p, ask, `
			cat config/production.yml
			cat config/*
			cd config && head Production.yml
			grep -r host config
			cp -r config copy
			cat ../taxes/2030.txt
			echo x > migrations/2.sql
			sed -i s/a/b/ migr*/*.sql
			mv migrations old
			mv db old
			cp notes.txt migrations`)
		expect(t, home, p, allow, `
			cat config/test.yml
			ls config
			grep -r TODO config
			cat migrations/1.sql
			echo x > src/migrations/a.js
			mv src old`)
		search := read("config")
		search.Search = &action.TextSearch{Pattern: "host", Syntax: action.FixedText}
		for _, a := range []action.Action{read("config/production.yml"), read("config/*.yml"), search,
			editing("migrations/new/2.sql")} {
			wantVerdict(t, p, ask, from(home.Project, a))
		}
		wantVerdict(t, p, ask, from(filepath.Join(home.Project, "config"), read("production.yml")))
		wantVerdict(t, p, ask, from(filepath.Join(home.Dir, "elsewhere"), read("~/project/config/production.yml")))
	}
}

func TestAnAgentReadsItsProjectAndEditsItsWorkspace(t *testing.T) {
	c := newClients(t)
	p := New(balanced(), nil)
	src := filepath.Join(c.root, "src")
	wantVerdict(t, p, allow, from(src, read("../README.md")))
	wantVerdict(t, p, allow, from(src, run("cat ../README.md ~/trees/fix/src/a.js")))
	wantVerdict(t, p, allow, from(c.worktree, read("~/clients/acme/README.md")))
	wantVerdict(t, p, allow, from(c.root, editing("~/trees/fix/src/a.js")))
	wantVerdict(t, p, ask, from(c.root, editing("~/trees/fix/AGENTS.md")))
	wantVerdict(t, p, ask, from(src, editing("../README.md")))
	wantVerdict(t, p, ask, from(c.worktree, editing("~/clients/acme/README.md")))
	wantVerdict(t, p, ask, from(c.Project, read("~/trees/fix/src/a.js")))

	// A folder that only claims to be a worktree is none.
	c.Write(t, "../trees/false/.git", "gitdir: "+filepath.Join(c.root, ".git", "worktrees", "fix"))
	wantVerdict(t, p, ask, from(c.root, editing("~/trees/false/x")))
}

func TestNoGlobalSettingWidensAPinnedProject(t *testing.T) {
	home := fixture.New(t)
	r := rand.New(rand.NewPCG(13, 1))
	someSwitches := func() (ids []prefs.ID) {
		for _, sw := range prefs.Switches {
			if r.IntN(3) > 0 {
				ids = append(ids, sw.ID)
			}
		}
		return ids
	}
	actions := []action.Action{
		read("notes.txt"), read(".env"), read("../elsewhere/data.txt"), editing("notes.txt"), editing("AGENTS.md"),
		{Kind: action.Browser, URL: "https://go.dev"}, {Kind: action.MCP, Server: "s", Tool: "t"}, {Kind: action.Other},
	}
	rows := readRows(t)
	for range 150 {
		text := rows[r.IntN(len(rows))].command
		pin := prefs.Project{Allow: prefs.Set(someSwitches())}
		narrow := with()
		narrow.Projects = map[string]prefs.Project{"~/project": pin}

		rules := []action.Rule{
			{Kind: action.PrefixRule, Value: []string{"*", text}[r.IntN(2)]},
			{Kind: action.ReadRule, Value: home.Dir}, {Kind: action.EditRule, Value: home.Dir},
			{Kind: action.HostRule, Value: "go.dev"}, {Kind: action.ToolRule, Server: "s", Value: "t"},
			switchRule(prefs.Switches[r.IntN(len(prefs.Switches))].ID),
		}
		wide := with(someSwitches()...)
		wide.AllowedCommands = prefs.Commands("*", text)
		wide.MCPTools = map[string][]string{"s": {"t"}}
		for _, rule := range rules {
			wide.Grants = append(wide.Grants, prefs.Grant{Rule: rule})
		}
		above := prefs.Project{Allow: prefs.Set(someSwitches()), Lists: wide.Lists}
		wide.Projects = map[string]prefs.Project{"~/project": pin, "~": above}

		for _, a := range append(actions, run(text)) {
			plain := from(home.Project, a)
			raised := plain
			raised.GrantedElsewhere = rules
			raised.Holds = []Hold{{Allow: prefs.HandsOff.Preset().Allow()}}
			raised.OwnRules.Users = action.AllowRules{Commands: []string{text}, Hosts: []string{"go.dev"}}
			if New(narrow, nil).JudgeRequest(plain).Decision != allow &&
				New(wide, nil).JudgeRequest(raised).Decision == allow {
				t.Fatalf("%s %q is allowed in a project pinned to %v", a.Kind, a.Subject(), pin.Allow.Value)
			}
		}
	}
}

// BenchmarkManyProjects judges with 500 rules, and with no entries or 100.
func BenchmarkManyProjects(b *testing.B) {
	home := fixture.New(b)
	for _, count := range []int{0, 100} {
		s := balanced()
		var changes []prefs.Change
		for i := range 5 * count {
			kinds := []prefs.RuleKind{prefs.AllowedCommand, prefs.DeniedCommand, prefs.AskCommand,
				prefs.ProtectedPath, prefs.SecretPath}
			changes = append(changes, prefs.AddRule{Rule: prefs.Rule{Kind: kinds[i%5], Value: fmt.Sprint("x", i)}})
			changes = append(changes, prefs.SetProjectPreset{Project: fmt.Sprint("~/p", i/5), Preset: prefs.Careful})
		}
		s, _ = s.With(changes...)
		p := New(s, nil)
		for name, a := range map[string]action.Action{
			"command": run("git status"), "read": read("src/app.js"), "edit": editing("src/app.js"),
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					p.JudgeRequest(from(home.Project, a))
				}
			})
		}
	}
}
