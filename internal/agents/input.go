package agents

import (
	"cmp"
	"fmt"
)

// value is any JSON value.
type value = any

// input reads a tool's arguments. The model writes them, so keys match exactly:
// decoded into a struct, "Command" would hide the "command" that really runs.
type input struct {
	fields map[string]value
	// fault is the first argument that had the wrong type.
	fault error
}

func newInput(v value) *input {
	in := &input{}
	in.fields = as[map[string]value](in, "the tool's input", v)
	return in
}

// as gives the zero value for an argument that is absent or of the wrong type.
func as[T any](in *input, name string, v value) T {
	typed, ok := v.(T)
	if !ok && v != nil {
		in.fault = cmp.Or(in.fault, fmt.Errorf("%s has the wrong type; check the tool's arguments", name))
	}
	return typed
}

func (in *input) text(key string) string { return as[string](in, key, in.fields[key]) }

func (in *input) flag(key string) bool { return as[bool](in, key, in.fields[key]) }

func (in *input) list(key string) []value { return as[[]value](in, key, in.fields[key]) }

// texts takes one string or a list of them.
func (in *input) texts(key string) []string {
	if one, ok := in.fields[key].(string); ok {
		return []string{one}
	}
	var texts []string
	for _, item := range in.list(key) {
		texts = append(texts, as[string](in, key, item))
	}
	return texts
}
