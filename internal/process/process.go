// Package process tells when another program ends, without polling.
package process

import "context"

// Await returns nil once the process has ended. It fails at once if there is no
// such process or it cannot be watched, and with ctx's error when ctx ends.
func Await(ctx context.Context, pid int) error { return await(ctx, pid) }
