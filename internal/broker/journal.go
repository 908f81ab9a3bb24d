package broker

import (
	"errors"
	"fmt"
	"sync"

	"sayso/internal/history"
)

// maxBacklog bounds the records kept in memory while the disk refuses them.
const maxBacklog = 2000

// journal is the history as the broker needs it: it opens the file again after
// a fault, tells the user, and keeps what could not be written for later.
type journal struct {
	path string
	// report shows a problem, or takes it away if text is empty.
	report func(text string)

	mu    sync.Mutex
	store *history.Store
	// file changes when the rows are replaced, by Clear or by a fresh file.
	file    int
	failing bool
	backlog []entry
}

// row names a record that has been written. The zero value names none.
type row struct {
	file int
	id   int64
}

type entry struct {
	row    row
	record history.Record
}

// write adds a record, or gives the one at previous its ending.
func (j *journal) write(previous row, record history.Record) (written row, ok bool) {
	written = previous
	ok = j.use(func(store *history.Store, file int) error {
		if previous.id != 0 && previous.file == file {
			return store.Settle(previous.id, record.Ending)
		}
		id, err := store.Add(record)
		if err == nil {
			written = row{file, id}
		}
		return err
	}) == nil
	return written, ok
}

// settle changes the ending of a record, if that is still there.
func (j *journal) settle(r row, ending history.Ending) {
	_ = j.use(func(store *history.Store, file int) error { // use reports a failure
		if r.id == 0 || r.file != file {
			return nil
		}
		return store.Settle(r.id, ending)
	})
}

// postpone keeps a record until the next tidy that can write it.
func (j *journal) postpone(previous row, record history.Record) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.backlog) < maxBacklog {
		j.backlog = append(j.backlog, entry{previous, record})
	}
}

func (j *journal) tidy() {
	j.flush()
	j.mu.Lock()
	store := j.store
	j.mu.Unlock()
	// Tidying may have nothing to write, so its success proves nothing about the disk.
	if store == nil || store.Tidy() != nil {
		_ = j.use(func(store *history.Store, _ int) error { return store.Tidy() })
	}
}

func (j *journal) flush() {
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

func (j *journal) clear() {
	j.mu.Lock()
	j.file++
	j.backlog = nil
	j.mu.Unlock()
	_ = j.use(func(store *history.Store, _ int) error { return store.Clear() })
}

func (j *journal) each(visit func(history.Record) error) error {
	store, _, err := j.open()
	if err != nil {
		return err
	}
	return store.Each(visit)
}

func (j *journal) close() {
	j.flush()
	j.mu.Lock()
	store := j.store
	j.mu.Unlock()
	j.drop(store)
}

// use runs do on the store. After a fault it mends what it can, and tries once more.
func (j *journal) use(do func(store *history.Store, file int) error) (err error) {
	for range 2 {
		store, file, failed := j.open()
		if err = failed; err != nil {
			break
		}
		if err = do(store, file); err == nil {
			break
		}
		if errors.Is(err, history.ErrDamaged) {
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

func (j *journal) open() (store *history.Store, file int, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.store == nil {
		var setAside string
		j.store, setAside, err = history.Open(j.path)
		j.begun(setAside)
	}
	return j.store, j.file, err
}

// renew replaces a damaged file, unless another request has just done so.
func (j *journal) renew(store *history.Store, file int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.store == store && j.file == file {
		setAside, _ := store.Renew() // the next write shows whether it worked
		j.begun(setAside)
	}
}

func (j *journal) begun(setAside string) {
	if setAside != "" {
		j.file++
		j.failing = false
		j.report("The history file was damaged, so Sayso began a new one. The old one is kept as " + setAside + ".")
	}
}

func (j *journal) drop(store *history.Store) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if store != nil && j.store == store {
		_ = store.Close() // every row is committed already
		j.store = nil
	}
}
