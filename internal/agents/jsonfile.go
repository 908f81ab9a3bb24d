package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"sayso/internal/textfile"
)

const (
	backupSuffix = ".sayso-backup"
	space        = " \t\r\n"
)

// jsonFile is an agent's settings file, open for changes that leave the rest of
// it as the user wrote it. Taking out what was added gives back the same text.
type jsonFile struct {
	path string
	// text is what was read, and tree what it has become.
	text []byte
	tree hujson.Value
	root *hujson.Object
	// newline and indent are the file's own.
	newline, indent string
}

// openJSON takes a missing or blank file as an empty object.
func openJSON(path string) (*jsonFile, error) {
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	return parseJSON(path, text)
}

func parseJSON(path string, text []byte) (f *jsonFile, err error) {
	f = &jsonFile{path: path, text: text, newline: "\n", indent: "  "}
	if f.tree, err = textfile.ParseJSON(text); err != nil {
		return nil, fmt.Errorf("%s: %w; mend that and try again", path, err)
	}
	if f.root, err = expect[*hujson.Object](f, &f.tree, "the settings"); err != nil {
		return nil, err
	}
	if bytes.Contains(text, []byte("\r\n")) {
		f.newline = "\r\n"
	}
	if len(f.root.Members) > 0 {
		before := f.root.Members[0].Name.BeforeExtra
		if at := bytes.LastIndexByte(before, '\n'); at >= 0 && len(bytes.TrimSpace(before[at:])) == 0 {
			f.indent = cmp.Or(string(before[at+1:]), f.indent)
		}
	}
	return f, nil
}

// expect refuses a value of the wrong shape, naming its line.
func expect[T hujson.ValueTrimmed](f *jsonFile, v *hujson.Value, name string) (T, error) {
	typed, ok := v.Value.(T)
	if !ok {
		return typed, fmt.Errorf("%s: line %d: this is not the right kind of value for %s; mend that line and try again", f.path, f.line(v.StartOffset), name)
	}
	return typed, nil
}

func (f *jsonFile) line(offset int) int { return 1 + bytes.Count(f.text[:offset], []byte("\n")) }

func (f *jsonFile) changed() bool { return !bytes.Equal(f.tree.Pack(), f.text) }

// save writes the file if it has changed, after a copy of what it replaces.
func (f *jsonFile) save() error {
	if !f.changed() {
		return nil
	}
	old, err := os.ReadFile(f.path)
	if err == nil {
		err = textfile.Write(f.path+backupSuffix, old)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot back up %s, so it is unchanged: %w", f.path, err)
	}
	return textfile.Write(f.path, f.tree.Pack())
}

// index finds the last member of a name, which is the one that agents go by.
func index(object *hujson.Object, name string) int {
	for i, m := range slices.Backward(object.Members) {
		if text(&m.Name) == name {
			return i
		}
	}
	return -1
}

// lookup follows a path of names. It returns nil if that leads nowhere.
func lookup(v *hujson.Value, path ...string) *hujson.Value {
	for _, name := range path {
		object, ok := v.Value.(*hujson.Object)
		if !ok || index(object, name) < 0 {
			return nil
		}
		v = &object.Members[index(object, name)].Value
	}
	return v
}

// text is a literal's value, and empty for anything else.
func text(v *hujson.Value) string {
	if v != nil {
		if literal, ok := v.Value.(hujson.Literal); ok {
			return literal.String()
		}
	}
	return ""
}

// list is nil for anything but an array.
func list(v *hujson.Value) *hujson.Array {
	if v == nil {
		return nil
	}
	array, _ := v.Value.(*hujson.Array)
	return array
}

func (f *jsonFile) is(literal string, path ...string) bool {
	return text(lookup(&f.tree, path...)) == literal
}

// members returns the values of an object at the top of the file, by name.
func (f *jsonFile) members(name string) map[string]*hujson.Value {
	members := map[string]*hujson.Value{}
	if v := lookup(&f.tree, name); v != nil {
		if object, ok := v.Value.(*hujson.Object); ok {
			for i := range object.Members {
				members[text(&object.Members[i].Name)] = &object.Members[i].Value
			}
		}
	}
	return members
}

// format lays out JSON to stand at a depth in the file.
func (f *jsonFile) format(compact []byte, depth int) hujson.ValueTrimmed {
	var out bytes.Buffer
	_ = json.Indent(&out, compact, strings.Repeat(f.indent, depth), f.indent) // the JSON is Sayso's own
	v, _ := hujson.Parse(bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte(f.newline)))
	return v.Value
}

// member returns the value of a name, first adding it as initial if it is missing.
func (f *jsonFile) member(object *hujson.Object, name, initial string, depth int) *hujson.Value {
	if index(object, name) < 0 {
		m := hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: f.newLine(&object.AfterExtra, len(object.Members), depth), Value: hujson.String(name)},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: f.format([]byte(initial), depth)},
		}
		if n := len(object.Members); n > 0 {
			m.Value.AfterExtra = trailingComma(&object.Members[n-1].Value)
		}
		object.Members = append(object.Members, m)
	}
	return &object.Members[index(object, name)].Value
}

func (f *jsonFile) push(array *hujson.Array, compact []byte, depth int) {
	v := hujson.Value{BeforeExtra: f.newLine(&array.AfterExtra, len(array.Elements), depth), Value: f.format(compact, depth)}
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
func (f *jsonFile) newLine(closing *hujson.Extra, entries, depth int) hujson.Extra {
	comments := bytes.TrimRight(*closing, space)
	*closing = (*closing)[len(comments):]
	if entries == 0 && !bytes.Contains(*closing, []byte("\n")) {
		*closing = hujson.Extra(f.newline + strings.Repeat(f.indent, depth-1))
	}
	return slices.Concat(comments, []byte(f.newline+strings.Repeat(f.indent, depth)))
}

func (f *jsonFile) removeMember(object *hujson.Object, i int) {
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

func (f *jsonFile) removeElement(array *hujson.Array, i int) {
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
func (f *jsonFile) removedLast(before hujson.Extra, gone, last *hujson.Value, closing *hujson.Extra) {
	f.keepComments(before, closing)
	switch {
	case last == nil && blank(*closing):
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
func (f *jsonFile) keepComments(extra hujson.Extra, next *hujson.Extra) {
	comments := bytes.TrimRight(extra, space)
	joined := slices.Concat(comments, *next)
	if bytes.Contains(comments, []byte("//")) && !bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) {
		joined = slices.Concat(comments, []byte(f.newline), *next)
	}
	*next = joined
}

func blank(extra hujson.Extra) bool { return len(bytes.TrimSpace(extra)) == 0 }

// copy parses the text again, because hujson's Clone drops trailing commas.
func (f *jsonFile) copy() *jsonFile {
	c, _ := parseJSON(f.path, f.text)
	return c
}
