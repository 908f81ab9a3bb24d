package history

import (
	"errors"
	"fmt"
	"sync"

	"sayso/internal/words"
)

// maxBacklog bounds the records kept in memory while the disk refuses them.
const maxBacklog = 2000

// Journal is the history as the broker needs it: it opens the file again after
// a fault, tells the user, and keeps what could not be written for later.
type Journal struct {
	path string
	// report shows a problem, or takes it away if text is empty.
	report func(text string)

	mu    sync.Mutex
	store *Store
	// file changes when the rows are replaced, by Clear or by a fresh file.
	file    int
	failing bool
	backlog []postponed
}

// Row names a record that has been written. The zero value names none.
type Row struct {
	file int
	id   int64
}

type postponed struct {
	row    Row
	record Record
}

// write adds a record, or gives the one at previous its ending.
func (j *Journal) write(previous Row, record Record) (written Row, ok bool) {
	written = previous
	ok = j.use(func(store *Store, file int) error {
		if previous.id != 0 && previous.file == file {
			return store.Settle(previous.id, record.Ending)
		}
		id, err := store.Add(record)
		if err == nil {
			written = Row{file, id}
		}
		return err
	}) == nil
	return written, ok
}

// settle changes the ending of a record, if that is still there.
func (j *Journal) settle(r Row, ending Ending) {
	_ = j.use(func(store *Store, file int) error { // use reports a failure
		if r.id == 0 || r.file != file {
			return nil
		}
		return store.Settle(r.id, ending)
	})
}

// postpone keeps a record until the next tidy that can write it.
func (j *Journal) postpone(previous Row, record Record) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.backlog) < maxBacklog {
		j.backlog = append(j.backlog, postponed{previous, record})
	}
}

// Tidy is Tidy of the store.
func (j *Journal) Tidy() {
	j.flush()
	j.mu.Lock()
	store := j.store
	j.mu.Unlock()
	// Tidying may have nothing to write, so its success proves nothing about the disk.
	if store == nil || store.Tidy() != nil {
		_ = j.use(func(store *Store, _ int) error { return store.Tidy() })
	}
}

func (j *Journal) flush() {
	j.mu.Lock()
	backlog := j.backlog
	j.backlog = nil
	j.mu.Unlock()
	ok := true
	for _, e := range backlog {
		if ok {
			_, ok = j.write(e.row, e.record)
		}
		if !ok {
			j.postpone(e.row, e.record)
		}
	}
}

// Clear is Clear of the store.
func (j *Journal) Clear() {
	j.mu.Lock()
	j.file++
	j.backlog = nil
	j.mu.Unlock()
	_ = j.use(func(store *Store, _ int) error { return store.Clear() })
}

// Each is Each of the store.
func (j *Journal) Each(visit func(Record) error) error {
	store, _, err := j.open()
	if err != nil {
		return err
	}
	return store.Each(visit)
}

// Close is Close of the store.
func (j *Journal) Close() {
	j.flush()
	j.mu.Lock()
	store := j.store
	j.mu.Unlock()
	j.drop(store)
}

// use runs do on the store. After a fault it mends what it can, and tries once more.
func (j *Journal) use(do func(store *Store, file int) error) (err error) {
	for range 2 {
		store, file, failed := j.open()
		if err = failed; err != nil {
			break
		}
		if err = do(store, file); err == nil {
			break
		}
		if errors.Is(err, ErrDamaged) {
			j.renew(store, file)
		} else {
			j.drop(store)
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if err != nil {
		j.report(fmt.Sprintf("Sayso cannot write its history, so it asks about everything: %v.", err))
	} else if j.failing {
		j.report("")
	}
	j.failing = err != nil
	return err
}

func (j *Journal) open() (store *Store, file int, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.store == nil {
		var setAside string
		j.store, setAside, err = Open(j.path)
		j.begun(setAside)
	}
	return j.store, j.file, err
}

// renew replaces a damaged file, unless another request has just done so.
func (j *Journal) renew(store *Store, file int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.store == store && j.file == file {
		setAside, _ := store.Renew() // the next write shows whether it worked
		j.begun(setAside)
	}
}

func (j *Journal) begun(setAside string) {
	if setAside != "" {
		j.file++
		j.failing = false
		j.report("The history file was damaged, so Sayso began a new one. The old one is kept as " + setAside + ".")
	}
}

func (j *Journal) drop(store *Store) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if store != nil && j.store == store {
		_ = store.Close() // every row is committed already
		j.store = nil
	}
}

// NewJournal keeps the history at path. report shows a problem, or takes it away if text is empty.
func NewJournal(path string, report func(text string)) *Journal {
	return &Journal{path: path, report: report}
}

// Write adds an entry, or gives the record at previous the entry's ending.
func (j *Journal) Write(previous Row, e Entry) (written Row, ok bool) {
	return j.write(previous, e.record())
}

// Postpone keeps an entry that Write could not take, until a Tidy that can.
func (j *Journal) Postpone(previous Row, e Entry) { j.postpone(previous, e.record()) }

// Amend changes how a record ended, and keeps its offer. by and reason are Sayso's own words.
func (j *Journal) Amend(r Row, outcome Outcome, by, reason words.Own) {
	j.settle(r, Ending{Outcome: outcome, By: string(by), Reason: string(reason)})
}

// SetResult notes what became of a call after it was decided.
func (j *Journal) SetResult(Row, Result) {}
