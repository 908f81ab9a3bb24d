package terminal

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sayso/internal/action"
	"sayso/internal/agents"
)

func newWorkspace(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("the lines are for bash")
	}
	workspace := filepath.Join(t.TempDir(), "project")
	for _, name := range []string{"a/b", "b", "c d"} {
		if err := os.MkdirAll(filepath.Join(workspace, name), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return workspace
}

func line(text string) action.Action { return agents.Command(text, action.Bash) }

func TestFollow(t *testing.T) {
	workspace := newWorkspace(t)
	for text, want := range map[string]string{
		"ls . && git add .":                    "~",
		"(cd a && make); echo $(cd b)":         "~",
		"source .venv/bin/activate && pytest":  "~",
		"command -v go":                        "~",
		"cd a && make":                         "~/a",
		`cd "c d"`:                             "~/c d",
		"cd a && make && cd ..":                "~|~/a",
		"make && cd a":                         "~/a|~",
		"cd a | cat":                           "~/a|~",
		"cd missing":                           "~/missing|~",
		"cd":                                   "/",
		"cd -":                                 "/",
		"cd $X":                                "/",
		"c'd' a":                               "/",
		"pushd a":                              "/",
		"source env.sh":                        "/",
		"for i in 1 2; do cd ..; done":         "/",
		"cd a; (":                              "/",
		"cd " + strings.Repeat("(", 1_000_000): "/",
	} {
		got := strings.ReplaceAll(strings.Join(follow([]string{workspace}, line(text)), "|"), workspace, "~")
		if got != want {
			t.Errorf("%.50s leads to %s, want %s", text, got, want)
		}
	}
}

func TestAFullPathFindsALostTerminal(t *testing.T) {
	run := Run{Session: t.Name(), Call: "1", Workspace: newWorkspace(t)}
	for _, step := range [][2]string{{"cd $X", agents.Anywhere}, {"cd " + run.Workspace + " && ls", run.Workspace}} {
		run.Begin(line(step[0]))
		run.End(line(step[0]))
		if next := run.Begin(line("ls")); len(next) != 1 || next[0].Cwd != step[1] {
			t.Errorf("after %s the next command is %+v", step[0], next)
		}
	}
	if _, kept := trails.bySession[run.Session]; kept {
		t.Error("a terminal that is back in its workspace is still remembered")
	}
}

// Whether or not their ends are reported, lines leave bash in a folder that the next is judged in.
func TestBashIsWhereItIsExpected(t *testing.T) {
	workspace := newWorkspace(t)
	parts := rapid.SampledFrom([]string{"cd a", "cd b", "cd ..", "cd x", "cd " + workspace, "true", "false", "(cd a)"})
	joints := rapid.SampledFrom([]string{" && ", " || ", "; ", " | "})
	rapid.Check(t, func(r *rapid.T) {
		run := Run{Session: t.Name(), Call: "1", Workspace: workspace}
		delete(trails.bySession, run.Session)
		script := ""
		for range rapid.IntRange(1, 3).Draw(r, "lines") {
			text := parts.Draw(r, "part")
			for range rapid.IntRange(0, 2).Draw(r, "joints") {
				text += joints.Draw(r, "joint") + parts.Draw(r, "part")
			}
			run.Call = text
			run.Begin(line(text))
			if rapid.Bool().Draw(r, "reported") {
				run.End(line(text))
			}
			script += text + "\n"
		}
		bash := exec.Command("bash", "-c", "cd "+workspace+"\n"+script+"pwd")
		printed, err := bash.Output()
		if err != nil {
			r.Fatal(err)
		}
		folder := strings.TrimSpace(string(printed))
		next := run.Begin(line("ls"))
		covers := func(a action.Action) bool { return a.Cwd == folder || a.Cwd == agents.Anywhere }
		if !slices.ContainsFunc(next, covers) {
			r.Fatalf("%sleads to %s, and not to %+v", script, folder, next)
		}
	})
}
