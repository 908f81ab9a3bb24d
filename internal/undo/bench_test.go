//go:build unix

package undo

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/project"
)

func benchName(i int) string { return fmt.Sprintf("part%d/package%d/file%d.go", i/1000, i/20, i) }

func benchContent(version int) string {
	return fmt.Sprintln("// version", version) + strings.Repeat("func example(value int) int { return value }\n", 45)
}

// BenchmarkProject runs beside a shadow git repository. Before each step one file
// has changed. "waiting" is how long the agent is held up, and the rest comes after its tool.
func BenchmarkProject(b *testing.B) {
	for _, files := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) { benchProject(b, files) })
	}
}

func benchProject(b *testing.B, files int) {
	w := newWorld(b)
	for i := range files {
		w.write(benchName(i), benchContent(i))
	}
	w.git("init", "-q")
	w.in, _ = project.Find(w.in.Root, w.top)
	version := files
	edit := func() {
		version++
		w.write(benchName(0), benchContent(version))
	}
	act := func(changes action.Changes, before func()) func(*testing.B) {
		return func(b *testing.B) {
			var waiting time.Duration
			for b.Loop() {
				b.StopTimer()
				before()
				b.StartTimer()
				start := time.Now()
				id := w.start(changes)
				waiting += time.Since(start)
				edit()
				w.note(id)
			}
			b.ReportMetric(waiting.Seconds()*1000/float64(b.N), "ms-waiting")
		}
	}
	shadow := func() {
		w.git("add", "-A")
		w.git("write-tree")
	}
	rest := func() {
		w.store.Rest()
		project.DropIdle(0)
	}

	b.Run("named edit with no picture", act(w.names(benchName(0)), edit))
	first := make(chan time.Duration, 1)
	go func() { first <- timed(func() { _ = w.store.Refresh(ctx, w.in, nil) }) }()
	b.Run("named edit during the first picture", act(w.names(benchName(0)), edit))
	firstPicture := <-first
	firstGit := timed(shadow)
	time.Sleep(time.Second) // git reads again whatever is as new as its index
	shadow()

	b.Run("git", func(b *testing.B) {
		for b.Loop() {
			edit()
			shadow()
		}
		b.ReportMetric(firstGit.Seconds(), "s-first")
	})
	b.Run("named edit", act(w.names(benchName(0)), edit))
	b.Run("script", act(script, edit))
	b.Run("whole project", act(w.names("./"), edit))
	b.Run("script after a rest", act(script, rest))
	b.Run("at rest", func(b *testing.B) {
		for b.Loop() {
			rest()
		}
		runtime.GC()
		runtime.GC() // the second empties the pools
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		index, err := os.Stat(w.folder + "/" + indexName)
		must(b, err)
		b.ReportMetric(firstPicture.Seconds(), "s-first")
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-heap")
		b.ReportMetric(float64(index.Size())/1e6, "MB-index")
	})
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
