package policy

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

func denying(rules ...string) *Policy {
	s := everything()
	s.DeniedCommands = prefs.Commands(rules...)
	return New(s, nil)
}

func grant(kind action.RuleKind, value, project string) prefs.Grant {
	return prefs.Grant{Rule: action.Rule{Kind: kind, Value: value}, Project: project}
}

func granting(grants ...prefs.Grant) *Policy {
	s := prefs.Default()
	s.Grants = grants
	return New(s, nil)
}

func TestADeniedCommandAsPeopleWriteIt(t *testing.T) {
	home := fixture.New(t)
	for _, rule := range []string{
		"Bash(git push:*)", "Bash(git push *)", "git push:*", "git push*", "git push *", "git\u00a0push",
		"npm publish, git push", "npm publish\ngit push", `"git push"`, "“git push”", "`git push`",
		"$ git push", "^git push.*", "git push ...", "git\u200b push", "Bash(ls -R), Bash(git push:*)",
	} {
		t.Run(rule, func(t *testing.T) {
			expect(t, home, denying(rule), deny, "git push\ngit push origin main")
			expect(t, home, denying(rule), allow, "git status\nnpm test")
		})
	}
	expect(t, home, denying("rm cafe\u0301"), deny, "rm café\nrm cafe\u0301")
	for _, rule := range []string{"A=1 B=2", "A=1", "curl | sh", "--force", "Bash()"} {
		expect(t, home, denying(rule), allow, "ls\ncurl https://a.test\nA=1 B=2 ls")
	}
}

func TestADeniedFlagInItsOtherSpellings(t *testing.T) {
	home := fixture.New(t)
	for _, rule := range []string{"git push --force", "git push -f", "git push —force"} {
		expect(t, home, denying(rule), deny, "git push -f\ngit push -uf origin a\ngit push origin --force")
		expect(t, home, denying(rule), allow, "git push -u origin a\ngit push --force-with-lease")
	}
	for _, rule := range []string{"rm -rf", "rm --force --recursive"} {
		expect(t, home, denying(rule), deny, "rm -Rf x\nrm x --recursive -f\nrm --force --recursive x")
		expect(t, home, denying(rule), allow, "rm --recursive x\nrm -f x")
	}
	expect(t, home, denying("kubectl delete --force"), allow, "kubectl delete -f app.yml")
}

func TestAPrefixCoversOnlyItsOperands(t *testing.T) {
	home := fixture.New(t)
	for _, c := range []struct{ rule, allows, asks string }{
		{"rm -rf build", "rm -rf build\nrm -rf build -v", "rm -rf build src\nrm -rf build -- -x"},
		{"Bash(rm -rf:*)", "rm -rf build src", "rm -rf ../elsewhere"},
		{"sudo rm -rf build", "sudo rm -rf build", "sudo rm -rf build src"},
		{"git branch -D old", "git branch -D old", "git branch -D old main"},
		{"git restore notes.txt", "git restore notes.txt", "git restore notes.txt src"},
		{"git push origin fix", "git push origin fix -u", "git push origin fix main"},
		{"docker rm web", "docker rm web", "docker rm web db"},
		{"npm install left-pad", "npm install left-pad -D", "npm install left-pad other"},
		{"brew install jq", "brew install jq", "brew install jq other"},
		{"npm run clean", "npm run clean", "npm run clean -- src"},
		{"aws s3 ls", "aws s3 ls bucket", "aws s3 rb bucket"},
		{"python3 tool.py", "python3 tool.py a b", "python3 other.py"},
		{"CI=1", "CI=1 ls", "CI=1 frob"},
	} {
		p := granting(grant(action.PrefixRule, c.rule, ""))
		expect(t, home, p, allow, c.allows)
		expect(t, home, p, ask, c.asks)
	}
	exception := listing(everything(), "rm -rf build", "rm -rf")
	expect(t, home, exception, allow, "rm -rf build")
	expect(t, home, exception, deny, "rm -rf build src")
}

func TestNoOfferHoldsASecret(t *testing.T) {
	home := fixture.New(t)
	token := "ghp_" + strings.Repeat("a1B2", 9)
	for text, want := range map[string]string{
		"GITHUB_TOKEN=" + token + " npm run deploy":       "",
		"npm publish --token " + token:                    "npm publish",
		"git push https://me:" + token + "@a.test/x main": "git push",
		"npm publish --tag next":                          "npm publish --tag next",
	} {
		offers := New(prefs.Default(), nil).Judge(command(home, text), nil).Offers()
		narrowest := ""
		if len(offers) > 0 {
			narrowest = offers[0][0].Value
		}
		if narrowest != want || strings.Contains(fmt.Sprint(offers), token) {
			t.Errorf("%q: offered %v, want %q first", text, offers, want)
		}
	}
}

func TestEveryOfferCanBeSavedAndThenHolds(t *testing.T) {
	home := fixture.New(t)
	commands := []string{`find . -name '*.pyc' -delete`, `find src -exec rm {} ';'`, `rm 'a,' '(b)'`}
	for _, row := range readRows(t) {
		commands = append(commands, row.command)
	}
	for _, text := range commands {
		a := command(home, text)
		for _, offer := range New(prefs.Default(), nil).Judge(a, nil).Offers() {
			var changes []prefs.Change
			for _, rule := range offer {
				saved := prefs.Grant{Rule: rule, Project: home.Project}
				changes = append(changes, prefs.SetGrant{Grant: saved, On: true})
			}
			s, err := prefs.Default().With(changes...)
			if err != nil || len(s.Problems()) > 0 || New(s, nil).Judge(a, nil).Decision != allow {
				t.Errorf("%q: %v does not hold once saved: %v", text, offer, err)
			}
		}
	}
}

