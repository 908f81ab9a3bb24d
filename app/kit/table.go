package kit

import (
	"regexp"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const maxTableColumns = 6

var tableRule = regexp.MustCompile(`^[|:\- ]*-[|:\- ]*$`)

// table draws a paragraph of rows. One that is uneven or too wide stays as it was
// written, since Markdown's own rule would drop its extra cells.
func (m *markdown) table(node ast.Node) Part {
	lines := strings.Split(strings.TrimSpace(string(node.Lines().Value(m.source))), "\n")
	header := cells(lines[0])
	if !tableRule.MatchString(lines[1]) || len(header) > maxTableColumns {
		return m.verbatim(node)
	}
	rows := []Part{tableRow(header, fyne.TextStyle{Bold: true})}
	for _, line := range lines[2:] {
		row := cells(line)
		if len(row) != len(header) {
			return m.verbatim(node)
		}
		rows = append(rows, tableRow(row, fyne.TextStyle{}))
	}
	return Card(rows...)
}

func cells(line string) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	return strings.Split(strings.TrimSuffix(line, "|"), "|")
}

func tableRow(cells []string, style fyne.TextStyle) Part {
	row := Row(12).Leading().Pad(10, 6)
	for _, cell := range cells {
		row.Add(Grow(tableCell(strings.TrimSpace(cell), style)))
	}
	return row
}

// tableCell knows emphasis and code. Anything else stays as it was written.
func tableCell(cell string, style fyne.TextStyle) Part {
	m := markdown{source: []byte(cell)}
	node := markdownParser().Parse(text.NewReader(m.source)).FirstChild()
	if paragraph, ok := node.(*ast.Paragraph); ok {
		return m.paragraph(paragraph, style).Sized(13)
	}
	t := unlimited().Sized(13)
	t.append(cell, style)
	return t
}
