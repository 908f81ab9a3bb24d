package kit

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Past these limits Markdown is shown as it was written, by a part that draws
// only what is in sight.
const (
	maxMarkdownBytes = 24 << 10
	maxMarkdownLines = 500
	maxMarkdownDepth = 6
)

// Markdown shows an agent's Markdown as formatted text. It knows headings,
// lists, tables, quotes, code and emphasis. Links, images and HTML are not parsed, so
// they stay as they were written: nothing is fetched, clickable or hidden.
func Markdown(source string) Part {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if len(source) > maxMarkdownBytes || strings.Count(source, "\n") > maxMarkdownLines {
		return NewCode(source)
	}
	m := markdown{source: []byte(clean(source) + "\n")}
	document := markdownParser().Parse(text.NewReader(m.source))
	content := m.blocks(document, 10, 0)
	if m.tooDeep {
		return NewCode(source)
	}
	scroll := sparseScroll(content.Pad(16, 12))
	return Row(0, Grow(scroll)).Stretch().Pad(1, 1).Fill(Panel).Border(Line).Round(radius)
}

func markdownParser() parser.Parser {
	blocks := parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 1),
		util.Prioritized(parser.NewListParser(), 2),
		util.Prioritized(parser.NewListItemParser(), 3),
		util.Prioritized(parser.NewCodeBlockParser(), 4),
		util.Prioritized(parser.NewATXHeadingParser(), 5),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
		util.Prioritized(parser.NewBlockquoteParser(), 7),
		util.Prioritized(parser.NewParagraphParser(), 8))
	inlines := parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(parser.NewEmphasisParser(), 2))
	return parser.NewParser(blocks, inlines)
}

type markdown struct {
	source  []byte
	tooDeep bool
}

func (m *markdown) blocks(holder ast.Node, gap float32, depth int) *Box {
	column := Column(gap)
	if depth > maxMarkdownDepth {
		m.tooDeep = true
		return column
	}
	for node := holder.FirstChild(); node != nil; node = node.NextSibling() {
		column.Add(m.block(node, depth))
	}
	return column
}

func (m *markdown) block(node ast.Node, depth int) Part {
	switch node := node.(type) {
	case *ast.Heading:
		return m.paragraph(node, fyne.TextStyle{Bold: true}).Sized(max(14, 20-2*float32(node.Level)))
	case *ast.ThematicBreak:
		return Rule()
	case *ast.Blockquote:
		return Row(10, Column(0).Width(3).Fill(Outline), Grow(m.blocks(node, 6, depth+1))).Stretch()
	case *ast.List:
		return m.list(node, depth)
	case *ast.FencedCodeBlock:
		if node.Info != nil {
			language := Prose(Note("").Sized(12), string(node.Info.Value(m.source)))
			return Column(2, language, m.verbatim(node))
		}
		return m.verbatim(node)
	case *ast.CodeBlock:
		return m.verbatim(node)
	}
	if lines := node.Lines(); lines.Len() > 1 && m.source[lines.At(0).Start] == '|' {
		return m.table(node)
	}
	return m.paragraph(node, fyne.TextStyle{})
}

func (m *markdown) list(list *ast.List, depth int) Part {
	column := Column(4)
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker = fmt.Sprint(number, ".")
			number++
		}
		bullet := Row(0, Body(marker).Tone(Muted)).Pad(2, 0)
		column.Add(Row(8, bullet, Grow(m.blocks(item, 4, depth+1))).Leading())
	}
	return column
}

func (m *markdown) verbatim(node ast.Node) Part {
	t := unlimited().Sized(codeSize)
	lines := strings.TrimRight(string(node.Lines().Value(m.source)), "\n")
	t.append(lines, fyne.TextStyle{Monospace: true})
	return Column(0, t).Pad(10, 8).Fill(Well).Round(radius)
}

func (m *markdown) paragraph(node ast.Node, style fyne.TextStyle) *Text {
	t := unlimited()
	m.inline(t, node, style)
	return t
}

func (m *markdown) inline(t *Text, node ast.Node, style fyne.TextStyle) {
	switch node := node.(type) {
	case *ast.Text:
		t.append(string(node.Value(m.source)), style)
		if node.SoftLineBreak() || node.HardLineBreak() {
			t.append("\n", style)
		}
	case *ast.CodeSpan:
		style = fyne.TextStyle{Monospace: true}
	case *ast.Emphasis:
		style.Bold = style.Bold || node.Level > 1
		style.Italic = style.Italic || node.Level == 1
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		m.inline(t, child, style)
	}
}

func unlimited() *Text { return Body("").Lines(math.MaxInt) }

// append adds text that is already clean.
func (t *Text) append(s string, style fyne.TextStyle) {
	t.text += s
	if last := &t.spans[len(t.spans)-1]; last.style == style {
		last.end = len(t.text)
		return
	}
	t.spans = append(t.spans, span{len(t.text), style})
}
