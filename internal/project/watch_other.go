//go:build !linux

package project

// watcher watches nothing here, so folders' times are checked instead.
type watcher struct{}

func newWatcher() *watcher { return nil }

func (*watcher) add(*folder)      {}
func (*watcher) remove(*folder)   {}
func (*watcher) drain(*view) bool { return true }
func (*watcher) close()           {}
