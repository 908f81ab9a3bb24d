//go:build unix

package process

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// untilReadable waits for a descriptor, and then closes it. A pipe beside it ends
// the wait when ctx does.
func untilReadable(ctx context.Context, descriptor int) error {
	defer unix.Close(descriptor)
	cancelled, cancel, err := os.Pipe()
	if err != nil {
		return err
	}
	defer cancelled.Close()
	defer cancel.Close()
	stop := context.AfterFunc(ctx, func() { _ = cancel.Close() })
	defer stop()

	watched := []unix.PollFd{
		{Fd: int32(descriptor), Events: unix.POLLIN},
		{Fd: int32(cancelled.Fd()), Events: unix.POLLIN},
	}
	for {
		_, err := unix.Poll(watched, -1)
		if !errors.Is(err, unix.EINTR) {
			return errors.Join(err, ctx.Err())
		}
	}
}
