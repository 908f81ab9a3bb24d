//go:build unix

package undo

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"sayso/internal/project"
)

// child runs the calling test again, in a process of its own, on the same world.
func (w *world) child(t *testing.T) *exec.Cmd {
	must(t, w.store.Close())
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "UNDO_TEST_WORLD="+w.top)
	return child
}

// parentsWorld is nil except in a child.
func parentsWorld(t *testing.T) *world {
	top := os.Getenv("UNDO_TEST_WORLD")
	if top == "" {
		return nil
	}
	root := filepath.Join(top, "bakery")
	w := &world{t: t, top: top, folder: filepath.Join(top, "store"), in: project.Project{Root: root, Checkout: root}}
	w.open()
	return w
}

const crashFiles = 8

func crashName(i int) string { return fmt.Sprintf("folder%d/file%d", i%2, i) }

// crashContent is long enough for a kill to fall within its writing, and shows if it is whole.
func crashContent(version string) string { return strings.Repeat(version+"\n", 20_000) }

// actAndUndoForever is the child that gets killed.
func actAndUndoForever(w *world) {
	fmt.Println("ready")
	for round := 0; ; round++ {
		w.turn = fmt.Sprint(os.Getpid(), ".", round)
		changes := script
		if round%2 == 0 {
			changes = w.names("folder0/", "folder1/")
		}
		w.act(changes, func() {
			for i := range crashFiles {
				w.write("../next", crashContent(fmt.Sprint(w.turn, ".", i)))
				w.move("../next", crashName(i))
			}
		})
		w.undo(w.thisTurn())
	}
}

func TestAKillAtAnyPointLosesNothing(t *testing.T) {
	if w := parentsWorld(t); w != nil {
		actAndUndoForever(w)
	}
	w := newWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	for kill := range 30 {
		for i := range crashFiles {
			w.write(crashName(i), crashContent(fmt.Sprint("mine ", kill, ".", i)))
		}
		mine := w.snapshot()
		earlier := len(w.changes())

		child := w.child(t)
		out, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())
		_, _ = bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(random.Int64N(int64(120 * time.Millisecond))))
		must(t, child.Process.Kill())
		_ = child.Wait()
		if !child.ProcessState.Sys().(syscall.WaitStatus).Signaled() {
			t.Fatal("the child failed by itself")
		}

		w.open()
		must(t, w.store.CatchUp(ctx))
		for i := range crashFiles {
			content := w.read(crashName(i))
			if version, _, _ := strings.Cut(content, "\n"); content != crashContent(version) {
				t.Fatalf("%s is not whole", crashName(i))
			}
		}
		changes := w.changes()
		for i := len(changes) - 1; i >= earlier; i-- {
			wantProblems(t, w.undo(Selection{Change: changes[i].ID}).LeftAlone)
		}
		w.wantSnapshot(mine) // which has no half-written file either
	}
}

// A limit on the size of files stands in for a full disk.
func TestAFullDiskLeavesEveryFileWhole(t *testing.T) {
	if w := parentsWorld(t); w != nil {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
		wantUnsaved(t, w.store.Save(ctx, w.call(w.names("unsaved"))), Problem{w.path("unsaved"), DiskFull})
		wantProblems(t, w.undo(Selection{Change: w.changes()[0].ID}).LeftAlone, Problem{w.path("large"), DiskFull})
		return
	}
	w := newWorld(t)
	w.write("large", noise(1, 2<<20))
	w.write("unsaved", noise(2, 2<<20))
	w.act(w.names("large"), func() { w.write("large", "small") })
	before := w.snapshot()
	if out, err := w.child(t).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	w.wantSnapshot(before)
	if left, _ := os.ReadDir(filepath.Join(w.folder, copiesName, "incoming")); len(left) > 0 {
		t.Errorf("half a copy was left: %v", left)
	}
	w.open()
}
