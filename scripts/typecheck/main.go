// Typecheck checks the module in the current folder, with its tests, for each system named:
//
//	go run ./scripts/typecheck darwin/arm64 windows/amd64
//
// Unlike go vet it compiles nothing, so packages that use cgo need no C compiler or SDK.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	status := 0
	for _, system := range os.Args[1:] {
		faults, err := check(system)
		if err != nil {
			log.Fatalf("%s: %v", system, err)
		}
		for _, fault := range faults {
			log.Printf("%s (%s)", fault, system)
			status = 1
		}
	}
	os.Exit(status)
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	Module            struct{ Main bool }
}

// list gives each package after those that it imports.
func list(goos, goarch string) ([]listed, error) {
	const fields = "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap,Module"
	command := exec.Command("go", "list", "-deps", "-test", fields, "./...")
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=1")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		isGenerated := strings.HasSuffix(p.ImportPath, ".test")
		if !isGenerated && p.ImportPath != "unsafe" {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// check returns the faults in the module's own code.
func check(system string) (faults []string, err error) {
	goos, goarch, _ := strings.Cut(system, "/")
	packages, err := list(goos, goarch)
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	for _, p := range packages {
		files, err := parse(positions, p)
		if err != nil {
			return nil, err
		}
		config := types.Config{
			FakeImportC:      true,
			IgnoreFuncBodies: !p.Module.Main,
			Sizes:            types.SizesFor("gc", goarch),
			Importer:         importer{checked: checked, renamed: p.ImportMap},
			Error: func(fault error) {
				// Libraries have faults where they use C's types, which are unknown here.
				if p.Module.Main {
					faults = append(faults, fault.Error())
				}
			},
		}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, positions, files, nil)
	}
	// A package is checked again with its tests.
	slices.Sort(faults)
	return slices.Compact(faults), nil
}

func parse(positions *token.FileSet, p listed) ([]*ast.File, error) {
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		path := filepath.Join(p.Dir, name)
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

type importer struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if name, ok := i.renamed[path]; ok {
		path = name
	}
	if found := i.checked[path]; found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("go list did not name %s", path)
}
