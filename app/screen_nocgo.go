//go:build !cgo

package app

import "fyne.io/fyne/v2"

// GLFW needs cgo. Without it the package can be checked, but shows nothing.

func findScreen() error { return ErrNoScreen }

func workArea() fyne.Size { return fyne.Size{} }
