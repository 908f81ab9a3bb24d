package memory

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// releaseProgram lets go of the program file's pages. Start-up runs through the
// windows' libraries, which this process never uses again. What it does use comes
// back from the page cache.
func releaseProgram() {
	program, err := os.Readlink("/proc/self/exe")
	if err != nil {
		return
	}
	maps, _ := os.ReadFile("/proc/self/smaps") // without it, the pages just stay
	var start, end uintptr
	isReadOnlyProgram := false
	for line := range strings.Lines(string(maps)) {
		var from, to uintptr
		var access string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &access); err == nil {
			start, end = from, to
			isReadOnlyProgram = strings.HasPrefix(access, "r-") && strings.HasSuffix(line, " "+program+"\n")
			continue
		}
		// A page that the loader has changed is anonymous, and could not come back.
		if isReadOnlyProgram && strings.Join(strings.Fields(line), " ") == "Anonymous: 0 kB" {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
		}
	}
}
