package taskfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"sayso/internal/textfile"
)

// node is a value of JSON, YAML or TOML. Manifests let most values take several
// shapes, such as one command or a list of them. The zero node is a missing value.
type node struct{ value any }

// readTree reads a manifest in the language that its name says.
func readTree(folder Folder, manifest string) node {
	file := folder.Open(manifest)
	if file == nil {
		return node{}
	}
	if file.tree == nil {
		file.tree = &node{}
		file.treeErr = decode(path.Ext(manifest), []byte(file.text), &file.tree.value)
	}
	if file.treeErr != nil {
		folder.Invalid(manifest, file.treeErr)
	}
	return *file.tree
}

func decode(ending string, text []byte, into *any) error {
	switch ending {
	case ".json", ".jsonc":
		tree, err := textfile.ParseJSON(text)
		if err != nil {
			return err
		}
		tree.Standardize()
		return json.Unmarshal(tree.Pack(), into)
	case ".yml", ".yaml":
		return yaml.Unmarshal(text, into)
	}
	return toml.Unmarshal(text, into)
}

func (n node) exists() bool { return n.value != nil }

func (n node) get(keys ...string) node {
	for _, key := range keys {
		n = node{n.table()[key]}
	}
	return n
}

func (n node) table() map[string]any {
	table, _ := n.value.(map[string]any)
	// YAML gives this for a table that has a number among its keys.
	if mixed, ok := n.value.(map[any]any); ok {
		table = map[string]any{}
		for key, value := range mixed {
			table[fmt.Sprint(key)] = value
		}
	}
	return table
}

func (n node) keys() []string { return slices.Sorted(maps.Keys(n.table())) }

// or is the first of two values that exists.
func (n node) or(other node) node {
	if n.exists() {
		return n
	}
	return other
}

func (n node) isList() bool {
	_, ok := n.value.([]any)
	return ok
}

func (n node) isText() bool { return n.exists() && !n.isList() && n.table() == nil }

// text is a string, a number or a truth value as it is written, and else empty.
func (n node) text() string {
	if !n.isText() {
		return ""
	}
	return fmt.Sprint(n.value)
}

// items takes any other value for a list of one.
func (n node) items() []node {
	list, ok := n.value.([]any)
	if !ok && n.exists() {
		return []node{n}
	}
	items := make([]node, len(list))
	for i, value := range list {
		items[i] = node{value}
	}
	return items
}

// texts lists the items that are text.
func (n node) texts() []string {
	var texts []string
	for _, item := range n.items() {
		if item.isText() {
			texts = append(texts, item.text())
		}
	}
	return texts
}

// command reads text for a shell, or a list of a program and its arguments.
func (n node) command() string {
	if n.isList() {
		return Quote(n.texts()...)
	}
	return strings.TrimSpace(n.text())
}
