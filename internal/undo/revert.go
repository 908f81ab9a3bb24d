package undo

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"sayso/internal/words"
)

// Result is what an undo did. Files that were already as before are in no list.
type Result struct {
	// Change is the undo's own id, or 0 if it changed nothing.
	Change            int64
	Restored, Removed []string
	LeftAlone         []Problem
	// Agent, Session and Project are those of the selection, so that the agent can be told.
	Agent, Session, Project string
}

// Undo puts a selection's files back as they were before it. It saves their
// present state first, and is a change that can be undone in turn. A file that
// has changed since is left alone unless its path is ticked. Progress may be nil.
//
// If ctx ends, it stops between two files. The result holds even with an error.
func (s *Store) Undo(
	ctx context.Context, selection Selection, ticked []string, progress func(Progress),
) (Result, error) {
	all, err := s.histories(selection)
	if err != nil {
		return Result{}, err
	}
	call, err := s.undoCall(selection, all)
	if err != nil {
		return Result{}, err
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	// Saving is the first half of the work, and restoring the second.
	total := len(all)
	p := s.newPass(ctx, call)
	p.seen = map[string]sighting{}
	p.progress = func(saved Progress) { progress(Progress{saved.Done * total / saved.Total / 2, total}) }
	if err := s.begin(p); err != nil {
		return Result{}, err
	}

	present := func(path string) (State, Cause) { return p.seen[path].now.state, p.problems[path] }
	tasks := s.plan(all, present, ticked)
	r := restorer{reader: s.Reader, spare: spareName(call.row), seen: p.seen}
	r.run(ctx, tasks, func(done int) { progress(Progress{(total + done*total/len(tasks)) / 2, total}) })

	result := resultOf(tasks)
	result.Agent = call.Agent
	result.Session = call.Session
	result.Project = call.Project.Root
	if err := s.note(context.WithoutCancel(ctx), call, true); err != nil {
		return result, err
	}
	err = s.locked(func(t *tx) {
		t.get([]any{&result.Change}, `SELECT id FROM calls WHERE id = ? AND `+hasListed, call.row)
	})
	for some := range slices.Chunk(takenBack(all, tasks), batch) {
		err = cmp.Or(err, s.locked(func(t *tx) { markUndone(t, selection, some) }))
	}
	progress(Progress{total, total})
	return result, err
}

// undoCall describes an undo as a call that names each of its files.
func (s *Store) undoCall(selection Selection, all []history) (*openCall, error) {
	call := &openCall{undoes: selection, scope: scope{Paths: map[string]bool{}}}
	for _, h := range all {
		call.scope.Paths[h.path] = true
		call.scope.addMissing(filepath.Dir(h.path))
	}
	var subject string
	var ofUndo bool
	err := s.index.transact(func(t *tx) {
		t.get([]any{&call.Agent, &call.Session, &call.Project.Root, &subject, &ofUndo},
			`SELECT agent, session, project, iif(?1 = 0 AND title != '', title, summary), `+isUndo+`
			FROM calls WHERE id IN `+selected+` ORDER BY id LIMIT 1`, selection.Change, selection.Turn)
	})
	switch {
	case ofUndo:
		call.Summary = words.Say("Took back an undo").String()
	case selection.Path != "":
		name := words.Name(filepath.Base(selection.Path))
		call.Summary = words.Say("Undid the change to %s", name).String()
	default:
		call.Summary = words.Say("Undid %s", words.Quoted(words.Note(subject))).String()
	}
	return call, err
}

func resultOf(tasks []task) Result {
	var result Result
	for _, task := range tasks {
		switch {
		case task.implied && (task.cause == NoCause || task.cause == NotEmpty):
			// What is in the folder speaks for it.
		case task.cause != NoCause:
			result.LeftAlone = append(result.LeftAlone, Problem{task.path, task.cause})
		case task.before().Kind == Absent:
			result.Removed = append(result.Removed, task.path)
		default:
			result.Restored = append(result.Restored, task.path)
		}
	}
	return result
}

// takenBack lists the paths that are now as they were before.
func takenBack(all []history, tasks []task) []history {
	failed := map[string]bool{}
	for _, task := range tasks {
		failed[task.path] = task.cause != NoCause
	}
	return slices.DeleteFunc(slices.Clone(all), func(h history) bool { return failed[h.path] })
}

// markUndone marks the edits that were taken back. If those were an undo's, what that took back holds again.
func markUndone(t *tx, selection Selection, done []history) {
	for undone := true; ; undone = !undone {
		for _, h := range done {
			t.exec(`UPDATE edits SET undone = ?3 WHERE call IN `+selected+` AND path = ?4`,
				selection.Change, selection.Turn, undone, h.path)
		}
		if !t.get([]any{&selection.Change, &selection.Turn}, `SELECT undoes_call, undoes_turn FROM calls
			WHERE id IN `+selected+` AND `+isUndo, selection.Change, selection.Turn) {
			return
		}
	}
}
