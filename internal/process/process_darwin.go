package process

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"
)

func await(ctx context.Context, pid int) error {
	queue, err := unix.Kqueue()
	if err != nil {
		return err
	}
	unix.CloseOnExec(queue)
	exit := unix.Kevent_t{Fflags: unix.NOTE_EXIT}
	unix.SetKevent(&exit, pid, unix.EVFILT_PROC, unix.EV_ADD)
	if _, err := unix.Kevent(queue, []unix.Kevent_t{exit}, nil, nil); err != nil {
		return errors.Join(err, unix.Close(queue))
	}
	return untilReadable(ctx, queue)
}
