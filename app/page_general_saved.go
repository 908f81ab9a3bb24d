package app

import (
	"slices"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/prefs"
)

// savedFiles is the section on the copies that undo needs.
func (p *generalPage) savedFiles() kit.Part {
	const about = "Sayso keeps a copy of each file that an agent changes for 14 days, so that you can undo it."
	const whenFull = "When it is reached, the oldest copies go first."
	return section("Saved files", about, kit.Card(p.spaceUsed(), item("Limit", whenFull, p.spaceLimits())))
}

func (p *generalPage) spaceUsed() kit.Part {
	ask := func(clearing bool) func() {
		return func() {
			p.clearing = clearing
			p.redraw()
		}
	}
	if !p.clearing {
		used := string(byteSize(p.state.SavedFiles.Used))
		return item("Space used", used, kit.Button("clear-files", "Clear…", kit.Plain, ask(true)))
	}
	confirm := kit.Button("delete-files", "Delete saved files", kit.Dangerous, func() {
		p.send(surface.ClearSavedFiles{})
		ask(false)()
	})
	const text = "No earlier change can be undone then. Your projects stay as they are."
	keep := kit.Button("keep-files", "Keep them", kit.Plain, ask(false))
	return inset(alarming().banner("Delete the saved files?", text, keep, confirm))
}

// spaceLimits offers round sizes, and any other that the settings file holds.
func (p *generalPage) spaceLimits() kit.Part {
	const gigabyte = 1024
	current := p.state.Settings.SavedFilesLimit
	limits := []int{500, 2 * gigabyte, 10 * gigabyte, 50 * gigabyte, current}
	slices.Sort(limits)
	var options []kit.Option[int]
	for _, megabytes := range slices.Compact(limits) {
		label := string(byteSize(int64(megabytes) << 20))
		options = append(options, kit.Option[int]{Value: megabytes, Label: label})
	}
	return kit.Segments("space", options, current, func(megabytes int) {
		p.change(prefs.SetNumber{Number: prefs.SavedFilesLimit, Value: megabytes})
	})
}
