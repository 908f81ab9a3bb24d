package jsonfile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// Format lays out JSON to stand at a depth in the file.
func (f *File) Format(compact []byte, depth int) hujson.ValueTrimmed {
	var out bytes.Buffer
	_ = json.Indent(&out, compact, strings.Repeat(f.indent, depth), f.indent) // the JSON is Sayso's own
	v, _ := hujson.Parse(bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte(f.newline)))
	return v.Value
}

// Member returns the value of a name, first adding it as initial if it is missing.
func (f *File) Member(object *hujson.Object, name, initial string, depth int) *hujson.Value {
	if Index(object, name) < 0 {
		indent := f.newLine(&object.AfterExtra, len(object.Members), depth)
		m := hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: indent, Value: hujson.String(name)},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: f.Format([]byte(initial), depth)},
		}
		if n := len(object.Members); n > 0 {
			m.Value.AfterExtra = trailingComma(&object.Members[n-1].Value)
		}
		object.Members = append(object.Members, m)
	}
	return &object.Members[Index(object, name)].Value
}

// Push adds JSON to the end of an array.
func (f *File) Push(array *hujson.Array, compact []byte, depth int) {
	indent := f.newLine(&array.AfterExtra, len(array.Elements), depth)
	v := hujson.Value{BeforeExtra: indent, Value: f.Format(compact, depth)}
	if n := len(array.Elements); n > 0 {
		v.AfterExtra = trailingComma(&array.Elements[n-1])
	}
	array.Elements = append(array.Elements, v)
}

// trailingComma is what a new last value needs to end as the old one did: hujson
// writes a comma after a last value whose AfterExtra is not nil.
func trailingComma(last *hujson.Value) hujson.Extra {
	if last.AfterExtra == nil {
		return nil
	}
	return hujson.Extra{}
}

// newLine starts the line of a new last entry. Comments that closed the object
// or array stay with the entry that they followed.
func (f *File) newLine(closing *hujson.Extra, entries, depth int) hujson.Extra {
	comments := bytes.TrimRight(*closing, space)
	*closing = (*closing)[len(comments):]
	if entries == 0 && !bytes.Contains(*closing, []byte("\n")) {
		*closing = hujson.Extra(f.newline + strings.Repeat(f.indent, depth-1))
	}
	return slices.Concat(comments, []byte(f.newline+strings.Repeat(f.indent, depth)))
}

// RemoveMember keeps the comments around the member.
func (f *File) RemoveMember(object *hujson.Object, i int) {
	gone := object.Members[i]
	object.Members = slices.Delete(object.Members, i, i+1)
	switch {
	case i < len(object.Members):
		f.keepComments(gone.Name.BeforeExtra, &object.Members[i].Name.BeforeExtra)
	case i > 0:
		f.removedLast(gone.Name.BeforeExtra, &gone.Value, &object.Members[i-1].Value, &object.AfterExtra)
	default:
		f.removedLast(gone.Name.BeforeExtra, &gone.Value, nil, &object.AfterExtra)
	}
}

// RemoveElement keeps the comments around the element.
func (f *File) RemoveElement(array *hujson.Array, i int) {
	gone := array.Elements[i]
	array.Elements = slices.Delete(array.Elements, i, i+1)
	switch {
	case i < len(array.Elements):
		f.keepComments(gone.BeforeExtra, &array.Elements[i].BeforeExtra)
	case i > 0:
		f.removedLast(gone.BeforeExtra, &gone, &array.Elements[i-1], &array.AfterExtra)
	default:
		f.removedLast(gone.BeforeExtra, &gone, nil, &array.AfterExtra)
	}
}

// removedLast closes an object or array again. last is nil if it is now empty.
func (f *File) removedLast(before hujson.Extra, gone, last *hujson.Value, closing *hujson.Extra) {
	f.keepComments(before, closing)
	switch {
	case last == nil && Blank(*closing):
		*closing = nil
	case last == nil:
	case gone.AfterExtra == nil:
		f.keepComments(last.AfterExtra, closing)
		last.AfterExtra = nil
	case last.AfterExtra == nil:
		last.AfterExtra = hujson.Extra{}
	}
}

// keepComments moves the comments in extra to the front of next.
func (f *File) keepComments(extra hujson.Extra, next *hujson.Extra) {
	comments := bytes.TrimRight(extra, space)
	joined := slices.Concat(comments, *next)
	if bytes.Contains(comments, []byte("//")) && !bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) {
		joined = slices.Concat(comments, []byte(f.newline), *next)
	}
	*next = joined
}

// Blank reports whether the room between two values holds no comment.
func Blank(extra hujson.Extra) bool { return len(bytes.TrimSpace(extra)) == 0 }
