package prefs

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
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"sayso/internal/textfile"
)

// Load reads a settings file. A missing file is a new install.
func Load(path string) (Settings, error) {
	settings, _, err := read(path)
	return settings, err
}

// read also returns the file's syntax tree, which is nil if there is no file.
func read(path string) (Settings, *hujson.Value, error) {
	if !exists(path) {
		return Default(), nil, nil
	}
	data, err := textfile.Read(path)
	if err != nil {
		return Settings{}, nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	settings, tree, err := parse(data)
	if err != nil {
		return Settings{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	return settings, tree, nil
}

// exists counts a link whose target is gone: that is a fault, not a new install.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// parse reads settings. Its errors name the line.
func parse(data []byte) (Settings, *hujson.Value, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return Settings{}, nil, errors.New("line 1: the file is empty; write {} in it for the defaults")
	}
	// A denied prefix with a mangled letter would quietly match nothing.
	if !utf8.Valid(data) {
		return Settings{}, nil, errors.New("the file is not in UTF-8; save it again with that encoding")
	}
	tree, err := textfile.ParseJSON(data)
	if err != nil {
		return Settings{}, nil, err
	}
	object, ok := tree.Value.(*hujson.Object)
	if !ok {
		return Settings{}, nil, errors.New("line 1: the settings must be an object, in { and }")
	}
	// A newer format may give other keys another shape, so its version speaks first.
	members := slices.Clone(object.Members)
	if i := slices.IndexFunc(members, func(m hujson.ObjectMember) bool { return key(m) == "version" }); i > 0 {
		members[0], members[i] = members[i], members[0]
	}
	settings, seen := Default(), map[string]bool{}
	for _, member := range members {
		name := key(member)
		err := settings.decode(member)
		if seen[name] {
			err = errors.New("this key appears twice; keep one")
		}
		seen[name] = true
		if err != nil {
			line := 1 + bytes.Count(data[:member.Name.StartOffset], []byte("\n"))
			return Settings{}, nil, fmt.Errorf("line %d, %q: %w", line, name, err)
		}
	}
	return settings, &tree, nil
}

// key is folded to lower case, because encoding/json matches keys in any case.
func key(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return strings.ToLower(strings.ToUpper(name.String()))
}

// decode takes one key at a time, so that a fault can be tied to its line.
func (s *Settings) decode(member hujson.ObjectMember) error {
	single := hujson.Value{Value: &hujson.Object{Members: []hujson.ObjectMember{member}}}.Clone()
	single.Standardize()
	err := json.Unmarshal(single.Pack(), s)
	// A null would leave the default standing, and these defaults approve things.
	if member.Value.Value.Kind() == 'n' && slices.Contains([]string{"enabled", "use_safe_list"}, key(member)) {
		err = &json.UnmarshalTypeError{Value: "null"}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("a JSON %s does not belong here; docs/settings.md shows what does", wrong.Value)
	}
	return cmp.Or(err, s.check(key(member)))
}

// check refuses a value of one key that no Change could have made.
func (s *Settings) check(key string) error {
	switch key {
	case "version":
		if s.Version != Version {
			return fmt.Errorf("this Sayso reads version %d, not %d; install the latest Sayso", Version, s.Version)
		}
	case "allow":
		return checkEach(s.Allow, ID.check)
	case "favourites":
		return checkEach(s.Favourites, ID.check)
	case "allowed_commands":
		return checkEach(s.AllowedCommands, checkPrefix)
	case "denied_commands":
		return checkEach(s.DeniedCommands, checkPrefix)
	case "grants":
		return checkEach(s.Grants, Grant.check)
	case "theme":
		return s.Theme.check()
	case string(MaxRequests), string(WriteDelay), string(RetryDelay), string(QuestionTimeout):
		return Number(key).check(s.Value(Number(key)))
	}
	return nil
}

func checkEach[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}

// encode writes next over the file's tree. It touches only the keys that differ
// from previous, so comments, unknown keys and edits from outside all stay.
func encode(tree *hujson.Value, previous, next Settings) ([]byte, error) {
	before, _, err := members(previous)
	if err != nil {
		return nil, err
	}
	after, whole, err := members(next)
	if err != nil || tree == nil {
		return whole, err
	}
	object, _ := tree.Value.(*hujson.Object)
	for i, member := range after {
		if bytes.Equal(member.Value.Pack(), before[i].Value.Pack()) {
			continue
		}
		at := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return key(m) == key(member) })
		if at < 0 {
			object.Members = append(object.Members, member)
		} else {
			object.Members[at].Value.Value = member.Value.Value
		}
	}
	return tree.Pack(), nil
}

// members returns settings as the keys of a file, and as that file's text.
func members(s Settings) ([]hujson.ObjectMember, []byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(s); err != nil {
		return nil, nil, err
	}
	tree, err := hujson.Parse(text.Bytes())
	if err != nil {
		return nil, nil, err
	}
	object, _ := tree.Value.(*hujson.Object)
	return object.Members, text.Bytes(), nil
}
