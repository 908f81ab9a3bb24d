//go:build !darwin

package system

import "errors"

// BarsFolders is true where the system can keep Sayso out of the user's own folders.
const BarsFolders = false

// IsBarred reports whether it does so for a folder.
func IsBarred(string) bool { return false }

// ShowFolderSettings has no page to open here.
func ShowFolderSettings() error { return errors.ErrUnsupported }

// OnReopen does nothing here: launching the app again starts a second process.
func OnReopen(func()) {}

// RaiseWindow does nothing here: a window that is shown comes to the front.
func RaiseWindow() {}
