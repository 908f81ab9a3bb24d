// Export writes the app's icon for packages.
//
//	export FILE.png SIZE
//	export FILE.ico
//	export FILE.icns
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"strconv"

	"sayso/assets"
)

func main() {
	if err := export(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func export(args []string) error {
	switch {
	case len(args) == 1 && filepath.Ext(args[0]) == ".ico":
		return os.WriteFile(args[0], assets.ICO(assets.App, 16, 24, 32, 48, 64, 256), 0o644)
	case len(args) == 1 && filepath.Ext(args[0]) == ".icns":
		return os.WriteFile(args[0], icns(), 0o644)
	case len(args) == 2:
		if size, err := strconv.Atoi(args[1]); err == nil && size > 0 && size <= 4096 {
			return os.WriteFile(args[0], assets.PNG(assets.App(size)), 0o644)
		}
	}
	return errors.New("usage: export FILE.png SIZE, export FILE.ico or export FILE.icns")
}

// icns is a macOS icon: a chunk that holds a PNG chunk for each size.
func icns() []byte {
	var body []byte
	for _, kind := range []struct {
		name string
		size int
	}{
		{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256},
		{"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024},
	} {
		// Mac icons leave a wider margin.
		margin := kind.size / 25
		img := image.NewNRGBA(image.Rect(0, 0, kind.size, kind.size))
		draw.Draw(img, img.Rect.Inset(margin), assets.App(kind.size-2*margin), image.Point{}, draw.Src)
		body = append(body, chunk(kind.name, assets.PNG(img))...)
	}
	return chunk("icns", body)
}

func chunk(name string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(name), uint32(8+len(data))), data...)
}
