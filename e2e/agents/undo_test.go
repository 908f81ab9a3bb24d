package agents_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/e2e/rig"
)

const allCommands = `{"allow": ["read", "edit", "safe-commands", "all-commands"], "write_delay_ms": 0}`

// shellDamage overwrites, moves and deletes: by name, and from a script that names nothing.
var shellDamage = []string{
	"echo lost > prices.txt",
	"mv docs/café.md moved.md",
	"rm -r photos",
	"rm .env.local latest",
	"sh tidy.sh",
}

// stock fills the project with files of every sort.
func (s *session) stock(withGit bool) {
	files := map[string]string{
		"menu.txt": "bread\n", "old.txt": "old\n", "draft.txt": "draft\n", "prices.txt": "1\r\n2\r\n",
		"docs/café.md": "# Café\n", "photos/2026/a.png": "\x89PNG\x00\x01", "photos/cache.tmp": "ignored",
		".gitignore": "*.tmp\n.env.local\n", ".env.local": "KEY=1\n",
		"run": "#!/bin/sh\n", "todo.txt": "todo\n",
		"tidy.sh": "chmod 600 run; rm todo.txt; ln -sfn menu.txt current; mkdir made; echo new > made/new.txt\n",
	}
	for name, text := range files {
		s.WriteFile(s.file(name), text)
	}
	s.Run("chmod", "755", "run")
	s.Run("chmod", "750", "photos/2026")
	s.Run("mkdir", "photos/empty")
	s.Run("ln", "-s", "docs", "current")
	s.Run("ln", "-s", "photos/2026/a.png", "latest")
	if !withGit {
		s.Run("rm", "-r", ".git")
	}
}

// tree has the kind, mode and content of all that is in the project, .git too.
func (s *session) tree() map[string]string {
	tree := map[string]string{}
	_ = filepath.WalkDir(s.Project, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Lstat(path)
		if err != nil {
			return err // an undo is at work, so this tree matches none
		}
		content, err := os.Readlink(path)
		if err != nil {
			data, _ := os.ReadFile(path)
			content = string(data)
		}
		tree[path] = fmt.Sprint(info.Mode(), " ", content)
		return nil
	})
	return tree
}

// mainButton finds the top of a main button in a column of a window's pixels.
func (s *session) mainButton(window string, x int) (at image.Point, found bool) {
	accent := color.NRGBA{R: 0x4F, G: 0x52, B: 0xDB, A: 0xFF}
	file, _ := s.Command("import", "-silent", "-window", window, "png24:-").Output()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return at, false
	}
	// The same colour is in text, but never so far across.
	isAccent := func(x, y int) bool { return color.NRGBAModel.Convert(picture.At(x, y)) == accent }
	for y := range picture.Bounds().Dy() {
		run := 0
		for run < 20 && isAccent(x-run, y) {
			run++
		}
		if run == 20 {
			return image.Pt(x, y+10), true
		}
	}
	return at, false
}

// undoInActivity picks the latest turn, and then presses "Undo all changes" and "Undo".
func (s *session) undoInActivity(done func() bool) {
	s.ClickMenu("Activity")
	window := s.WaitWindow("Sayso Activity")
	click := func(at image.Point) {
		s.Run("xdotool", "mousemove", "--window", window, fmt.Sprint(at.X), fmt.Sprint(at.Y), "click", "1")
	}
	var button image.Point
	rig.Eventually(s.t, "the turn to offer Undo", func() (found bool) {
		s.Run("xdotool", "windowmove", window, "0", "60") // clear of notifications
		click(image.Pt(130, 170))
		button, found = s.mainButton(window, 950)
		return found
	})
	click(button)
	rig.Eventually(s.t, "the preview", func() (found bool) {
		button, found = s.mainButton(window, 1060)
		return found && button.Y > 600
	})
	rig.Eventually(s.t, "the files to be back", func() bool {
		click(button)
		return done()
	})
}

// undoesATurn does damage by tool and by shell, takes it back, and prompts again.
func (s *session) undoesATurn(byTool []step, start, resume []string) {
	before := s.tree()
	s.headless(start...)
	for _, call := range byTool {
		s.send(call)
	}
	for _, command := range shellDamage {
		s.send(s.shell(command))
	}
	s.finish()
	damaged := s.tree()
	for name := range strings.FieldsSeq("menu.txt prices.txt docs/café.md photos latest run current") {
		if damaged[s.file(name)] == before[s.file(name)] {
			s.t.Fatalf("the turn did not change %s", name)
		}
	}

	s.t.Cleanup(func() {
		for path, now := range s.tree() {
			if s.t.Failed() && now != before[path] {
				s.t.Logf("%s is %q, and was %q", path, now, before[path])
			}
		}
	})
	s.undoInActivity(func() bool { return maps.Equal(s.tree(), before) })

	s.headless(resume...)
	_, told, _ := strings.Cut(s.next(), "The user used Undo in Sayso")
	if !strings.Contains(told, "menu.txt") || !strings.Contains(told, "prices.txt") {
		s.t.Errorf("the model was not told of the undo: %.300q", told)
	}
	s.finish()
}

func withAndWithoutGit(t *testing.T, test func(*session)) {
	t.Parallel()
	for name, withGit := range map[string]bool{"git": true, "no git": false} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, allCommands)
			s.stock(withGit)
			test(s)
		})
	}
}

func TestATurnOfClaudeIsUndone(t *testing.T) {
	withAndWithoutGit(t, func(s *session) {
		claude(s, nil, nil)
		read := step{tool: "Read", args: object{"file_path": s.file("menu.txt")}}
		byTool := []step{read, s.claudeWrites("menu.txt"), s.claudeWrites("new/deep/file.txt")}
		s.undoesATurn(byTool, []string{"-p"}, []string{"--continue", "-p"})
	})
}

func TestATurnOfCodexIsUndone(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: menu.txt\n@@\n-bread\n+cake\n*** Delete File: old.txt\n" +
		"*** Update File: draft.txt\n*** Move to: final/draft.txt\n@@\n-draft\n+final\n*** End Patch\n"
	withAndWithoutGit(t, func(s *session) {
		codex(s, "")
		start := []string{"exec", "--dangerously-bypass-hook-trust", "--skip-git-repo-check"}
		byTool := []step{{tool: "apply_patch", freeform: patch}}
		s.undoesATurn(byTool, start, append(start, "resume", "--last"))
	})
}
