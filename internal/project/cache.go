package project

import (
	"slices"
	"sync"
	"time"
)

const (
	maxViews = 8
	// maxHeld is the most bytes that the views hold together between calls,
	// and the most that one keeps.
	maxHeld = 32 << 20
)

// cache holds the views, with the one used last at the end. Its lock is never
// held while the disk is read, so a hung mount delays only its own project.
var cache struct {
	sync.Mutex
	views []*view
}

// viewOf returns the view that starts at a real folder.
func viewOf(top string) *view {
	cache.Lock()
	defer cache.Unlock()
	found := &view{top: top}
	if i := slices.IndexFunc(cache.views, func(v *view) bool { return v.top == top }); i >= 0 {
		found = cache.views[i]
		cache.views = slices.Delete(cache.views, i, i+1)
	}
	found.used = time.Now()
	cache.views = append(cache.views, found)
	return found
}

// trimCache drops the views used longest ago until the rest fit the limits.
func trimCache() {
	cache.Lock()
	defer cache.Unlock()
	var held int64
	for _, v := range cache.views {
		held += v.held.Load()
	}
	for len(cache.views) > maxViews || len(cache.views) > 0 && held > maxHeld {
		held -= cache.views[0].held.Load()
		dropOldest()
	}
}

// DropIdle forgets the views that were last used longer ago than idle, with
// their watches, and returns how many are left. It never waits for a disk.
func DropIdle(idle time.Duration) (left int) {
	cache.Lock()
	defer cache.Unlock()
	for len(cache.views) > 0 && time.Since(cache.views[0].used) >= idle {
		dropOldest()
	}
	return len(cache.views)
}

func dropOldest() {
	go cache.views[0].close() // a call may still be using it
	cache.views = slices.Delete(cache.views, 0, 1)
}
