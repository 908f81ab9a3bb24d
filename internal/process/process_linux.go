package process

import (
	"context"

	"golang.org/x/sys/unix"
)

func await(ctx context.Context, pid int) error {
	descriptor, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return err
	}
	return untilReadable(ctx, descriptor)
}
