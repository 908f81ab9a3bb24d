package project

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

const openFolderFlags = os.O_RDONLY

// stampOf tells files apart by when they were made.
func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	found := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		found.id.number = uint64(data.CreationTime.Nanoseconds())
	}
	return found, nil
}

// keepsFolderTimes reports whether a folder's time moves when a name in it
// changes. On FAT and exFAT it does not.
func keepsFolderTimes(path string) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	var volume, system [windows.MAX_PATH + 1]uint16
	if windows.GetVolumePathName(name, &volume[0], uint32(len(volume))) != nil {
		return false
	}
	if windows.GetVolumeInformation(&volume[0], nil, 0, nil, nil, nil, &system[0], uint32(len(system))) != nil {
		return false
	}
	kind := windows.UTF16ToString(system[:])
	return kind == "NTFS" || kind == "ReFS"
}
