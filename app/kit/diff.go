package kit

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
)

// NumberedDiff is the unified diff of one file, as people read it: no headers, and a
// number by each line. A removed line has the number that it used to have.
func NumberedDiff(diff string) []Block {
	var blocks []Block
	var before, after int
	inHunk := false
	for line := range strings.Lines(diff) {
		block := Block{text: clean(line[:1] + " " + strings.TrimRight(line[1:], "\r\n"))}
		switch {
		case strings.HasPrefix(line, "@@"):
			before, after = hunkStart(line)
			if inHunk {
				blocks = append(blocks, Block{text: "  …", kind: diffHeader})
			}
			inHunk = true
			continue
		case !inHunk, line[0] == '\\':
			continue
		case line[0] == '-':
			block.kind = removed
			block.number = before
			before++
		case line[0] == '+':
			block.kind = added
			block.number = after
			after++
		default:
			block.number = after
			before++
			after++
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// hunkStart reads the first line numbers from "@@ -3,7 +4,8 @@".
func hunkStart(header string) (before, after int) {
	old, current, _ := strings.Cut(header, "+")
	_, _ = fmt.Sscanf(old, "@@ -%d", &before)
	_, _ = fmt.Sscanf(current, "%d", &after)
	return before, after
}

func digitsWidth(number int) float32 {
	digit := faceOf(fyne.TextStyle{Monospace: true}).width('0') * codeSize
	return digit * float32(len(strconv.Itoa(number)))
}

func gutterFor(blocks []Block) float32 {
	highest := 0
	for _, block := range blocks {
		highest = max(highest, block.number)
	}
	if highest == 0 {
		return 0
	}
	return whole(digitsWidth(highest)) + codeMargin
}

func (c *Code) lineNumber(number int, y float32) Part {
	width := digitsWidth(number)
	room := slot{whole(c.gutter - width), y, fyne.NewSize(width, codeLine)}
	return faceOf(fyne.TextStyle{Monospace: true}).text(strconv.Itoa(number), codeSize, Muted, room)
}
