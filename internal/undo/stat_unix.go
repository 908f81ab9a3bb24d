//go:build unix

package undo

import (
	"io/fs"
	"os"
	"syscall"
)

func isLink(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }

// openAsItIs neither follows a link nor waits on a pipe that has just taken a file's place.
func openAsItIs(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
}

// isInUse is never true: here an open file keeps nobody out.
func isInUse(error) bool { return false }

var noSpace = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
