package system

import (
	"os/exec"

	"github.com/ebitengine/purego/objc"
)

// AllowForeground does nothing here: a window's process activates itself.
func AllowForeground() {}

// OnReopen calls open when the user launches the running app again, which on
// macOS starts no second process. Call it before the tray runs.
func OnReopen(open func()) {
	// systray's delegate lacks this method of NSApplicationDelegate.
	delegate := objc.GetClass("SystrayAppDelegate")
	if delegate == 0 {
		return
	}
	reopen := objc.NewIMP(func(_ objc.ID, _ objc.SEL, _ objc.ID, _ bool) bool {
		go open()
		return false
	})
	selector := objc.RegisterName("applicationShouldHandleReopen:hasVisibleWindows:")
	delegate.AddMethod(selector, reopen, "B@:@B")
}

// Alert tells a user who may have no terminal why Sayso cannot go on.
func Alert(text string) {
	// The text is an argument, so none of it is read as AppleScript.
	const script = "on run words_\n" +
		"display alert \"Sayso\" message (item 1 of words_) as critical\nend run"
	_ = exec.Command("/usr/bin/osascript", "-e", script, "--", text).Run()
}

// Screen names the desktop on which windows would show. Here a user has only one.
func Screen() string { return "" }
