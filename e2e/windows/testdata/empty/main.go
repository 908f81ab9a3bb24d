// Empty is the yardstick for the card: a Fyne window with nothing in it.
package main

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
)

func main() {
	a := app.NewWithID("test.empty")
	w := a.NewWindow("Empty")
	w.Resize(fyne.NewSize(640, 280))
	a.Lifecycle().SetOnStarted(func() {
		w.Show()
		fmt.Println("painted")
	})
	a.Run()
}
