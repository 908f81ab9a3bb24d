package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"testing"
)

func TestICNSHoldsAPictureOfEachSize(t *testing.T) {
	file := icns()
	if string(file[:4]) != "icns" || int(binary.BigEndian.Uint32(file[4:])) != len(file) {
		t.Fatalf("bad header %q", file[:8])
	}
	widths := map[string]int{}
	for rest := file[8:]; len(rest) > 0; {
		size := binary.BigEndian.Uint32(rest[4:])
		picture, err := png.DecodeConfig(bytes.NewReader(rest[8:size]))
		if err != nil {
			t.Fatal(err)
		}
		widths[string(rest[:4])] = picture.Width
		rest = rest[size:]
	}
	if widths["ic11"] != 32 || widths["ic07"] != 128 || widths["ic10"] != 1024 {
		t.Errorf("widths: %v", widths)
	}
}
