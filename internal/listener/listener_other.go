//go:build !linux

package listener

func holders(func(socket) bool) ([]Process, error) { return nil, ErrUnknown }

func running() ([]Process, error) { return nil, ErrUnknown }

func listens(int) bool { return false }
