package policy

import (
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/fixture"
	"sayso/prefs"
)

func TestScriptsHideNothingThatTheySpellOut(t *testing.T) {
	home := fixture.New(t)
	settings := balanced(prefs.Scripts)
	settings.DeniedCommands = []prefs.Command{{Prefix: "git stash"}}
	settings.AskCommands = []prefs.Command{{Prefix: "terraform"}}
	settings.SecretPaths = []prefs.Pattern{{Pattern: "private/**"}}
	settings.ProtectedPaths = []prefs.Pattern{{Pattern: "schema/**"}}
	settings.Projects = map[string]prefs.Project{
		filepath.Join(home.Dir, "elsewhere"): {Allow: prefs.Set([]prefs.ID{prefs.Read})},
	}
	p := New(settings, nil)
	expect(t, home, p, ask, `
		direnv exec . git clean -fdx
		frobnicate -- git checkout -f main
		direnv exec . git stash
		fish -c 'git stash'
		python3 -c "subprocess.run(['git', 'stash'])"
		frobnicate terraform plan
		python3 -c "print(open('private/a.txt').read())"
		python3 -c "open('schema/a.sql', 'w')"
		python3 -c "open('../elsewhere/data.txt', 'w')"
		node -e 'console.log(process.env.API_KEY)'
		node -p process.env
		python3 -c 'print(os.environ)'
		python3 -c 'print(os.environ.get("GITHUB_TOKEN"))'
		ruby -e 'puts ENV["DB_PASSWORD"]'
		gh api repos/a/b/contents/x.py > x.py && python3 x.py
		sops -d data.json
		bw get password bank
		terragrunt apply
		grm -rf src`)
	expect(t, home, p, ask, "node -e 'fs.readFileSync(`.env`)'")
	expect(t, home, p, allow, `
		direnv exec . git status
		frobnicate service
		gh api repos/a/b/pulls > pulls.json && python3 report.py pulls.json
		python3 -c "subprocess.run(['git', 'status'])"
		python3 -c "print(open('src/app.js').read())"
		node -e 'console.log(process.env.PORT)'
		python3 -c 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "app.settings")'`)
}

func TestCopyingAFolderMakesNoProtectedFiles(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, "template/.claude/settings.json", "{}")
	home.Write(t, "docs/CLAUDE.md", "")
	const copies = `
		cp -r template/. src
		cp -r template app
		cp -rT docs src
		find docs -type f -exec cp {} src \;`
	expect(t, home, New(balanced(), nil), ask, copies)
	expect(t, home, New(balanced(prefs.EditProtected), nil), allow, copies)
	expect(t, home, New(balanced(), nil), allow, "cp -r src lib \n find docs -name '*.png' -exec cp {} src \\;")
}

func TestMovingToScratchDeletesNothingOutside(t *testing.T) {
	home, _ := withTemp(t)
	p := New(balanced(prefs.ReadAll, prefs.EditAll), nil)
	expectWith(t, home, p, Request{}, ask, "mv ../elsewhere/data.txt TEMP/new && rm TEMP/new")
	expectWith(t, home, p, Request{}, allow, "mv notes.txt TEMP/new && rm TEMP/new")
}

func TestGoNamesItsModuleCache(t *testing.T) {
	home := fixture.New(t)
	if strings.Contains(home.Dir, " ") {
		t.Skip("unquoted, a path with a space is two words")
	}
	home.Write(t, "../go/pkg/mod/example.com/a@v1/a.go", "")
	p := New(prefs.Default(), nil)
	expect(t, home, p, allow, "cat $(go env GOMODCACHE)/example.com/a@v1/a.go")
	expect(t, home, p, ask, "cat $(go env GOMODCACHE)/cache/vcs/a/config")
}
