package tray

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"

	"sayso/assets"
	"sayso/internal/surface"
)

func TestSystraySendsTheColoursThatWereDrawn(t *testing.T) {
	icon := assets.Tray{Level: assets.All, Waiting: 3}
	decoded, err := png.Decode(bytes.NewReader(encode(icon)))
	if err != nil {
		t.Fatal(err)
	}
	drawn := icon.Draw(decoded.Bounds().Dx())
	for y := range drawn.Rect.Dy() {
		for x := range drawn.Rect.Dx() {
			r, g, b, a := decoded.At(x, y).RGBA()
			if sent, want := (color.NRGBA{byte(r), byte(g), byte(b), byte(a)}), drawn.NRGBAAt(x, y); sent != want && want.A != 0 {
				t.Fatalf("pixel %d,%d is %v, not %v", x, y, sent, want)
			}
		}
	}
}

// Until it is started, systray keeps the menu in memory and needs no bus.
func TestOnlyAVisibleChangeRedraws(t *testing.T) {
	var sent []surface.Intent
	shown := &tray{send: func(i surface.Intent) { sent = append(sent, i) }, icons: map[assets.Tray][]byte{}}
	s := snapshot(2)
	shown.draw(s)
	s.Recorded++
	s.Settings.MaxRequests = 3
	if shown.draw(s) {
		t.Error("redrew for a change that does not show")
	}
	if s.Waiting = s.Waiting[1:]; !shown.draw(s) {
		t.Error("did not redraw when a request ended")
	}

	s.Problems = []surface.Problem{{Kind: surface.WindowFailed, Text: "No display."}}
	if shown.draw(s); len(sent) != 0 {
		t.Errorf("a failed window alone sent %v", sent)
	}
	shown.clicked(surface.Open{Window: surface.QuitWindow})
	if shown.draw(s); len(sent) != 2 || sent[1] != (surface.Quit{}) {
		t.Errorf("Quit and a failed window sent %v", sent)
	}
}
