package process

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func arguments(pid int) []string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return nil
	}
	defer func() { _ = windows.CloseHandle(process) }()
	// The text follows its header, and has at most 32,767 characters.
	answer := new(struct {
		line windows.NTUnicodeString
		_    [1 << 15]uint16
	})
	size := uint32(unsafe.Sizeof(*answer))
	err = windows.NtQueryInformationProcess(
		process, windows.ProcessCommandLineInformation, unsafe.Pointer(answer), size, nil)
	if err != nil {
		return nil
	}
	words, _ := windows.DecomposeCommandLine(answer.line.String()) // with an error there are none
	return words
}
