//go:build unix

package undo

import (
	"io/fs"
	"syscall"
)

func isLink(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }

// openAsItIs neither follows a link nor waits on a pipe that has just taken a file's place.
const openAsItIs = syscall.O_NOFOLLOW | syscall.O_NONBLOCK

var noSpace = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
