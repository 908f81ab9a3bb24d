package agents

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
)

// day, in seconds, is how long an agent lets a hook wait. Sayso gives up first,
// because no agent takes a timeout as a denial.
const day = 24 * 60 * 60

// hookSetup connects an agent by listing a handler under each of its events.
type hookSetup struct {
	// file holds the hooks, and related are the files that can switch them off.
	// All are in the agent's folder.
	file    string
	related []string
	// program is the agent's command.
	program string
	events  []string
	// flat is set for a file of Sayso's own, where handlers stand in no groups.
	flat    bool
	handler func(program, event string) handler
	inspect func(*jsonFile, *Status)
}

// handler has the fields of every agent's hook entries.
type handler struct {
	Type        string   `json:"type"`
	Name        string   `json:"name,omitempty"`
	Command     string   `json:"command,omitempty"`
	Exec        string   `json:"exec,omitempty"`
	Args        []string `json:"args,omitempty"`
	Timeout     int      `json:"timeout,omitempty"`
	TimeoutSec  int      `json:"timeoutSec,omitempty"`
	AsyncRewake bool     `json:"asyncRewake,omitempty"`
}

func readHandler(v *hujson.Value) handler {
	plain := v.Clone()
	plain.Standardize()
	var h handler
	_ = json.Unmarshal(plain.Pack(), &h) // fields of another type stay empty
	return h
}

// ours reports whether a handler runs Sayso's hook, wherever that was kept then.
func (h handler) ours() bool {
	line := strings.Join(append([]string{h.Command + h.Exec}, h.Args...), " ")
	end := strings.LastIndex(line, " hook ")
	return end >= 0 && isSaysoctl(strings.TrimRight(line[:end], `"'`))
}

func isSaysoctl(program string) bool {
	return strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe") == "saysoctl"
}

// spot is where one of Sayso's handlers stands among the entries of an event.
type spot struct {
	// entry counts the event's entries. handlers is that entry's group, or the
	// entries themselves in a flat file.
	entry    int
	handlers *hujson.Array
	at       int
}

func spots(entries *hujson.Array) []spot {
	if entries == nil {
		return nil
	}
	var found []spot
	for i := range entries.Elements {
		if group := list(lookup(&entries.Elements[i], "hooks")); group != nil {
			for j := range group.Elements {
				if readHandler(&group.Elements[j]).ours() {
					found = append(found, spot{i, group, j})
				}
			}
		} else if readHandler(&entries.Elements[i]).ours() {
			found = append(found, spot{i, entries, i})
		}
	}
	return found
}

// position names the place of Sayso's handler as Codex does.
func position(f *jsonFile, event string) string {
	for _, s := range spots(list(lookup(&f.tree, "hooks", event))) {
		return fmt.Sprintf("%d:%d", s.entry, s.at)
	}
	return "none"
}

func (s *hookSetup) files(folder string) []string {
	files := []string{filepath.Join(folder, s.file)}
	for _, name := range s.related {
		files = append(files, filepath.Join(folder, name))
	}
	return files
}

func (s *hookSetup) command() string { return s.program }

func (s *hookSetup) review(f *jsonFile, status *Status) {
	if status.Installed {
		s.inspect(f, status)
	}
}

// needsPlainJSON is for an agent that skips a whole file over one comment.
func needsPlainJSON(f *jsonFile, status *Status) {
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(f.text, new(json.RawMessage))); ok {
		status.Problem = fmt.Sprintf("%s runs no hooks from a file with a comment or a trailing comma. Remove the one near line %d of %s.",
			status.Title, f.line(int(fault.Offset)), f.path)
	}
}

// add puts new handlers last and mends old ones in place, because Codex trusts
// a hook by its position.
func (s *hookSetup) add(f *jsonFile, program string) error {
	if s.flat {
		f.member(f.root, "version", "1", 1)
	}
	hooks, err := expect[*hujson.Object](f, f.member(f.root, "hooks", "{}", 1), `"hooks"`)
	if err != nil {
		return err
	}
	for _, event := range s.events {
		entries, err := expect[*hujson.Array](f, f.member(hooks, event, "[]", 2), `"`+event+`"`)
		if err != nil {
			return err
		}
		want, depth := encode(s.handler(program, event)), 5
		entry := slices.Concat([]byte(`{"hooks":[`), want, []byte("]}"))
		if s.flat {
			entry, depth = want, 3
		}
		found := spots(entries)
		if len(found) == 0 {
			f.push(entries, entry, 3)
		}
		for _, spot := range found {
			if v := &spot.handlers.Elements[spot.at]; !bytes.Equal(encode(readHandler(v)), want) {
				v.Value = f.format(want, depth)
			}
		}
	}
	return nil
}

// remove also takes out the groups, events and "hooks" that it leaves empty.
func (s *hookSetup) remove(f *jsonFile) {
	v := lookup(&f.tree, "hooks")
	if v == nil {
		return
	}
	hooks, ok := v.Value.(*hujson.Object)
	if !ok || len(hooks.Members) == 0 {
		return
	}
	for i := len(hooks.Members) - 1; i >= 0; i-- {
		entries := list(&hooks.Members[i].Value)
		found := spots(entries)
		for _, spot := range slices.Backward(found) {
			f.removeElement(spot.handlers, spot.at)
			if spot.handlers != entries && len(spot.handlers.Elements) == 0 {
				f.removeElement(entries, spot.entry)
			}
		}
		if len(found) > 0 && len(entries.Elements) == 0 && blank(entries.AfterExtra) {
			f.removeMember(hooks, i)
		}
	}
	if len(hooks.Members) == 0 && blank(hooks.AfterExtra) {
		f.removeMember(f.root, index(f.root, "hooks"))
	}
}

func (s *hookSetup) spent(f *jsonFile) bool { return s.flat && lookup(&f.tree, "hooks") == nil }

// inShell writes a program's path for a POSIX shell, or for PowerShell on Windows.
func inShell(goos, program string) string {
	switch {
	case bare(goos, program):
		return program
	case goos == "windows":
		// PowerShell also ends a string at a curly quote.
		return "& '" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(program) + "'"
	}
	return "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
}

// inAnyShell is inShell for an agent that may use either PowerShell or cmd. No
// quoting suits both, but both can start cmd with a quoted argument.
func inAnyShell(goos, program string) string {
	if goos == "windows" && strings.Contains(program, " ") && !strings.ContainsAny(program, "$`%^") {
		return `cmd /d /c call "` + program + `"`
	}
	return inShell(goos, program)
}

func bare(goos, program string) bool {
	safe := "/._-"
	if goos == "windows" {
		safe += `\:`
	}
	return !strings.ContainsFunc(program, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(safe, r)
	})
}
