package process

// Arguments is a process's command line, from its program on. It is empty if
// there is no such process, or the system does not tell.
func Arguments(pid int) []string {
	if pid <= 0 {
		return nil
	}
	return arguments(pid)
}
