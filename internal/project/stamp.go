package project

import "time"

// coarsestTick is the longest that a file system's clock stands still: FAT's
// two seconds, and a margin.
const coarsestTick = 2100 * time.Millisecond

var started = time.Now()

// fileID tells one file from another that has taken its name.
type fileID struct{ device, number uint64 }

// stamp is what the system says of a file without opening it.
type stamp struct {
	id                      fileID
	size, modified, changed int64
}

// observation is a stamp, and how long it has been the same.
type observation struct {
	stamp     stamp
	firstSeen time.Duration
	settled   bool
}

// vouchesFor reports whether what was last read is still right. If it is not,
// the caller must read it again.
//
// Two changes in one tick leave one stamp, so a reading counts only if it was
// made a whole tick after the stamp was first seen. That needs no agreement
// between this computer's clock and a file server's.
func (o *observation) vouchesFor(now stamp) bool {
	if o.stamp != now {
		*o = observation{stamp: now, firstSeen: time.Since(started)}
		return false
	}
	if o.settled {
		return true
	}
	o.settled = time.Since(started)-o.firstSeen > coarsestTick
	return false
}
