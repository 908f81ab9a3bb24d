// Package desktop tests the tray and the notifications of the built programs.
package desktop
