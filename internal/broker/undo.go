package broker

import (
	"context"
	"errors"
	"log"
	"os"
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/internal/undo"
	"sayso/internal/words"
)

const (
	// mostProblems bounds what each snapshot carries of an undo.
	mostProblems = 100
	// mostNamed is how many restored files an agent is told by name.
	mostNamed = 30
	// mostUntold bounds the sessions that have yet to hear of an undo.
	mostUntold = 200
)

// ErrNotApproved ends an undo that the user did not agree to.
var ErrNotApproved = errors.New("the undo was not approved, so no file was changed")

// EachChange visits the actions that changed files, oldest first, until visit fails.
func (b *Broker) EachChange(visit func(undo.Change) error) error {
	const page = 100
	store, err := b.caughtUp()
	for after := int64(0); err == nil; {
		var changes []undo.Change
		changes, err = store.Changes(after, page)
		for _, change := range changes {
			if err := visit(change); err != nil {
				return err
			}
			after = change.ID
		}
		if len(changes) < page {
			break
		}
	}
	return err
}

// caughtUp returns the store once it knows what unfinished calls have changed so far.
func (b *Broker) caughtUp() (*undo.Store, error) {
	store, err := b.openFiles()
	if err == nil {
		b.useFiles(func(ctx context.Context, store *undo.Store) error { return store.CatchUp(ctx) })
	}
	return store, err
}

// AskToUndo puts an undo in front of the user, and carries it out if they approve.
// No switch or rule answers that request.
func (b *Broker) AskToUndo(ctx context.Context, id int64, announce func(time.Duration)) (undo.Result, error) {
	selection := undo.Selection{Change: id}
	store, err := b.caughtUp()
	if err != nil {
		return undo.Result{}, err
	}
	preview, err := store.Preview(selection)
	if err != nil {
		return undo.Result{}, err
	}
	judgement := describeUndo(preview)
	request := action.Event{
		Stage:  action.Before,
		Action: action.Action{Kind: action.Undo, Agent: "saysoctl", Paths: judgement.Paths},
	}
	verdict := b.gate(ctx, &request, &judgement, announce)
	if verdict.Decision != action.Allow {
		return undo.Result{}, ErrNotApproved
	}
	announce(action.AttendedWait)
	return b.undo(surface.Undo{Selection: selection})
}

// describeUndo stands for the policy's judgement, which has no say in an undo.
func describeUndo(preview undo.Preview) policy.Judgement {
	j := policy.Judgement{Decision: action.Ask, AlwaysAsks: true, Risk: action.Routine}
	var restored, removed, leftAlone int
	for _, item := range preview.Items {
		switch {
		case item.Cause != undo.NoCause:
			leftAlone++
			continue
		case item.Remove:
			removed++
		default:
			restored++
		}
		j.Paths = append(j.Paths, item.Path)
	}
	var steps words.List
	if restored > 0 {
		steps = append(steps, words.Count(restored, "restore 1 file", "restore %s files"))
	}
	if removed > 0 {
		steps = append(steps, words.Count(removed, "remove 1 file", "remove %s files"))
	}
	j.Summary = words.Say("Undo a change: %s", steps)
	if len(steps) == 0 {
		j.Summary = words.Say("Undo a change, although no file can be put back")
	}
	j = j.WithStakes(words.Say("Puts files back as they were. You can take that back afterwards."))
	reasons := []words.Sentence{words.Say("A program asked for this undo.")}
	if leftAlone > 0 {
		reasons = append(reasons, words.Count(leftAlone, "1 file is left alone.", "%s files are left alone."))
	}
	if preview.MovedCommits || preview.Pushed {
		reasons = append(reasons, words.Say("Commits and what was published stay as they are."))
	}
	j.Why = words.Paragraph(reasons...)
	return j
}

