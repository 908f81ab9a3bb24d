//go:build !linux

package ipc

func address(path string) (name string, release func()) { return path, func() {} }
