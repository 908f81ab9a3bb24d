package policy

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/fixture"
	"sayso/prefs"
)

func TestUnreadableNeverTurnsAskIntoAllow(t *testing.T) {
	home := homeWithSecrets(t)
	home.Write(t, ".git/config", "[github]\ntoken = madeup\n")
	home.Write(t, "docs/deep/AGENTS.md", "")
	home.Link("docs/key.txt", "../.env")
	var places []string
	_ = filepath.WalkDir(home.Project, func(path string, entry fs.DirEntry, err error) error {
		if entry.Type()&fs.ModeSymlink == 0 {
			places = append(places, path)
		}
		return err
	})
	random := rand.New(rand.NewPCG(1, 2))
	forms := []string{
		"cat @/*", "cat @/*/*", "grep -r madeup @", "grep -R madeup @", "rg -u madeup @", "rg madeup @",
		"find @ -type f -exec cat {} +", "find @ -name '*.txt' | xargs cat", "cp -r @ copy",
		"tar cf a.tar @", "git add @", "diff -r @ src", "find @ -name '*.md' -exec sed -i 1d {} +",
		"git -C @ config -l", "cd @ && npm run deploy",
	}
	folders := []string{".", "config", "local", "docs", "docs/deep", "src"}
	p := New(balanced(), nil)
	tried := 0
	for _, place := range places {
		for range 25 {
			text := strings.ReplaceAll(forms[random.IntN(len(forms))], "@", folders[random.IntN(len(folders))])
			if p.Judge(command(home, text), nil).Decision == allow {
				continue
			}
			tried++
			fixture.Unreadable(t, place, func() {
				if p.Judge(command(home, text), nil).Decision == allow {
					t.Errorf("%q is approved once %s cannot be read", text, place)
				}
			})
		}
	}
	if tried < 200 {
		t.Errorf("only %d commands asked", tried)
	}
}

func TestUnreadableFolderIsNamed(t *testing.T) {
	home := homeWithSecrets(t)
	p := New(balanced(), nil)
	fixture.Unreadable(t, filepath.Join(home.Project, "config"), func() {
		for _, text := range []string{"grep -r TODO .", "cat config/*", "cp -r config x"} {
			j := p.Judge(command(home, text), nil)
			if j.Decision != ask || !strings.Contains(j.Why.String(), "config") {
				t.Errorf("%q: got %s: %s", text, j.Decision, j.Why)
			}
		}
		expect(t, home, p, allow, "grep -r TODO --exclude-dir=config .\ngrep -r TODO src")
	})
}

func TestFarFilesAreSeen(t *testing.T) {
	home := fixture.New(t)
	for i := range 3100 {
		home.Write(t, fmt.Sprint("many/", i), "")
	}
	home.Write(t, "many/z/z/server.key", "madeup")
	home.Link("many/z/z/notes.md", "../../../.env")
	expect(t, home, New(balanced(), nil), ask, "grep -r madeup many\ncp -r many x")
	if home.Links {
		expect(t, home, New(balanced(), nil), ask, "find many -name '*.md' | xargs cat")
	}
}

func BenchmarkSearchIn100000Files(b *testing.B) {
	home := homeWithSecrets(b)
	for i := range 100_000 {
		home.Write(b, fmt.Sprintf("big/%d/%d/%d.js", i/1000, i/20%50, i%20), "")
	}
	p := New(prefs.Default(), nil)
	for _, text := range []string{
		"grep -r TODO .", "grep -R TODO big", "rg TODO", "grep -r TODO --exclude-dir=dist .",
		"find . -name '*.js' -not -path './dist/*' | xargs grep TODO",
	} {
		b.Run(strings.ReplaceAll(text, "/", ""), func(b *testing.B) {
			p.Judge(command(home, text), nil)
			for b.Loop() {
				if j := p.Judge(command(home, text), nil); j.Decision != allow {
					b.Fatal(j.Why)
				}
			}
		})
	}
}
