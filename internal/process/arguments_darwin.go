package process

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// arguments reads their count, the program's path, and then each of them. The
// environment follows.
func arguments(pid int) []string {
	const countSize = 4
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < countSize {
		return nil
	}
	count := int(binary.NativeEndian.Uint32(data))
	_, rest, _ := strings.Cut(string(data[countSize:]), "\x00")
	all := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return all[:min(count, len(all))]
}
