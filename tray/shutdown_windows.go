package tray

import (
	"log"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	findWindowEx     = user32.NewProc("FindWindowExW")
	getWindowLongPtr = user32.NewProc("GetWindowLongPtrW")
	setWindowLongPtr = user32.NewProc("SetWindowLongPtrW")
	callWindowProc   = user32.NewProc("CallWindowProcW")
)

// keepIcon hides a cancelled shutdown from systray, which would take it for a real
// one and remove the icon.
func keepIcon() {
	const (
		procedure  = ^uintptr(3) // GWLP_WNDPROC, which is -4
		endSession = 0x0016      // WM_ENDSESSION, whose first argument says whether it does end
	)
	window := trayWindow()
	if window == 0 {
		log.Print("cannot find the tray's window")
		return
	}
	original, _, _ := getWindowLongPtr.Call(window, procedure)
	filter := windows.NewCallback(func(window, message, first, second uintptr) uintptr {
		if uint32(message) == endSession && first == 0 {
			return 0
		}
		result, _, _ := callWindowProc.Call(original, window, message, first, second)
		return result
	})
	_, _, _ = setWindowLongPtr.Call(window, procedure, filter)
}

// trayWindow finds this process's hidden window among those of all who use systray.
func trayWindow() (window uintptr) {
	class := windows.StringToUTF16Ptr("SystrayClass")
	for {
		window, _, _ = findWindowEx.Call(0, window, uintptr(unsafe.Pointer(class)), 0)
		var owner uint32
		_, _ = windows.GetWindowThreadProcessId(windows.HWND(window), &owner)
		if window == 0 || owner == windows.GetCurrentProcessId() {
			return window
		}
	}
}
