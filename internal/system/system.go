// Package system holds the small things that each desktop does its own way.
package system

// AppID names Sayso to the system: its desktop entry on Linux, its
// AppUserModelID on Windows and its bundle on macOS. FyneApp.toml has the same.
const AppID = "app.sayso.Sayso"
