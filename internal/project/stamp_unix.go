//go:build unix

package project

import "golang.org/x/sys/unix"

// openFolderFlags refuse a pipe or a link that has taken a folder's place.
const openFolderFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_NOFOLLOW

// stampOf includes the inode's change time, which tar and rsync cannot set back.
func stampOf(path string) (stamp, error) {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); err != nil {
		return stamp{}, err
	}
	device := uint64(info.Dev) //nolint:unconvert // it is narrower on macOS
	return stamp{
		id:       fileID{device: device, number: info.Ino},
		size:     info.Size,
		modified: info.Mtim.Nano(),
		changed:  info.Ctim.Nano(),
	}, nil
}

func keepsFolderTimes(string) bool { return true }
