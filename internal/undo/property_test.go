//go:build unix

package undo

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// model drives a world with two agents and a user.
type model struct {
	*world
	// open has each agent's call that has run, but is not noted yet.
	open     map[string]string
	versions int
	// destroyed has every content that an agent or an undo took away.
	destroyed map[string]bool
}

var modelPaths = []string{"a", "b", "é", "d", "d/a", "d/b", "d/e", "d/e/a"}

// step draws a change, and the names that a command which makes it would give.
func (m *model) step(t *rapid.T) (names []string, work func()) {
	name := rapid.SampledFrom(modelPaths).Draw(t, "path")
	other := rapid.SampledFrom(modelPaths).Draw(t, "other path")
	kind := rapid.SampledFrom([]string{"write", "write", "write", "remove", "move", "link", "mode"}).Draw(t, "kind")
	path := m.path(name)
	names = []string{name + "/"}
	if kind == "move" {
		names = append(names, other+"/")
	}
	// As in a shell, a step may fail. Links lead nowhere, so that none is written through.
	return names, func() {
		info, _ := os.Lstat(path)
		isLink := stateOf(info).Kind == Link
		switch {
		case kind == "write" && !isLink:
			m.versions++
			_ = os.MkdirAll(filepath.Dir(path), 0o755)
			_ = os.WriteFile(path, fmt.Appendf(nil, "version %04d", m.versions), 0o644)
		case kind == "remove":
			_ = os.RemoveAll(path)
		case kind == "move":
			_ = os.Rename(path, m.path(other))
		case kind == "link":
			_ = os.Symlink("nowhere/"+other, path)
		case kind == "mode" && info != nil:
			_ = os.Chmod(path, info.Mode()^0o011)
		}
	}
}

func (m *model) contents() map[string]bool {
	contents := map[string]bool{}
	for _, description := range m.snapshot() {
		if mode, content, _ := strings.Cut(description, " "); mode[0] == '-' {
			contents[content] = true
		}
	}
	return contents
}

func (m *model) destructively(work func()) {
	before := m.contents()
	work()
	after := m.contents()
	for content := range before {
		if !after[content] {
			m.destroyed[content] = true
		}
	}
}

func (m *model) agentActs(t *rapid.T) {
	agent := rapid.SampledFrom([]string{"codex", "claude"}).Draw(t, "agent")
	m.note(m.open[agent])
	names, work := m.step(t)
	call := m.call(script)
	if rapid.Bool().Draw(t, "named") {
		call.Changes = m.names(names...)
	}
	call.Agent = agent
	call.Turn = fmt.Sprint(m.calls / 3)
	must(t, m.store.Save(ctx, call))
	m.destructively(work)
	m.open[agent] = call.ID
}

func (m *model) noteAll() {
	for _, agent := range slices.Sorted(maps.Keys(m.open)) {
		m.note(m.open[agent])
	}
}

func (m *model) userEdits(t *rapid.T) {
	m.noteAll()
	listed := len(m.changes())
	_, work := m.step(t)
	work()
	m.act(script, func() {})
	if len(m.changes()) != listed {
		t.Fatalf("the user's work was credited to an action")
	}
}

// undoes takes back anything, an undo too, and sometimes takes that back at once.
func (m *model) undoes(t *rapid.T) {
	must(t, m.store.CatchUp(ctx))
	turns, err := m.store.Turns(0, 100)
	must(t, err)
	if len(turns) == 0 {
		t.Skip("nothing to undo")
	}
	turn := turns[rapid.IntRange(0, len(turns)-1).Draw(t, "turn")]
	selection := rapid.SampledFrom([]Selection{{Turn: turn.ID}, {Change: turn.Changes[0].ID}}).Draw(t, "selection")
	files, err := m.store.Files(selection, 0, 100)
	must(t, err)
	var ticked []string
	for _, file := range files {
		if rapid.Bool().Draw(t, "ticked") {
			ticked = append(ticked, file.Path)
		}
	}
	before := m.snapshot()
	var result Result
	m.destructively(func() { result = m.undo(selection, ticked...) })
	if result.Change != 0 && rapid.Bool().Draw(t, "redo") {
		m.destructively(func() { m.undo(Selection{Change: result.Change}) })
		m.wantSnapshot(before)
	}
}

func (m *model) actsAndTakesBack(t *rapid.T) {
	m.noteAll()
	before := m.snapshot()
	m.turn = fmt.Sprint("alone ", m.calls)
	for range rapid.IntRange(1, 3).Draw(t, "actions") {
		names, work := m.step(t)
		changes := script
		if rapid.Bool().Draw(t, "named") {
			changes = m.names(names...)
		}
		m.act(changes, work)
	}
	if !maps.Equal(before, m.snapshot()) {
		wantProblems(t, m.undo(m.thisTurn()).LeftAlone)
		m.wantSnapshot(before)
	}
}

// wantNothingLost checks that each destroyed content is what some listed change started from.
func (m *model) wantNothingLost(t *rapid.T) {
	m.noteAll()
	must(t, m.sweep())
	kept := map[[sha256.Size]byte]bool{}
	for _, change := range m.changes() {
		for _, file := range change.Files {
			kept[file.Before.hash] = m.store.copies.Verify(file.Before.hash) == nil
			kept[file.After.hash] = m.store.copies.Verify(file.After.hash) == nil
		}
	}
	for content := range m.destroyed {
		if !kept[sha256.Sum256([]byte(content))] && !m.contents()[content] {
			t.Fatalf("%q is lost", content)
		}
	}
}

func TestNoContentIsEverLost(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if option := flag.Lookup(name); option.Value.String() == option.DefValue {
			must(t, option.Value.Set(value))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		m := &model{world: newWorld(t, "a", "d/a", "d/e/a"), open: map[string]string{}, destroyed: map[string]bool{}}
		t.Repeat(map[string]func(*rapid.T){
			"an agent acts":        m.agentActs,
			"an agent acts again":  m.agentActs,
			"the user edits":       m.userEdits,
			"the user undoes":      m.undoes,
			"a turn is taken back": m.actsAndTakesBack,
			"Sayso rests":          func(*rapid.T) { m.store.Rest() },
			"Sayso tidies":         func(t *rapid.T) { must(t, m.sweep()) },
			"Sayso restarts":       func(*rapid.T) { m.restart() },
		})
		m.wantNothingLost(t)
	})
}
