package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sayso/internal/fixture"
)

func limitWatches(tb testing.TB, most int64) {
	usual := maxWatches
	maxWatches = func() int64 { return most }
	tb.Cleanup(func() { maxWatches = usual })
}

func TestOnlyTheFolderThatChangedIsReported(t *testing.T) {
	home := fixture.New(t)
	if !isLocal(home.Project) {
		t.Skip("this file system is not watched")
	}
	mark := Changes(home.Project, Mark{}).Mark
	home.Write(t, "src/app.js", "new")
	home.Write(t, "node_modules/a/index.js", "new")
	delta := Changes(home.Project, mark)
	if len(delta.Changed) != 1 || delta.Changed[0].Path != filepath.Join(home.Project, "src") {
		t.Errorf("got %v", delta.Changed)
	}
	if again := Changes(home.Project, delta.Mark); len(again.Changed) > 0 {
		t.Errorf("with nothing changed, got %v", again.Changed)
	}
}

func TestAChangeIsSeenAfterTheQueueOverflows(t *testing.T) {
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	room, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || room > 100_000 {
		t.Skip("the queue is too long to fill")
	}
	home := fixture.New(t)
	home.Write(t, "0", "")
	home.Write(t, "1", "")
	finds(t, home.Project, Query{Any: Secret}, ".env")
	for i := range room {
		must(t, os.Chmod(filepath.Join(home.Project, fmt.Sprint(i%2)), 0o644))
	}
	home.Write(t, "src/tls.key", "")
	finds(t, home.Project, Query{Any: Secret}, ".env src/tls.key")
}
