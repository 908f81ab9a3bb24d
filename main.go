// Sayso sits in the system tray and decides what local AI agents may do.
package main

import (
	"flag"
	"fmt"
	"os"

	"sayso/app"
	"sayso/internal/system"
	"sayso/internal/window"
)

// version is set by the build, from FyneApp.toml.
var version = "development"

func main() {
	background := flag.Bool("background", false, "start in the tray, with no window")
	printVersion := flag.Bool("version", false, "print the version")
	child := flag.Bool("window", false, "show the windows of a running Sayso (Sayso passes this itself)")
	flag.Bool("Embedding", false, "ignored; Windows adds it when an old notification is clicked")
	flag.Parse()

	switch {
	case *printVersion:
		fmt.Println("Sayso", version)
	case *child:
		updates, opens, send := window.Attach(os.Stdin, os.Stdout)
		os.Stdout = os.Stderr // whatever a library prints must stay out of the link
		app.Run(updates, opens, send, version)
	default:
		if err := runTray(*background); err != nil {
			fmt.Fprintln(os.Stderr, "sayso:", err)
			system.Alert("Sayso could not start: " + err.Error())
			os.Exit(1)
		}
	}
}
