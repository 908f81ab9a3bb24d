package assets

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/sergeymakinen/go-ico"
)

// difference counts the pixels that are clearly inked in one stencil and not the other.
func difference(a, b *image.NRGBA) (n int) {
	for i := 3; i < len(a.Pix); i += 4 {
		if d := int(a.Pix[i]) - int(b.Pix[i]); max(d, -d) > 96 {
			n++
		}
	}
	return n
}

func TestLevelsDifferInShapeAt16Pixels(t *testing.T) {
	for waiting, least := range []int{16, 6} {
		for a := Off; a <= All; a++ {
			for b := a + 1; b <= All; b++ {
				if n := difference(Tray{a, waiting}.Template(16), Tray{b, waiting}.Template(16)); n < least {
					t.Errorf("levels %d and %d with %d waiting differ in %d pixels", a, b, waiting, n)
				}
			}
		}
	}
}

func TestCountsDiffer(t *testing.T) {
	for a := range MaxCount {
		for b := a + 1; b <= MaxCount; b++ {
			if difference(Tray{Some, a}.Template(16), Tray{Some, b}.Template(16)) < 2 {
				t.Errorf("%d looks like %d", a, b)
			}
		}
	}
	if difference(Tray{Some, MaxCount}.Draw(16), Tray{Some, 1000}.Draw(16)) != 0 {
		t.Error("large counts should share a badge")
	}
}

func TestFiles(t *testing.T) {
	icon, err := png.Decode(bytes.NewReader(Icon))
	if err != nil {
		t.Fatal(err)
	}
	if saved, ok := icon.(*image.NRGBA); !ok || saved.Rect.Dx() != 256 || difference(saved, App(256)) != 0 {
		t.Error("icon.png is out of date; run go generate ./assets")
	}
	images, err := ico.DecodeAll(bytes.NewReader(ICO(App, 16, 256)))
	if err != nil || len(images) != 2 || images[0].Bounds().Dx() != 16 || images[1].Bounds().Dx() != 256 {
		t.Errorf("the ICO file has %d images: %v", len(images), err)
	}
}

func TestSignsDifferInShapeAt16Pixels(t *testing.T) {
	signs := []Sign{Calm, Caution, Danger, Finished}
	for i, a := range signs {
		for _, b := range signs[i+1:] {
			if n := difference(a.Draw(16), b.Draw(16)); n < 16 {
				t.Errorf("%s and %s differ in %d pixels", a, b, n)
			}
		}
	}
}