// undo puts files back, shows how that went, and leaves word for the agent.
func (b *Broker) undo(intent surface.Undo) (undo.Result, error) {
	b.undoing.Lock()
	defer b.undoing.Unlock()
	progress, done := b.showProgress(&b.savedFiles.Restoring)
	defer done()
	var result undo.Result
	store, err := b.caughtUp()
	if err == nil {
		result, err = store.Undo(b.life, intent.Selection, intent.Ticked, progress)
	}

	outcome := surface.UndoOutcome{
		Selection: intent.Selection, Change: result.Change,
		Restored: len(result.Restored), Removed: len(result.Removed), LeftAlone: len(result.LeftAlone),
		Problems: slices.Clone(result.LeftAlone[:min(len(result.LeftAlone), mostProblems)]),
	}
	if err != nil {
		outcome.Failure = words.Say("The undo stopped: %s.", cause(err)).String()
	}
	b.readLatestTurn()
	b.update(func() {
		outcome.ID = b.nextID()
		b.savedFiles.Undone = outcome
		b.upkeep.rounds++
		b.leaveWord(result)
	})
	return result, err
}

// undone is what a session has yet to hear of the user's undos.
type undone struct {
	session sessionKey
	// paths has the first of count files.
	paths []string
	count int
}

// leaveWord keeps an undo for its session, which may be resumed after it has ended.
func (b *Broker) leaveWord(result undo.Result) {
	paths := slices.Concat(result.Restored, result.Removed)
	if len(paths) == 0 {
		return
	}
	key := sessionKey{agent: result.Agent, id: result.Session}
	news := b.takeUndone(key)
	news.session = key
	news.count += len(paths)
	news.paths = append(news.paths, paths[:min(len(paths), mostNamed-len(news.paths))]...)
	b.undone = append(b.undone[max(0, len(b.undone)-mostUntold+1):], news)
}

func (b *Broker) undoneIn(key sessionKey) undone {
	for _, news := range b.undone {
		if news.session == key {
			return news
		}
	}
	return undone{}
}

func (b *Broker) takeUndone(key sessionKey) undone {
	news := b.undoneIn(key)
	b.undone = slices.DeleteFunc(b.undone, func(other undone) bool { return other.session == key })
	return news
}

// sentence is for the model. It says nothing if no file was put back.
func (u undone) sentence() words.Sentence {
	if u.count == 0 {
		return words.Sentence{}
	}
	var names words.List
	for _, path := range u.paths {
		names = append(names, words.Note(path))
	}
	if more := u.count - len(u.paths); more > 0 {
		names = append(names, words.Say("%s more", words.Number(more)))
	}
	return words.Say("The user used Undo in Sayso, which restored these files to an earlier state "+
		"or removed them: %s. Read them again before you rely on them, and do not redo the change unasked.", names)
}

// resumeSavedFiles takes up what an earlier run saved. Until something is, the store stays shut.
func (b *Broker) resumeSavedFiles() {
	if _, err := os.Stat(b.config.SavedFiles); err == nil {
		b.showChanges()
	}
}

// showChanges tells the surfaces once all changes so far are listed.
func (b *Broker) showChanges() {
	_, _ = b.caughtUp() // a failure shows as a problem
	b.readLatestTurn()
	b.update(func() { b.upkeep.rounds++ })
}

// readLatestTurn brings the tray's Undo, and the size of the saved files, up to date.
func (b *Broker) readLatestTurn() {
	store := b.files.ifOpen()
	if store == nil {
		return
	}
	latest, err := store.LatestTurn()
	used, sizeErr := store.Used()
	if err := errors.Join(err, sizeErr); err != nil {
		log.Printf("cannot read the latest change: %v", err)
	}
	latest.Changes = nil
	b.locked(func() {
		b.savedFiles.Latest = latest
		b.savedFiles.Used = used
	})
}

func (b *Broker) clearSavedFiles() {
	b.undoing.Lock()
	defer b.undoing.Unlock()
	err := b.files.clear()
	_, _ = b.openFiles() // this takes an earlier problem away
	b.update(func() {
		b.savedFiles.Latest = undo.Turn{}
		b.savedFiles.Used = 0
		b.upkeep.rounds++
		if err != nil {
			text := words.Say("The saved files could not be cleared: %s.", cause(err))
			b.setProblem(surface.SavedFilesFailed, text.String())
		}
	})
}
