package broker

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"sayso/internal/action"
)

func numberedLines(count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("line %d\n", i)
	}
	return lines
}

func TestComparingOnlyTheMiddleGivesTheSameDiff(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		lines := numberedLines(1 + random.IntN(30))
		before := strings.Join(lines, "")
		for i := range random.IntN(3) {
			at := random.IntN(len(lines))
			added := fmt.Sprintf("new %d\n", i)
			lines[at] = []string{"", added, added + lines[at], "x" + lines[at]}[random.IntN(4)]
		}
		after := strings.TrimSuffix(strings.Join(lines, ""), []string{"", "\n"}[random.IntN(2)])
		equal(t, diffMiddle("f", before, after), udiff.Unified("f", "f", before, after))
	}
}

func TestASmallEditOfALargeFileTakesOneCopy(t *testing.T) {
	text := strings.Join(numberedLines(1_000_000), "")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	shown := diffFile("f", text, []action.Rewrite{{Old: "line 500000\n", New: "changed\n"}})
	runtime.ReadMemStats(&after)
	contains(t, shown, "@@ -499998,7 +499998,7 @@")
	equal(t, after.TotalAlloc-before.TotalAlloc < uint64(2*len(text)), true)
}
