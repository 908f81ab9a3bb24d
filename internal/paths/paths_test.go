package paths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/fixture"
)

func TestReal(t *testing.T) {
	home := fixture.New(t)
	cases := map[string]string{
		"src/../notes.txt":     "project/notes.txt",
		"./new//deep/../file":  "project/new/file",
		"../project-old/x":     "project-old/x",
		"~":                    "",
		"~/.ssh":               ".ssh",
		"~draft.txt":           "project/~draft.txt",
		"missing/../src/a.js":  "project/src/a.js",
		home.Project + "/../x": "x",
	}
	unclear := []string{"~other/x", "a\x00b", strings.Repeat("a/", maxLength)}
	if home.Links && !windows {
		home.Link("dangling", "../elsewhere/not-yet")
		home.Link("loop", "loop")
		cases["out/new/file"] = "elsewhere/new/file"
		cases["out/../x"] = "x"
		cases["missing/../out/x"] = "elsewhere/x"
		cases["harmless.txt"] = ".ssh/id_ed25519"
		cases["dangling"] = "elsewhere/not-yet"
		unclear = append(unclear, "loop/x", "/proc/self/cwd/x")
	}
	r := &Resolver{Home: home.Dir}
	for name, want := range cases {
		if got, ok := r.Real(home.Project, name); !ok || got != filepath.Join(home.Dir, want) {
			t.Errorf("%q leads to %q (%t), want %q in the home folder", name, got, ok, want)
		}
	}
	for _, name := range unclear {
		if got, ok := r.Real(home.Project, name); ok {
			t.Errorf("%.20q leads to %q, want no answer", name, got)
		}
	}
	if got, ok := r.Real("", "x"); ok {
		t.Errorf("a relative path with no folder leads to %q", got)
	}
}

func TestWithin(t *testing.T) {
	home := fixture.New(t)
	if !Within(home.Project, home.Project) || !Within(home.Project, filepath.Join(home.Project, "a")) ||
		Within(home.Project, home.Project+"-old") || Within(home.Project, home.Dir) {
		t.Error("only the project and what is below it lie within it")
	}
	shouted := filepath.Join(home.Dir, "PROJECT")
	_, err := os.Stat(shouted)
	if got := Within(home.Project, filepath.Join(shouted, "a")); got != (err == nil) {
		t.Errorf("PROJECT within project is %t, but looking it up on this disk gives %v", got, err)
	}
}

func TestWindowsPath(t *testing.T) {
	for name, want := range map[string]string{
		`src\a.go`: `C:\Work\app\src\a.go`, `src/..\..//b`: `C:\Work\b`, `..\..\..\..`: `C:\`,
		`\Windows`: `C:\Windows`, `d:/x`: `D:\x`, `/c/Work/x`: `C:\Work\x`, `/d`: `D:\`,
		`/cygdrive/e/x`: `E:\x`, `/tmp/x`: `C:\tmp\x`, `\\?\c:\x`: `C:\x`,
		`.env. .`: `C:\Work\app\.env`, `.git.\config`: `C:\Work\app\.git\config`,
		`.env::$DATA`: `C:\Work\app\.env`, `.git:$I30:$INDEX_ALLOCATION\x`: `C:\Work\app\.git\x`,
		`D:x`: "", `C:`: "", `\\host\share\x`: "", `//localhost/c$/x`: "", `\\?\UNC\host\share`: "",
		`\\.\pipe\x`: "", `\\?\Volume{1}\x`: "", `.. \x`: "", `con`: "", `src\COM1`: "",
	} {
		if got, ok := windowsPath(`c:\Work\app`, name); got != want || ok != (want != "") {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
	if got, _ := windowsPath(`\\host\share\app`, `//HOST/share/../x`); got != `\\HOST\share\x` {
		t.Errorf("a path on the project's own share is %q", got)
	}
}

func TestGlob(t *testing.T) {
	home := fixture.New(t)
	for glob, want := range map[string]string{
		"src/*.js": "src/app.js src/util.js", "s?c/[!u]*": "src/app.js", "*/app.js": "src/app.js",
		".en*": ".env .env.example", "*env": "", `src/\*`: "", "**/*.py": "tests/test_app.py",
		".*/.bashrc": "../.bashrc", "../project-*/": "../project-old/",
	} {
		got, err := (&Resolver{}).Glob(home.Project, glob)
		if err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q gives %q (%v), want %q", glob, got, err, want)
		}
	}
}

func sorts(t *testing.T, is func(string) bool, yes, no string) {
	t.Helper()
	for want, names := range map[bool]string{true: yes, false: no} {
		for name := range strings.FieldsSeq(names) {
			if is(filepath.FromSlash(name)) != want {
				t.Errorf("%s: got %t", name, !want)
			}
		}
	}
}

func TestSecret(t *testing.T) {
	sorts(t, Secret,
		`.env .ENV a/.env.production .envrc prod.env .env.bak id_rsa tls.key example.com.pem
		/u/.ssh/config /u/.aws /u/.config/gh/hosts.yml /u/.docker/config.json
		/u/.claude/.credentials.json .git-credentials secrets.yaml secrets/db.txt
		terraform.tfstate /proc/1/environ /u/.ſsh/x`,
		`.env.example .env.local.sample env.go id_rsa.pub secrets.go secrets/store.go credentials.ts
		config.json keys.txt tokenizer.json secrets.example.yaml`)
	sorts(t, SeeksSecret, `.env* .en? *.pem *.{js,key} id_* .*`, `* *.* *.json *.{js,ts} .env.example`)
}

func TestProtected(t *testing.T) {
	defer func(was bool) { ignoresCase = was }(ignoresCase)
	const otherCase = " .GIT/config claude.md .GitHub/Workflows/x.yml"
	const yes = `.git .git/hooks/x a/.git/config .vscode/x a.code-workspace .github/workflows/ci.yml
		.gitlab-ci.yml a/AGENTS.md CLAUDE.md .mcp.json .claude/x .codex/x .roo/x
		.clinerules-a .cursorignore /u/.zshrc .claude/worktrees/a/.git .claude/worktrees/a/CLAUDE.md`
	const no = ".gitignore .github/CODEOWNERS src/git.go my.git/x README.md .claude/worktrees/a/src/x.go etc/x"
	ignoresCase = false
	sorts(t, Protected, yes, no+otherCase)
	ignoresCase = true
	sorts(t, Protected, yes+otherCase, no)
}
