package undo

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// A listing on Windows has neither a time of change nor a file's number.
func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }

func inode(fs.FileInfo) uint64 { return 0 }

func birthTime(_ string, info fs.FileInfo) time.Time {
	return time.Unix(0, info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}

// isLink takes in junctions, which Go calls irregular.
func isLink(info fs.FileInfo) bool {
	isFolder := info.Sys().(*syscall.Win32FileAttributeData).FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0
	return info.Mode()&fs.ModeSymlink != 0 || isFolder && !info.IsDir()
}

const openAsItIs = 0

var noSpace = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL}
