package prefs

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// encode writes next over the file's tree. It touches only the keys that differ
// from previous, so comments, unknown keys and edits from outside all stay.
func encode(tree *hujson.Value, previous, next Settings) ([]byte, error) {
	if tree == nil {
		return marshal(next)
	}
	before, err := asObject(previous)
	if err != nil {
		return nil, err
	}
	after, err := asObject(next)
	if err != nil {
		return nil, err
	}
	file, _ := tree.Value.(*hujson.Object)
	merge(file, before, after)
	return tree.Pack(), nil
}

func asObject(s Settings) (*hujson.Object, error) {
	text, err := marshal(s)
	if err != nil {
		return nil, err
	}
	tree, err := hujson.Parse(text)
	object, _ := tree.Value.(*hujson.Object)
	return object, err
}

// merge makes in file the changes that lead from before to after, at any depth.
func merge(file, before, after *hujson.Object) {
	// Keys of settings match in any case. Names of folders and servers do not.
	inFile := func(member hujson.ObjectMember) int {
		if i := indexOf(file, member); i >= 0 {
			return i
		}
		return slices.IndexFunc(file.Members, func(other hujson.ObjectMember) bool {
			return key(other) == key(member) && indexOf(before, other) < 0
		})
	}
	for _, member := range before.Members {
		if at := inFile(member); at >= 0 && indexOf(after, member) < 0 {
			file.Members = slices.Delete(file.Members, at, at+1)
		}
	}
	for _, member := range after.Members {
		old := hujson.Value{Value: hujson.Literal("null")}
		if i := indexOf(before, member); i >= 0 {
			old = before.Members[i].Value
		}
		switch at := inFile(member); {
		case bytes.Equal(old.Pack(), member.Value.Pack()):
		case at < 0:
			file.Members = append(file.Members, member)
		default:
			mergeValue(&file.Members[at].Value, old, member.Value)
		}
	}
}

func mergeValue(file *hujson.Value, before, after hujson.Value) {
	inFile, _ := file.Value.(*hujson.Object)
	old, _ := before.Value.(*hujson.Object)
	next, _ := after.Value.(*hujson.Object)
	if inFile == nil || old == nil || next == nil || len(inFile.Members) == 0 || len(next.Members) == 0 {
		file.Value = after.Value
		return
	}
	merge(inFile, old, next)
}

func indexOf(object *hujson.Object, member hujson.ObjectMember) int {
	name := spelledKey(member)
	return slices.IndexFunc(object.Members, func(other hujson.ObjectMember) bool {
		return spelledKey(other) == name
	})
}
