package undo

import (
	"io"
	"os"

	"sayso/internal/undo/copies"
)

// tries is how often a file that changes while it is read is read.
const tries = 3

// read finds a path's present state, and keeps a copy. It fails if it cannot even tell what is there.
func (p *pass) read(found *sighting, verify bool) bool {
	var cause Cause
	for try := 1; ; try++ {
		// This is asked first: a write that falls within the reading must not go unseen.
		unsettled := found.info != nil && justChanged(found.info)
		found.now = row{state: stateOf(found.info)}
		cause = p.readOnce(found, verify)
		if cause == NoCause && !unsettled {
			found.now.stamp = stampOf(found.info)
		}
		if cause != StillChanging || try == tries {
			break
		}
		var err error
		found.info, err = p.disk.lstat(found.path)
		if err != nil {
			p.cannotRead(found.path, Unreadable)
			return false
		}
	}
	delete(p.problems, found.path)
	if cause != NoCause {
		p.problems[found.path] = cause
	}
	return true
}

func (p *pass) readOnce(found *sighting, verify bool) Cause {
	switch found.now.state.Kind {
	case Special:
		return NotAFile
	case Link:
		target, err := os.Readlink(found.path)
		if err != nil {
			return StillChanging
		}
		found.now.state.Target = target
	case Regular:
		return p.readFile(found, verify)
	case Absent, Folder:
	}
	return NoCause
}

func (p *pass) readFile(found *sighting, verify bool) Cause {
	size := found.info.Size()
	if size > MaxFileSize {
		return TooLarge
	}
	if p.dry && p.isFull {
		return NoRoom
	}
	file, err := openAsItIs(found.path)
	if err != nil {
		if info, _ := p.disk.lstat(found.path); stampOf(info) != stampOf(found.info) {
			return StillChanging
		}
		return inUseOr(Unreadable, err)
	}
	defer file.Close()
	if p.dry {
		return p.countRoom(found)
	}
	if found.was.state == found.now.state && !p.hasRoom(found) {
		return NoRoom // as last time, so spare the reading
	}

	hash, cause := p.keep(found, file, verify)
	if cause == NoCause {
		found.now.state = found.now.state.withHash(hash) // even a torn copy is better than none
	}
	if after, err := file.Stat(); err != nil || stampOf(after) != stampOf(found.info) {
		return StillChanging
	}
	return cause
}

// keep makes sure that there is a copy of a file.
func (p *pass) keep(found *sighting, file *os.File, verify bool) (copies.Hash, Cause) {
	writer := p.store.writer
	hash, err := copies.Sum(io.NewSectionReader(file, 0, found.info.Size()))
	if err != nil {
		return hash, inUseOr(Unreadable, err)
	}
	writer.Hold(hash)
	p.held = append(p.held, hash)
	if writer.Has(hash) && (!verify || writer.Verify(hash) == nil) {
		return hash, NoCause
	}
	if !p.hasRoom(found) {
		return hash, NoRoom
	}
	hash, err = writer.Add(io.NewSectionReader(file, 0, found.info.Size()))
	if err != nil {
		return hash, causeOf(err, StoreFailed)
	}
	p.held = append(p.held, hash)
	return hash, NoCause
}

// hasRoom evicts old changes if need be.
func (p *pass) hasRoom(found *sighting) bool {
	limit := p.store.limit.Load()
	if p.call.scope.claim(found.path) <= inProject {
		limit -= limit / 10 // a project that is too large must leave room for named files
	}
	most := limit - copies.OnDisk(found.info.Size())
	if p.store.writer.Used() > most && !p.isFull {
		p.store.makeRoom(most)
		p.isFull = p.store.writer.Used() > most
	}
	return p.store.writer.Used() <= most
}

// countRoom stands in for a copy in a dry pass.
func (p *pass) countRoom(found *sighting) Cause {
	if found.was.state.hasCopy() && found.was.stamp == stampOf(found.info) {
		return NoCause
	}
	p.wanted += copies.OnDisk(found.info.Size())
	limit := p.store.limit.Load()
	p.isFull = p.wanted > limit || p.store.writer.Used()+p.wanted > limit && !p.store.canEvict()
	if p.isFull {
		return NoRoom
	}
	return NoCause
}
