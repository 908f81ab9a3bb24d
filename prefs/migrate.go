package prefs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// migration rewrites a settings file for the next format. It works on the
// syntax tree, so comments and unknown keys stay.
type migration func(file *hujson.Object) error

// migrations has a step for each format after the first. To raise the version,
// add one. A released step never changes.
var migrations = []migration{keepAllOn}

// keepAllOn leads to format 2, which adds two switches. Only a file that had
// every switch on gets them.
func keepAllOn(file *hujson.Object) error {
	const first = "read read-all read-secrets edit edit-all edit-protected safe-commands " +
		"all-commands browser search mcp mcp-all images modes subtasks retry questions todos"
	member := findMember(file, "allow")
	if member == nil {
		return nil
	}
	list, ok := member.Value.Value.(*hujson.Array)
	if !ok {
		return nil // reading the key names the fault, with its line
	}
	isMissing := func(id string) bool {
		return !slices.ContainsFunc(list.Elements, func(element hujson.Value) bool {
			text, _ := element.Value.(hujson.Literal)
			return text.String() == id
		})
	}
	if slices.ContainsFunc(strings.Fields(first), isMissing) {
		return nil
	}
	for _, id := range []string{"scripts", "preview"} {
		if isMissing(id) {
			added := hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.String(id)}
			list.Elements = append(list.Elements, added)
		}
	}
	return nil
}

// latestVersion is the format that this Sayso writes.
func latestVersion() int { return len(migrations) + 1 }

// migrate brings a file's tree up to the latest format. The file itself stays
// as it is until a setting is saved.
func migrate(file *hujson.Object, text []byte) error {
	stored := Settings{Version: 1}
	if member := findMember(file, "version"); member != nil {
		if err := stored.decode(*member); err != nil {
			return atMember(text, *member, err)
		}
	}
	for version := stored.Version; version < latestVersion(); version++ {
		if err := migrations[version-1](file); err != nil {
			return fmt.Errorf("the settings of version %d cannot be brought up to date: %w", version, err)
		}
		next := hujson.Literal(strconv.Itoa(version + 1))
		setMember(file, hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: hujson.Extra("\n  "), Value: hujson.String("version")},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: next},
		})
	}
	return nil
}

func checkVersion(version int) error {
	switch latest := latestVersion(); {
	case version > latest:
		const advice = "install the latest Sayso"
		return fmt.Errorf("this Sayso reads up to version %d, not %d; %s", latest, version, advice)
	case version < 1:
		return fmt.Errorf("there is no version %d; write %d", version, latest)
	}
	return nil
}
