package project

import (
	"encoding/binary"
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

const (
	nameEvents    = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVED_FROM | unix.IN_MOVED_TO
	contentEvents = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB
	selfEvents    = unix.IN_DELETE_SELF | unix.IN_MOVE_SELF
	watchMask     = nameEvents | contentEvents | selfEvents | unix.IN_ONLYDIR | unix.IN_DONT_FOLLOW
)

// watchesInUse counts the watches of all views.
var watchesInUse atomic.Int64

// maxWatches leaves most of the user's watches to their editor and dev server.
var maxWatches = sync.OnceValue(func() int64 {
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_user_watches")
	limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	if err != nil {
		limit = 8192 // the lowest that a kernel starts with
	}
	return limit / 3
})

// watcher learns of changes from inotify. Nothing waits on it: events queue up
// in the kernel until a call drains them, so it causes no wake-ups, and a call
// sees every change made before it. A nil watcher watches nothing.
type watcher struct {
	events int
	// mounts reports a mount over a watched folder, which inotify does not.
	mounts  int
	folders map[int32]*folder
}

func newWatcher() *watcher {
	events, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil
	}
	mounts, err := unix.Open("/proc/self/mountinfo", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		unix.Close(events)
		return nil
	}
	return &watcher{events: events, mounts: mounts, folders: map[int32]*folder{}}
}

func (w *watcher) close() {
	if w == nil {
		return
	}
	watchesInUse.Add(-int64(len(w.folders)))
	unix.Close(w.mounts)
	go unix.Close(w.events) // the kernel takes some milliseconds over this
}

// add watches a folder if it can.
func (w *watcher) add(f *folder) {
	if w == nil || watchesInUse.Load() >= maxWatches() || !isLocal(f.path) {
		return
	}
	number, err := unix.InotifyAddWatch(w.events, f.path, watchMask)
	if err != nil {
		return
	}
	watch := int32(number)
	if w.folders[watch] != nil {
		return // the same folder by another name, such as a bind mount
	}
	f.watch = watch
	w.folders[watch] = f
	watchesInUse.Add(1)
}

// isLocal reports whether every change to a folder goes through this kernel.
func isLocal(path string) bool {
	const zfs = 0x2fc12fc1
	var info unix.Statfs_t
	if unix.Statfs(path, &info) != nil {
		return false
	}
	switch uint32(info.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.BCACHEFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.ECRYPTFS_SUPER_MAGIC,
		unix.MSDOS_SUPER_MAGIC, unix.EXFAT_SUPER_MAGIC, zfs:
		return true
	}
	return false
}

func (w *watcher) remove(f *folder) {
	if f.watch == 0 {
		return
	}
	_, _ = unix.InotifyRmWatch(w.events, uint32(f.watch)) // it fails if the folder is gone
	delete(w.folders, f.watch)
	watchesInUse.Add(-1)
	f.watch = 0
}

// drain applies the queued events to the view. It reports false if some were lost.
func (w *watcher) drain(v *view) bool {
	if w == nil {
		return true
	}
	changed, err := unix.Poll([]unix.PollFd{{Fd: int32(w.mounts), Events: unix.POLLPRI}}, 0)
	if changed > 0 || err != nil && !errors.Is(err, unix.EINTR) {
		return false
	}
	// Only what is queued now is read, or a busy writer could keep this going.
	queued, err := unix.IoctlGetUint32(w.events, unix.TIOCINQ)
	if err != nil || queued == 0 {
		return err == nil
	}
	buffer := make([]byte, queued)
	if n, err := unix.Read(w.events, buffer); err != nil || n != len(buffer) {
		return false
	}
	for len(buffer) > 0 {
		// The fields of struct inotify_event: wd, mask, cookie, len and name.
		watch := int32(binary.NativeEndian.Uint32(buffer))
		mask := binary.NativeEndian.Uint32(buffer[4:])
		end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(buffer[12:])
		if mask&unix.IN_Q_OVERFLOW != 0 {
			return false
		}
		if f := w.folders[watch]; f != nil {
			v.apply(f, mask, unix.ByteSliceToString(buffer[unix.SizeofInotifyEvent:end]))
		}
		buffer = buffer[end:]
	}
	return true
}

// apply takes in one event of a folder. The name is empty if it is about the folder itself.
func (v *view) apply(f *folder, mask uint32, name string) {
	f.touch()
	switch {
	case mask&(selfEvents|unix.IN_IGNORED|unix.IN_UNMOUNT) != 0:
		v.unwatch(f)
	case mask&nameEvents != 0:
		v.dropChild(f, name)
		f.listed = false
	case name == "": // its permissions may have changed
		f.listed = false
	}
}
