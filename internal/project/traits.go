package project

import (
	"io/fs"
	"slices"
)

// Traits is a set of things that are true of a file.
type Traits uint16

// What a file is.
const (
	// Secret is as [sayso/internal/paths.Secret] says.
	Secret Traits = 1 << iota
	// Protected is as [sayso/internal/paths.Protected] says of the path from
	// the top of the checkout or, outside git, of the whole path.
	Protected
	// Link is a symbolic link or a junction. Links are never followed.
	Link
	// Special is a pipe, a socket or a device.
	Special
	// GitSettings is as [IsGitSettings] says.
	GitSettings

	// The next five keep some tools away. They hold for a file if they hold for
	// a folder on the way to it, not counting the folder that is searched.

	// Ignored is excluded by git's ignore rules, which hold only in a repository.
	// What a "!" rule in .ignore, .rgignore or .fdignore takes back is not.
	Ignored
	// Hidden has a name that starts with a dot. What a "!" rule names is not
	// hidden, because rg then searches it.
	Hidden
	// Generated lies in a folder of dependencies or of build output.
	Generated
	// Installed is Generated that holds only other people's packages.
	Installed
	// GitData is ".git" or lies in it.
	GitData

	isFolder
	// judged says that Ignored and Hidden have been worked out for an entry.
	judged

	inherited = Ignored | Hidden | Generated | Installed | GitData
)

// Has reports whether t has any of the given traits.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

var installedFolders = []string{
	"node_modules", "bower_components", "jspm_packages", ".pnpm-store", "site-packages",
}

// generatedFolders are known by their name alone.
var generatedFolders = []string{
	".next", ".nuxt", ".output",
	".svelte-kit", ".angular", ".astro", ".turbo", ".parcel-cache", ".docusaurus",
	".venv", "__pycache__", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache",
	".gradle", ".dart_tool", ".terraform", ".stack-work", "dist-newstyle", ".zig-cache", "zig-out",
	"DerivedData", "CMakeFiles",
}

// generatedBeside holds names that people also give to folders of their own
// work. They count only beside the manifest of a tool that fills them.
var generatedBeside = map[string][]string{
	"target": {"Cargo.toml", "pom.xml", "build.sbt", "project.clj"},
	"build":  {"build.gradle", "build.gradle.kts", "CMakeLists.txt", "pubspec.yaml", "setup.py"},
	"dist":   {"package.json", "pyproject.toml", "setup.py"},
	"vendor": {"go.mod", "composer.json"},
	"venv":   {"requirements.txt", "pyproject.toml", "setup.py"},
	"deps":   {"mix.exs"},
	"_build": {"mix.exs", "dune-project", "rebar.config"},
	".build": {"Package.swift"},
	"Pods":   {"Podfile"},
}

// kindOf gives the traits that follow from an entry's name and type.
func kindOf(entry fs.DirEntry, hasSibling func(name string) bool) Traits {
	var traits Traits
	name := entry.Name()
	if name == ".git" {
		traits |= GitData
	}
	switch mode := entry.Type(); {
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // Go calls a junction irregular
		traits |= Link
	case mode.IsDir():
		traits |= isFolder
		if slices.Contains(installedFolders, name) {
			traits |= Generated | Installed
		}
		if slices.Contains(generatedFolders, name) || slices.ContainsFunc(generatedBeside[name], hasSibling) {
			traits |= Generated
		}
	case !mode.IsRegular():
		traits |= Special
	}
	return traits
}
