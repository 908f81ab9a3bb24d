package system

import (
	"errors"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ebitengine/purego/objc"
)

const (
	// NotificationsOff says how to turn Sayso's notifications on. It takes the cause.
	NotificationsOff = "Requests open in a window instead. In System Settings › Notifications › Sayso, " +
		"allow notifications and choose Alerts. (%s)"
	// BarsFolders is true where the system can keep Sayso out of the user's own folders.
	BarsFolders = true

	// clickSpan is how far apart a notification's click and its reopen event may be.
	clickSpan = 500 * time.Millisecond
)

var (
	// application is nil, which takes any message and does nothing, until OnReopen.
	application objc.ID
	lastClick   atomic.Pointer[time.Time]
)

func send(to objc.ID, selector string, args ...any) objc.ID {
	return to.Send(objc.RegisterName(selector), args...)
}

func sharedApplication() objc.ID {
	return send(objc.ID(objc.GetClass("NSApplication")), "sharedApplication")
}

// AllowForeground lets the window process take the keyboard from this one. Since
// macOS 14 the active app has to agree to that.
func AllowForeground() {
	yield := objc.RegisterName("yieldActivationToApplicationWithBundleIdentifier:")
	if !objc.Send[bool](application, objc.RegisterName("respondsToSelector:"), yield) {
		return
	}
	bundle := send(objc.ID(objc.GetClass("NSBundle")), "mainBundle")
	if id := send(bundle, "bundleIdentifier"); id != 0 {
		send(application, "performSelectorOnMainThread:withObject:waitUntilDone:", yield, id, false)
	}
}

// RaiseWindow puts this process's foremost window in front of other apps' windows, also
// if macOS has refused to make it the active app. Call it on the main thread.
func RaiseWindow() {
	pool := send(objc.ID(objc.GetClass("NSAutoreleasePool")), "new")
	defer send(pool, "drain")
	windows := send(sharedApplication(), "orderedWindows")
	send(send(windows, "firstObject"), "orderFrontRegardless")
}

// OnReopen calls open when the user launches the running app again, which on
// macOS starts no second process. Call it on the main thread, before the tray runs.
func OnReopen(open func()) {
	// systray's delegate lacks this method of NSApplicationDelegate.
	delegate := objc.GetClass("SystrayAppDelegate")
	if delegate == 0 {
		return
	}
	application = sharedApplication()
	reopen := objc.NewIMP(func(_ objc.ID, _ objc.SEL, _ objc.ID, _ bool) bool {
		go unlessClicked(open)
		return false
	})
	selector := objc.RegisterName("applicationShouldHandleReopen:hasVisibleWindows:")
	delegate.AddMethod(selector, reopen, "B@:@B")
}

// NotificationClicked keeps a click on a notification from counting as a launch. macOS
// sends a reopen event for it too, before or after.
func NotificationClicked() { lastClick.Store(new(time.Now())) }

func unlessClicked(open func()) {
	earliest := time.Now().Add(-clickSpan)
	time.Sleep(clickSpan)
	if click := lastClick.Load(); click == nil || click.Before(earliest) {
		open()
	}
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

// IsBarred reports whether the privacy settings keep Sayso out of a folder. They give
// EPERM, where a folder's own permissions give EACCES.
func IsBarred(folder string) bool {
	opened, err := os.OpenFile(folder, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err == nil {
		_ = opened.Close()
	}
	return errors.Is(err, syscall.EPERM)
}

// ShowNotificationSettings opens the page that turns Sayso's notifications on.
func ShowNotificationSettings() error { return showSettings("notifications?id=" + AppID) }

// ShowFolderSettings opens the page that lets Sayso into a folder.
func ShowFolderSettings() error { return showSettings("security?Privacy_FilesAndFolders") }

func showSettings(page string) error {
	return exec.Command("/usr/bin/open", "x-apple.systempreferences:com.apple.preference."+page).Run()
}