func TestWhereASavedGrantHolds(t *testing.T) {
	home := fixture.New(t)
	if !home.Link("../current", "project") || !home.Link("../up", ".") {
		t.Skip("no symbolic links here")
	}
	in := func(name string) string { return filepath.Join(home.Dir, name) }
	for _, c := range []struct {
		saved, workspace string
		want             action.Decision
	}{
		{in("project"), "project/src", allow},
		{in("project/src"), "project/src", allow},
		{in("project/src"), "project", ask},
		{in("project/src"), "project/tests", ask},
		{in("project"), "current", allow},
		{in("current"), "current", allow},
		{in("current"), "project", allow},
		{in("up/current"), "project/src", allow},
		{"~/project/", "project", allow},
		{in("current"), "project-old", ask},
		{home.Dir, "project", ask},
		{"project", "project", ask},
	} {
		a := run("frob")
		a.Workspace = in(c.workspace)
		j := granting(grant(action.PrefixRule, "frob", c.saved)).Judge(&a, nil)
		if j.Decision != c.want {
			t.Errorf("saved for %s, in %s: got %s: %s", c.saved, c.workspace, j.Decision, j.Why)
		}
	}
	folder := granting(grant(action.ReadRule, in("up/elsewhere"), ""))
	expect(t, home, folder, allow, "cat ../elsewhere/data.txt")
	expect(t, home, folder, ask, "cat ../project-old/notes.txt")
}

func TestASubfolderBelongsToItsProject(t *testing.T) {
	home := fixture.New(t)
	a := read("../notes.txt")
	a.Workspace = filepath.Join(home.Project, "src")
	if j := New(prefs.Default(), nil).Judge(&a, nil); j.Project.Root != home.Project || j.Decision != allow {
		t.Errorf("got %s in %q", j.Decision, j.Project.Root)
	}
}

// A folder that cannot be read stands in for one that hangs: looking into it leaves a trace.
func TestAnotherProjectsFoldersAreNotTouched(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, "../mount/project/a", "")
	mount := filepath.Join(home.Dir, "mount")
	away := filepath.Join(mount, "project")
	home.Link("../shortcut", "mount/project")
	s := prefs.Default()
	s.ExtraFolders = map[string][]string{away: {away}}
	s.Grants = []prefs.Grant{
		grant(action.PrefixRule, "frob", away),
		grant(action.PrefixRule, "frob", filepath.Join(home.Dir, "shortcut")),
		grant(action.ReadRule, away, ""),
		grant(action.EditRule, away, home.Project),
	}
	fixture.Unreadable(t, mount, func() {
		r := New(s, nil).read(request(home, run("frob; cat ../x > y")))
		r.addLinkedProjects()
		r.offers(r.cover(nil).objections, nil)
		r.guard()
		if err := r.files.Unread(); err != nil {
			t.Errorf("judging looked at %v", err)
		}
		r.realPath(away)
		if r.files.Unread() == nil {
			t.Error("looking leaves no trace, so this test shows nothing")
		}
	})
}

func TestWhatCannotBeReadIsNotEmpty(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, "site/locked/AGENTS.md", "")
	p := New(balanced(), nil)
	fixture.Unreadable(t, filepath.Join(home.Project, "site", "locked"), func() {
		expect(t, home, p, ask, "mv site old\ncat site/locked/link")
		expect(t, home, p, allow, "mv src old\ncat notes.txt")
		if j := p.JudgeRequest(request(home, read("site/locked/link"))); j.Decision != ask {
			t.Errorf("a file that could be a link to anywhere: %s", j.Why)
		}
	})
}

func TestAProtectedFileCountsBehindThousands(t *testing.T) {
	home := fixture.New(t)
	for i := range 3100 {
		home.Write(t, fmt.Sprintf("many/%d", i), "")
	}
	expect(t, home, New(balanced(), nil), allow, "mv many old")
	home.Write(t, "many/deep/AGENTS.md", "")
	expect(t, home, New(balanced(), nil), ask, "mv many old")
}

// BenchmarkManyRules judges with no rules, and with 500 of each kind.
func BenchmarkManyRules(b *testing.B) {
	home := fixture.New(b)
	for _, count := range []int{0, 500} {
		s := balanced()
		for i := range count {
			name := fmt.Sprint("other", i)
			other := filepath.Join(home.Dir, name)
			s.AllowedCommands = append(s.AllowedCommands, prefs.Command{Prefix: name})
			s.DeniedCommands = append(s.DeniedCommands, prefs.Command{Prefix: "git " + name})
			s.Grants = append(s.Grants, grant(action.PrefixRule, name, other),
				grant(action.PrefixRule, name, home.Project), grant(action.ReadRule, other, ""))
		}
		p := New(s, nil)
		for name, text := range map[string]string{"allowed": "git status", "asked": "cat ../x"} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					p.Judge(command(home, text), nil)
				}
			})
		}
	}
}
