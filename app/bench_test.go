package app

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"sayso/internal/action"
	"sayso/internal/surface"
)

// These time the work on Fyne's goroutine, without the painting.

func edit(megabytes int) surface.Request {
	const line = "+\tconst total = items.reduce((a, b) => a + b)\n"
	return request(
		1,
		action.Action{
			Kind:  action.Edit,
			Paths: []string{shop + "/a.js"},
			Diff:  strings.Repeat(line, megabytes<<20/len(line)),
		},
	)
}

func waiting(n int) (requests []surface.Request) {
	for i := range n {
		requests = append(requests, command(surface.RequestID(i+1), fmt.Sprint("git push origin branch", i)))
	}
	return requests
}

func BenchmarkOpenCard(b *testing.B) {
	for _, c := range []struct {
		name     string
		requests []surface.Request
	}{
		{"short", waiting(1)},
		{"1MB-edit", []surface.Request{edit(1)}},
		{"10MB-edit", []surface.Request{edit(10)}},
		{"100KB-command", []surface.Request{command(1, strings.Repeat("echo hi; ", 100<<10/9))}},
		{"200-waiting", waiting(200)},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := newDesk(b)
			for b.Loop() {
				d.card(c.requests...)
				d.wait()
			}
		})
	}
}

func BenchmarkScroll10MBEdit(b *testing.B) {
	d := newDesk(b)
	d.card(edit(10))
	for b.Loop() {
		d.press(fyne.KeyPageDown)
	}
}

func BenchmarkStepThrough200Waiting(b *testing.B) {
	d := newDesk(b)
	d.card(waiting(200)...)
	for i := 0; b.Loop(); i++ {
		d.press([]fyne.KeyName{fyne.KeyDown, fyne.KeyUp}[i/199%2])
	}
}

func BenchmarkDrawPage(b *testing.B) {
	for _, page := range []string{"Actions", "Rules"} {
		b.Run(page+"-500-prefixes", func(b *testing.B) {
			d := newDesk(b)
			d.publish(manyPrefixes)
			d.page(page)
			for b.Loop() {
				d.window.redraw()
			}
		})
	}
}
