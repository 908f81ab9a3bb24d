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

func (e *everything) export() {
	chooser := dialog.NewFileSave(e.exportTo, e.Window.Window)
	chooser.SetFileName("sayso-history-" + e.now().Format("2006-01-02") + ".csv")
	e.showChooser(chooser)
}

// exportTo writes the records that the filters pick. With no file and no error
// the user cancelled.
func (e *everything) exportTo(file fyne.URIWriteCloser, err error) {
	if err != nil {
		e.showMessage(e.exportFailed(err))
		return
	}
	if file == nil {
		return
	}
	filter := e.filters.filter()
	path := filepath.FromSlash(file.URI().Path())
	e.showMessage(informing().banner("Exporting…", ""))
	e.background(func() func() {
		err := cmp.Or(writeExport(file, path, filter), file.Close())
		return func() {
			if err != nil {
				e.showMessage(e.exportFailed(err))
			} else {
				e.showMessage(e.exported(path, filter))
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
	err := readHistory(func(r *history.Reader) error { return r.ExportCSV(out, filter) })
	return cmp.Or(err, out.Flush())
}

func (e *everything) exportFailed(err error) kit.Part {
	text := say("%s Try another folder.", words.Note(sentence(err)))
	return alarming().banner("The history was not exported", text, e.dismissal("Dismiss"))
}

func (e *everything) exported(path string, filter history.Filter) kit.Part {
	title := "The history was exported"
	if filter != (history.Filter{}) {
		title = "What matches your search and filters was exported"
	}
	return pleased().banner(title, shortPath(path), e.dismissal("Dismiss"))
}
