// Package taskfile reads the files that say what a project's tasks run:
// package.json, pnpm's workspaces, Makefiles and justfiles. Text goes in, and
// tasks and their commands come out. It reads no disk and judges no command.
package taskfile

import "strings"

// File is a manifest. What its text means is worked out once, on first use.
type File struct {
	text    string
	pkg     *Package
	pkgErr  error
	recipes *recipes
}

// NewFile takes the text of a manifest, with either kind of line break.
func NewFile(text string) *File {
	return &File{text: strings.ReplaceAll(text, "\r\n", "\n")}
}

// Text is the manifest's text, with plain line breaks.
func (f *File) Text() string { return f.text }
