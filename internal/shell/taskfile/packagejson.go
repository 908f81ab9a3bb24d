package taskfile

import (
	"encoding/json"
)

// Package is what Sayso needs of a package.json.
type Package struct {
	Name    string
	Scripts map[string]string
	// Workspaces are the patterns for the folders of a monorepo's packages.
	Workspaces []string
}

// Package reads the file as a package.json.
func (f *File) Package() (*Package, error) {
	if f.pkg == nil && f.pkgErr == nil {
		f.pkg, f.pkgErr = readPackage(f.text)
	}
	return f.pkg, f.pkgErr
}

func readPackage(text string) (*Package, error) {
	// A map, because a struct would also take "Scripts" for "scripts".
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		return nil, err
	}
	p := &Package{}
	if fields["scripts"] != nil {
		scripts, err := stringsOf(fields["scripts"])
		if err != nil {
			return nil, err
		}
		p.Scripts = scripts
	}
	// Both may be missing, and workspaces comes in two shapes.
	_ = json.Unmarshal(fields["name"], &p.Name)
	if err := json.Unmarshal(fields["workspaces"], &p.Workspaces); err != nil {
		var nested struct{ Packages []string }
		if err := json.Unmarshal(fields["workspaces"], &nested); err == nil {
			p.Workspaces = nested.Packages
		}
	}
	return p, nil
}

// stringsOf reads a JSON object, leaving out what is no string, as npm does.
func stringsOf(object json.RawMessage) (map[string]string, error) {
	var values map[string]json.RawMessage
	err := json.Unmarshal(object, &values)
	texts := make(map[string]string, len(values))
	for key, value := range values {
		var text string
		if json.Unmarshal(value, &text) == nil {
			texts[key] = text
		}
	}
	return texts, err
}
