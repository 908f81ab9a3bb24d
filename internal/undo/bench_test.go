//go:build unix

package undo

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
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
// has changed. "waiting" comes before the agent's tool, and "noting" after it.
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
			var waiting, noting time.Duration
			for b.Loop() {
				b.StopTimer()
				before()
				b.StartTimer()
				start := time.Now()
				id := w.start(changes)
				waiting += time.Since(start)
				edit()
				noting += timed(func() { w.note(id) })
			}
			b.ReportMetric(noting.Seconds()*1000/float64(b.N), "ms-noting")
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
		b.ReportMetric(firstGit.Seconds(), "s-first-git")
		b.ReportMetric(firstPicture.Seconds(), "s-first-picture")
	})
	b.Run("named edit", act(w.names(benchName(0)), edit))
	b.Run("script", act(script, edit))
	b.Run("whole project", act(w.names("./"), edit))
	b.Run("script after a rest", act(script, rest))
}

// BenchmarkDependencies deletes a folder of 10,000 files that has never been saved, and brings it back.
func BenchmarkDependencies(b *testing.B) {
	for b.Loop() {
		w := newWorld(b)
		for i := range 10_000 {
			w.write("node_modules/"+benchName(i), benchContent(i))
		}
		changes := w.names("node_modules/")
		var id string
		b.ReportMetric(timed(func() { must(b, w.store.Check(ctx, w.in, changes)) }).Seconds(), "s-check")
		b.ReportMetric(timed(func() { id = w.start(changes) }).Seconds(), "s-save")
		w.remove("node_modules")
		b.ReportMetric(timed(func() { w.note(id) }).Seconds(), "s-note")
		b.ReportMetric(timed(func() { w.undo(w.thisTurn()) }).Seconds(), "s-undo")
	}
}

// BenchmarkTenProjectsAtRest reports the memory that stays, on Linux.
func BenchmarkTenProjectsAtRest(b *testing.B) {
	for b.Loop() {
		start := residentMB(b)
		w := newWorld(b)
		for number := range 10 {
			root := filepath.Join(w.top, fmt.Sprint(number))
			w.in = project.Project{Root: root, Checkout: root}
			for i := range 10_000 {
				w.write(benchName(i), benchContent(i))
			}
			w.act(script, func() { w.write(benchName(0), benchContent(-number)) })
		}
		must(b, w.store.Tidy())
		w.store.Rest()
		project.DropIdle(0)
		time.Sleep(time.Second) // views close in the background
		b.ReportMetric(residentMB(b)-start, "MB-more")
	}
}

func residentMB(b *testing.B) float64 {
	runtime.GC() // it takes two to empty a pool
	debug.FreeOSMemory()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		b.Skip(err)
	}
	var kilobytes float64
	_, line, _ := strings.Cut(string(status), "RssAnon:")
	_, err = fmt.Sscan(line, &kilobytes)
	must(b, err)
	return kilobytes / 1024
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
