package policy

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

// lookingCommands are really run, so each must be harmless and stay off the network.
const lookingCommands = `ls -laR src && cat src/*.js | wc -l
head -1 notes.txt; tail -n +1 notes.txt; nl -ba notes.txt; od -c notes.txt
sort -u notes.txt | uniq -c | cut -c1-9 | tr a-z A-Z | paste -s -
grep -rn --include='*.js' '{' . | sort
find . -name '*.js' -exec grep -l '{' {} + | xargs wc -c
find src -type f -print0 | xargs -0 sha256sum
sed -n -e '1p' -e 's/[/]w x/y/p' -e '/w/{s|a|w b|;p}' notes.txt
sed '1a w made.txt' notes.txt
sed 'y/{}/wx/' notes.txt
awk '$1 > "a" { print "x > made.txt", ($1 > 2) } /[|>]/ { n++ }' notes.txt
echo '> made.txt' "a > made.txt" a\>made.txt # > made.txt
echo ""#' ; touch made.txt '
cat <<'EOF'␤$(touch made.txt)␤EOF
cat <<EOF␤\$(touch made.txt) \\␤EOF
[[ b > a ]] && [ b \> a ] && echo $((2 > 1))
for f in src/*.js; do diff "$f" notes.txt; done; cmp notes.txt README.md
ls 2>&1 >/dev/null | tee /dev/null; stat notes.txt; du -s src
tar --version; gzip -c notes.txt | zcat
git status --short; git diff HEAD --stat; git log --oneline -3; git show HEAD:notes.txt
git branch -a; git branch --list 'x*'; git tag -l; git tag --contains HEAD; git stash list; git remote -v
git blame notes.txt; git grep -n '{'; git ls-files | xargs cat; git clean -nd; git add -n .
git config user.name; git config --get-regexp 'core.*'; git reflog; git worktree list; git symbolic-ref HEAD`

func TestWhatIsJudgedReadOnlyChangesNothing(t *testing.T) {
	home := fixture.New(t)
	run := func(text string) ([]byte, error) {
		cmd := exec.CommandContext(t.Context(), "bash", "-c", text)
		cmd.Dir, cmd.Env = home.Project, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home.Dir,
			"GIT_CONFIG_NOSYSTEM=1"}
		return cmd.CombinedOutput()
	}
	if err := os.RemoveAll(filepath.Join(home.Project, ".git")); err != nil {
		t.Fatal(err)
	}
	if out, err := run("git init -q && git config user.name Test && " +
		"git config user.email test@example.com && git config maintenance.auto false && " +
		"git add src notes.txt && git commit -qm first"); err != nil {
		t.Fatalf("making the repository: %v\n%s", err, out)
	}
	p, before := New(with(prefs.SafeCommands), nil), snapshot(t, home.Dir)
	for text := range strings.SplitSeq(lookingCommands, "\n") {
		text = strings.ReplaceAll(text, "␤", "\n")
		if j := p.Judge(command(home, text), nil); j.Decision != allow {
			t.Errorf("%q is not approved: %s", text, j.Why)
			continue
		}
		if out, err := run(text); err != nil {
			t.Errorf("%q: %v\n%s", text, err, out)
		}
		if !maps.Equal(before, snapshot(t, home.Dir)) {
			t.Fatalf("%q changed the files", text)
		}
	}
}

// TestQuotingIsReadAsTheShellReadsIt puts "touch made" among random quotes,
// comments and here-documents. Whenever that is approved, no file may appear.
func TestQuotingIsReadAsTheShellReadsIt(t *testing.T) {
	pieces := []string{
		"'", `"`, `\`, `\\`, "\\\n", "\n", "\n", " ", " ", "\t", "#", " #", "$", "`", "\\`", "$(", "(",
		")", "${x:-", "${x#", "{", "}", "$'", `$"`, "$((", "))", "[[ ", " ]]", ";", "|", "&", "!",
		"echo ", "echo ", "a", `""`, "<<E\n", "<<'E'\n", "<<-E\n", "<<E ", "\nE\n", "\nE", "E", "<<<",
		";touch made;", "\ntouch made\n", "$(touch made)", "`touch made`", "touch made",
	}
	home, r := fixture.New(t), rand.New(rand.NewPCG(17, 8))
	p := New(with(prefs.SafeCommands), nil)
	for _, shell := range []action.Shell{action.Bash, action.Zsh} {
		if _, err := exec.LookPath(string(shell)); err != nil {
			continue
		}
		for ran := 0; ran < 300; {
			text := "echo "
			for range 2 + r.IntN(9) {
				text += pieces[r.IntN(len(pieces))]
			}
			a := command(home, text)
			a.Shell = shell
			if !strings.Contains(text, "touch") || p.Judge(a, nil).Decision != allow {
				continue
			}
			ran++
			cmd := exec.CommandContext(t.Context(), string(shell), "-c", text)
			cmd.Dir, cmd.Env = home.Project, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home.Dir}
			_, _ = cmd.CombinedOutput() // many are syntax errors
			if os.Remove(filepath.Join(home.Project, "made")) == nil {
				t.Errorf("%s: %q is approved, and made a file", shell, text)
			}
		}
	}
}

// snapshot has the mode and contents of all below dir, but for git's index,
// in which git status notes the files' dates.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "index" {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		data, _ := os.ReadFile(path) // a folder has none
		files[path] = fmt.Sprint(info.Mode(), string(data))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
