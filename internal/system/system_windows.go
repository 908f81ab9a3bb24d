package system

import (
	"golang.org/x/sys/windows"
)

// AllowForeground lets the next window of another process come to the front.
func AllowForeground() {
	const anyProcess = 0xFFFFFFFF // ASFW_ANY
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("AllowSetForegroundWindow").Call(anyProcess)
}

// OnReopen does nothing here: launching the app again starts a second process.
func OnReopen(func()) {}

// Alert tells a user who has no terminal why Sayso cannot go on.
func Alert(text string) {
	if message, err := windows.UTF16PtrFromString(text); err == nil {
		_, _ = windows.MessageBox(0, message, windows.StringToUTF16Ptr("Sayso"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}
