//go:build unix

package undo

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/project"
)

func TestEveryByteModeAndLinkComesBack(t *testing.T) {
	tests := map[string]struct {
		names []string
		work  func(w *world)
	}{
		"overwrite":       {[]string{"a"}, func(w *world) { w.write("a", "second") }},
		"same size":       {[]string{"a"}, func(w *world) { w.write("a", "FIRST a\n") }},
		"delete":          {[]string{"naïve 日本語.txt"}, func(w *world) { w.remove("naïve 日本語.txt") }},
		"new folders":     {[]string{"x/y/z"}, func(w *world) { w.write("x/y/z", "new") }},
		"move":            {[]string{"a", "b"}, func(w *world) { w.move("a", "b") }},
		"move a folder":   {[]string{"src/", "lib"}, func(w *world) { w.move("src", "lib") }},
		"delete folders":  {[]string{"src/"}, func(w *world) { w.remove("src") }},
		"empty folder":    {[]string{"src/"}, func(w *world) { w.remove("src/empty") }},
		"mode":            {[]string{"a"}, func(w *world) { must(w.t, os.Chmod(w.path("a"), 0o751)) }},
		"format a folder": {[]string{"src"}, func(w *world) { w.write("src/deep/x", "tidy") }},
		"folder's mode":   {[]string{"src"}, func(w *world) { must(w.t, os.Chmod(w.path("src"), 0o555)) }},
		"delete a link":   {[]string{"link"}, func(w *world) { w.remove("link") }},
		"through a link":  {[]string{"link"}, func(w *world) { w.write("link", "second") }},
		"whole project":   {[]string{"./"}, func(w *world) { w.remove("src/deep") }},
		"file to folder": {[]string{"a/"}, func(w *world) {
			w.remove("a")
			w.write("a/inner", "new")
		}},
		"folder to link": {[]string{"src/"}, func(w *world) {
			w.remove("src")
			w.link("other", "src")
		}},
	}
	for name, test := range tests {
		for _, way := range []string{"named", "named after a picture", "script", "script with a rest"} {
			t.Run(name+"/"+way, func(t *testing.T) {
				w := newWorld(t, "a", "b", "naïve 日本語.txt", "src/main.go", "src/deep/x", "other/main.go")
				must(t, os.Mkdir(w.path("src/empty"), 0o700))
				w.link("a", "link")
				changes := w.names(test.names...)
				if way != "named" {
					settle()
					must(t, w.store.Refresh(ctx, w.in, nil))
				}
				if way == "script" || way == "script with a rest" {
					changes = script
				}
				w.roundTrip(changes, func() {
					test.work(w)
					if way == "script with a rest" {
						w.store.Rest()
					}
				})
			})
		}
	}
}

// settle waits until files' times can be told from the present.
func settle() { time.Sleep(45 * time.Millisecond) }

func (w *world) git(args ...string) {
	w.t.Helper()
	git := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	git.Dir = w.in.Checkout
	git.Env = []string{"HOME=" + w.top, "GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	if out, err := git.CombinedOutput(); err != nil {
		w.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func newRepository(t *testing.T, files ...string) *world {
	w := newWorld(t, files...)
	w.write(".gitignore", "*.log\n.env\n/cache\n")
	w.git("init", "-q")
	w.git("add", "-A")
	w.git("commit", "-qm", "first")
	w.in, _ = project.Find(w.in.Root, w.top)
	return w
}

func TestNestedRepositoriesComeBackAndGitIsUntouched(t *testing.T) {
	w := newRepository(t, "a")
	w.write("inner/b", "inner")
	w.git("init", "-q", "inner")
	w.roundTrip(script, func() {
		w.write("a", "second")
		w.remove("inner/b")
	})
	wantUnsaved(t, w.store.Save(ctx, w.call(w.names("inner/"))), Problem{w.path("inner/.git"), GitData})
	wantUnsaved(t, w.store.Save(ctx, w.call(w.names(".git/config"))), Problem{w.path(".git/config"), GitData})
}

func TestAWorktreeHasItsOwnPicture(t *testing.T) {
	w := newRepository(t, "a")
	main := w.in
	w.git("worktree", "add", "-q", "cache/tree")
	w.in, _ = project.Find(w.path("cache/tree"), w.top)
	w.roundTrip(script, func() {
		w.write("a", "second")
		must(t, w.store.Refresh(ctx, main, nil))
	})
	if got := w.changes()[0].Project; got != main.Root {
		t.Errorf("project is %s, want %s", got, main.Root)
	}
}

func TestIgnoredFilesAreSavedOnlyWhenNamed(t *testing.T) {
	w := newRepository(t, "a", ".env", "cache/x", "node_modules/p/index.js")
	w.act(script, func() { w.write("run.log", "noise") })
	w.wantChanges()
	w.roundTrip(w.names(".env", "cache/", "node_modules/"), func() {
		w.remove(".env")
		w.remove("cache")
		w.remove("node_modules")
	})
	w.turn = "2"
	w.roundTrip(w.names("./"), func() { w.remove("run.log") })
}

func TestAnIgnoredFileThatWasOnceNamedIsTheUsersAgain(t *testing.T) {
	w := newRepository(t, "a", ".env", "cache/x")
	w.act(script, func() {})
	w.act(w.names(".env", "cache/x"), func() {})
	w.write(".env", "mine")
	w.write("cache/x", "mine")
	w.act(script, func() { w.write("a", "second") })
	w.wantChanges("call 3: changed a")
}

func TestAFileThatIsNoLongerIgnoredIsNotRemoved(t *testing.T) {
	w := newRepository(t, ".env", "cache/x")
	settle()
	w.roundTrip(script, func() { w.write(".gitignore", "") })
}

func TestOnlyMatchingNamesAreSaved(t *testing.T) {
	w := newWorld(t, "a.tmp", "src/b.tmp", "src/c.go", "d.tmp/inner")
	changes := w.names("./")
	changes.Writes[0].Only = "*.tmp"
	w.act(changes, func() {
		w.remove("a.tmp")
		w.remove("d.tmp")
		w.remove("src/b.tmp")
		w.write("src/c.go", "mine")
	})
	w.wantChanges("call 1: removed a.tmp, removed d.tmp/inner, removed src/b.tmp")
}

func TestTheStoreDoesNotSaveItself(t *testing.T) {
	w := newWorld(t, "a")
	w.act(w.names("../"), func() { w.remove("a") })
	w.wantChanges("call 1: removed a")
}

func TestADeletedProjectComesBack(t *testing.T) {
	w := newWorld(t, "a", "src/b")
	before := w.snapshot()
	w.act(script, func() { w.remove(".") })
	w.undo(w.thisTurn())
	w.wantSnapshot(before)
}

func TestPreviewTellsOfCommitsAndPushes(t *testing.T) {
	w := newRepository(t, "a")
	w.act(w.names("a"), func() { w.write("a", "second") })
	w.act(script, func() { w.git("commit", "-qam", "second") })
	push := w.call(action.Changes{})
	push.Pushes = true
	must(t, w.store.Save(ctx, push))
	w.note(push.ID)

	w.wantChanges("call 1: changed a")
	turn, err := w.store.Preview(w.thisTurn())
	must(t, err)
	edit, err := w.store.Preview(Selection{Change: w.changes()[0].ID})
	must(t, err)
	if !turn.MovedCommits || !turn.Pushed || edit.MovedCommits || edit.Pushed {
		t.Errorf("turn: %+v, edit: %+v", turn, edit)
	}
}
