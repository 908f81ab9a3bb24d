package prefs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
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
		err = cmp.Or(textfile.BrokenLink(path), err)
		return Settings{}, nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	settings, tree, err := parse(data)
	if err != nil {
		return Settings{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	return settings, tree, nil
}

// exists counts a link whose target is away, be it the file or a folder above
// it: that is a fault, not a new install.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist) || textfile.BrokenLink(path) != nil
}

var errTwice = errors.New("this key appears twice; keep one")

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
	// Another format may give the keys another shape, so the version comes first.
	if err := migrate(object, data); err != nil {
		return Settings{}, nil, err
	}
	settings := Default()
	seen := map[string]bool{}
	for _, member := range object.Members {
		if seen[key(member)] {
			return Settings{}, nil, atMember(data, member, errTwice)
		}
		seen[key(member)] = true
		if err := settings.decode(member); err != nil {
			return Settings{}, nil, atMember(data, member, err)
		}
	}
	if projects := findMember(object, "projects"); projects != nil {
		if err := checkProjectKeys(projects.Value, data); err != nil {
			return Settings{}, nil, err
		}
	}
	settings.unknownKeys = unknownKeys(tree, reflect.TypeFor[Settings]())
	return settings, &tree, nil
}

// atMember ties a fault to a key and its line in the file's text.
func atMember(text []byte, member hujson.ObjectMember, err error) error {
	line := 1 + bytes.Count(text[:member.Name.StartOffset], []byte("\n"))
	return fmt.Errorf("line %d, %q: %w", line, key(member), err)
}

func spelledKey(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}

// key is folded to lower case, because encoding/json matches keys in any case.
func key(member hujson.ObjectMember) string {
	return strings.ToLower(strings.ToUpper(spelledKey(member)))
}

// findMember is nil if the object lacks the key.
func findMember(object *hujson.Object, name string) *hujson.ObjectMember {
	for i, member := range object.Members {
		if key(member) == name {
			return &object.Members[i]
		}
	}
	return nil
}

// setMember replaces a key's value, keeping the comments around it, or adds the key.
func setMember(object *hujson.Object, member hujson.ObjectMember) {
	if present := findMember(object, key(member)); present != nil {
		present.Value.Value = member.Value.Value
	} else {
		object.Members = append(object.Members, member)
	}
}

// decode takes one key at a time, so that a fault can be tied to its line.
func (s *Settings) decode(member hujson.ObjectMember) error {
	object := &hujson.Object{Members: []hujson.ObjectMember{member}}
	single := hujson.Value{Value: object}.Clone()
	single.Standardize()
	err := json.Unmarshal(single.Pack(), s)
	// A null would leave the default standing, and these defaults approve things.
	isNull := member.Value.Value.Kind() == 'n'
	if isNull && slices.Contains([]string{"enabled", "use_safe_list"}, key(member)) {
		err = &json.UnmarshalTypeError{Value: "null"}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("a JSON %s does not belong here; docs/settings.md shows what does", wrong.Value)
	}
	return cmp.Or(err, s.check(key(member)))
}

// check refuses a value of one key that Sayso cannot work with. Lesser faults
// are left to [Settings.Problems].
func (s *Settings) check(key string) error {
	switch key {
	case "version":
		return checkVersion(s.Version)
	case "allow":
		return checkEach(s.Allow, ID.check)
	case "favourites":
		return checkEach(s.Favourites, ID.check)
	case "projects":
		return s.checkProjects()
	case "theme":
		return s.Theme.check()
	case string(MaxRequests), string(WriteDelay), string(RetryDelay), string(QuestionTimeout),
		string(SavedFilesLimit):
		return Number(key).check(s.Value(Number(key)))
	}
	return s.Lists.check()
}

func (l *Lists) check() error {
	commands := slices.Concat(l.AllowedCommands, l.DeniedCommands, l.AskCommands)
	return cmp.Or(checkEach(Prefixes(commands), checkNotBlank), checkEach(l.Grants, Grant.check))
}

// checkProjectKeys finds a key that appears twice among the projects or in an
// entry, where the second would quietly take the place of the first.
func checkProjectKeys(value hujson.Value, text []byte) error {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		return nil
	}
	seen := map[string]bool{}
	for _, member := range object.Members {
		if seen[spelledKey(member)] {
			return atMember(text, member, errTwice)
		}
		seen[spelledKey(member)] = true
		if err := checkProjectKeys(member.Value, text); err != nil {
			return err
		}
	}
	return nil
}

func checkNotBlank(prefix string) error {
	if strings.TrimSpace(prefix) == "" {
		return errBlank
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
