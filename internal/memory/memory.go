// Package memory hands back what the tray process no longer needs.
package memory

import (
	"runtime"
	"runtime/debug"
	"sync"
)

var afterStartUp sync.Once

// Release is for when a burst of activity is over.
func Release() {
	// Pooled buffers outlive one collection.
	runtime.GC()
	debug.FreeOSMemory()
	afterStartUp.Do(releaseProgram)
}
