package history

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"time"

	"sayso/internal/action"
)

// typical makes up a record: mostly auto-approvals, of 4 agents in 20 projects.
func typical(r *rand.Rand, at time.Time) Record {
	project := fmt.Sprint("/home/user/code/project-", r.IntN(20))
	program := pick(r, "git status", "git diff --stat", "npm test --", "go test -run", "grep -rn", "cat", "cargo build -p", "ls -la")
	record := Record{
		Time: at, Agent: pick(r, "claude-code", "codex", "gemini", "copilot"), Session: fmt.Sprintf("%032x", at.Unix()/3600),
		Project: project, Kind: action.Command, Summary: "Look at the project",
		Subject: fmt.Sprintf("%s src/%s/file%d.go %07x", program, pick(r, "api", "store", "views", "util"), r.IntN(500), r.Uint32()>>4),
		Ending:  Ending{Outcome: AutoApproved, By: "Execute safe commands", Reason: "It only looks at the project, and that is allowed."},
	}
	switch n := r.IntN(100); {
	case n < 3:
		record.Ending = Ending{Approved, "You", "It is not known to be safe.", prefix(program)}
	case n < 10:
		record.Outcome = pick(r, Passed, Passed, Passed, Rejected, Denied)
	}
	return record
}

func BenchmarkAdd(b *testing.B) {
	store, _ := fresh(b)
	record := typical(rand.New(rand.NewPCG(1, 1)), time.Now())
	for b.Loop() {
		must(store.Add(record))
	}
}

// BenchmarkBusy has 32 callers, and Tidy running all the while.
func BenchmarkBusy(b *testing.B) {
	store, _ := fresh(b)
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stop:
				return
			case <-time.After(100 * time.Millisecond):
				check(store.Tidy())
			}
		}
	}()
	b.SetParallelism(max(1, 32/runtime.GOMAXPROCS(0)))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		r := rand.New(rand.NewPCG(rand.Uint64(), 1))
		for pb.Next() {
			must(store.Add(typical(r, time.Now())))
		}
	})
	close(stop)
	<-stopped
	check(store.Tidy())
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "rows/s")
}

// BenchmarkMillion reads 89 days of history, whose unindexed end is as long as
// it gets. Filling the file takes a minute or two.
func BenchmarkMillion(b *testing.B) {
	const size = 1_000_000/segmentSize*segmentSize + segmentSize - 1
	store, reader := fresh(b)
	r := rand.New(rand.NewPCG(1, 1))
	start := time.Now().AddDate(0, 0, 1-KeptDays)
	gap := time.Since(start) / size
	for i := range size {
		record := typical(r, start.Add(time.Duration(i)*gap))
		if i == 10 {
			record.Subject = "terraform destroy 删除"
		}
		must(store.Add(record))
	}
	check(store.Tidy())
	b.Logf("%d records in %d MB", size, must(os.Stat(store.path)).Size()>>20)

	for _, c := range []struct {
		name string
		Filter
		found int
	}{
		{"first-page", Filter{}, 100},
		{"filters", Filter{Agent: "codex", Project: "/home/user/code/project-7", Outcome: Rejected}, 100},
		{"absent-outcome", Filter{Outcome: Withdrawn}, 0},
		{"common-word", Filter{Search: "git"}, 100},
		{"one-letter", Filter{Search: "e"}, 100},
		{"rare-word", Filter{Search: "terraform"}, 1},
		{"rare-character", Filter{Search: "删"}, 1},
		{"absent-word", Filter{Search: "kubernetes"}, 0},
		{"absent-number", Filter{Search: "1234567890"}, 0},
		{"absent-punctuation", Filter{Search: `"%*`}, 0},
		{"common-words-never-together", Filter{Search: "status cargo"}, 0},
		{"long-and-filtered", Filter{Search: "cargo build src/views/file123.go", Agent: "gemini", Outcome: Denied}, -1},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if found := len(must(reader.Page(c.Filter, 0, 100))); c.found >= 0 && found != c.found {
					b.Fatalf("found %d", found)
				}
			}
		})
	}
	for name, read := range map[string]func(){
		"days":     func() { must(reader.Days(Filter{}, KeptDays)) },
		"agents":   func() { must(reader.Agents()) },
		"projects": func() { must(reader.Projects()) },
		"habits":   func() { must(reader.Habits()) },
		"tidy":     func() { check(store.Tidy()) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read()
			}
		})
	}
}
