package main

import (
	"os"
	"strings"
	"testing"
)

func TestFaultsAreFoundBesideCgoAndInTests(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"go.mod":            "module example\ngo 1.26\n",
		"a.go":              "package a\n",
		"a_darwin.go":       "package a\nimport \"C\"\nfunc f() { C.call(); missingOnMac() }\n",
		"a_windows_test.go": "package a\nfunc g() { missingOnWindows() }\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for system, want := range map[string]string{
		"darwin/arm64":  "undefined: missingOnMac",
		"windows/amd64": "undefined: missingOnWindows",
	} {
		faults, err := check(system)
		if err != nil || len(faults) != 1 || !strings.HasSuffix(faults[0], want) {
			t.Errorf("%s: got %q, %v", system, faults, err)
		}
	}
}
