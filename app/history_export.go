package app

import (
	"bufio"
	"cmp"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"sayso/internal/history"
)

func (h *historyView) export() {
	chooser := dialog.NewFileSave(h.exportTo, h.Window.Window)
	chooser.SetFileName("sayso-history-" + h.now().Format("2006-01-02") + ".csv")
	h.showChooser(chooser)
}

// exportTo writes the records that the filters pick. With no file and no error
// the user cancelled.
func (h *historyView) exportTo(file fyne.URIWriteCloser, err error) {
	failed := func(err error) {
		h.say(alarming().banner("The history was not exported", sentence(err)+" Try another folder.", h.dismissal("Dismiss")))
	}
	if err != nil {
		failed(err)
	}
	if err != nil || file == nil {
		return
	}
	filter := h.filters.filter()
	h.say(informing().banner("Exporting…", ""))
	h.background(func() func() {
		out := bufio.NewWriter(file)
		err := cmp.Or(withReader(func(r *history.Reader) error { return r.ExportCSV(out, filter) }), out.Flush(), file.Close())
		return func() {
			if err != nil {
				failed(err)
				return
			}
			title := "The history was exported"
			if filter != (history.Filter{}) {
				title = "What matches your search and filters was exported"
			}
			h.say(pleased().banner(title, shortPath(filepath.FromSlash(file.URI().Path())), h.dismissal("Dismiss")))
		}
	})
}
