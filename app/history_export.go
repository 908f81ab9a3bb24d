package app

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"sayso/app/kit"
	"sayso/internal/history"
	"sayso/internal/words"
)

func (h *historyView) export() {
	chooser := dialog.NewFileSave(h.exportTo, h.Window.Window)
	chooser.SetFileName("sayso-history-" + h.now().Format("2006-01-02") + ".csv")
	h.showChooser(chooser)
}

// exportTo writes the records that the filters pick. With no file and no error
// the user cancelled.
func (h *historyView) exportTo(file fyne.URIWriteCloser, err error) {
	if err != nil {
		h.showMessage(h.exportFailed(err))
		return
	}
	if file == nil {
		return
	}
	filter := h.filters.filter()
	path := filepath.FromSlash(file.URI().Path())
	h.showMessage(informing().banner("Exporting…", ""))
	h.background(func() func() {
		err := cmp.Or(writeExport(file, path, filter), file.Close())
		return func() {
			if err != nil {
				h.showMessage(h.exportFailed(err))
			} else {
				h.showMessage(h.exported(path, filter))
			}
		}
	})
}

func writeExport(file io.Writer, path string, filter history.Filter) error {
	// The dialog leaves the file open to every user, and the history is private.
	if err := os.Chmod(path, 0o600); err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	err := withReader(func(r *history.Reader) error { return r.ExportCSV(out, filter) })
	return cmp.Or(err, out.Flush())
}

func (h *historyView) exportFailed(err error) kit.Part {
	text := say("%s Try another folder.", words.Note(sentence(err)))
	return alarming().banner("The history was not exported", text, h.dismissal("Dismiss"))
}

func (h *historyView) exported(path string, filter history.Filter) kit.Part {
	title := "The history was exported"
	if filter != (history.Filter{}) {
		title = "What matches your search and filters was exported"
	}
	return pleased().banner(title, shortPath(path), h.dismissal("Dismiss"))
}
