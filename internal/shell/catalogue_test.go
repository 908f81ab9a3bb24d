package shell

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
)

func TestEntriesAreWellFormed(t *testing.T) {
	const roles = "? text any list entry read tree write wipe code dir glob rev url command rest"
	checkRoles := func(p *program, flags, operands string) {
		for flag := range strings.FieldsSeq(flags) {
			if _, role, _ := strings.Cut(flag, "="); !hasPrefix(flag, "-", "/") || p.style >= caseless && flag != strings.ToLower(flag) {
				t.Errorf("%s: %q can never match", p.names, flag)
			} else {
				operands += " " + strings.ReplaceAll(role, ",", " ")
			}
		}
		for role := range strings.FieldsSeq(operands) {
			if !has(roles, role) {
				t.Errorf("%s: %q is no role", p.names, role)
			}
		}
	}
	eachEntry(func(p *program, _ action.Shell) {
		checkRoles(p, p.flags, p.operands)
		for _, v := range p.when {
			checkRoles(p, v.flags, v.operands)
		}
	})
	entries, seen := 0, map[string]bool{}
	for _, e := range catalogue {
		for _, p := range e.programs {
			entries++
			for name := range strings.FieldsSeq(p.names) {
				if seen[name] {
					t.Errorf("%s has two entries", name)
				}
				seen[name] = true
			}
		}
	}
	t.Logf("%d programs in %d entries, with %d examples", len(seen), entries, len(AllExamples()))
}

// A node that a newer parser brings would ask. This test says that it is there.
func TestEverySyntaxNodeIsHandled(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "mvdan.cc/sh/v3/syntax").Output()
	if err != nil {
		t.Skip("the parser's source is not at hand:", err)
	}
	nodes, err := parser.ParseFile(gotoken.NewFileSet(), filepath.Join(strings.TrimSpace(string(dir)), "nodes.go"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var walker []byte
	for _, file := range []string{"walk.go", "word.go", "expression.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		walker = append(walker, source...)
	}
	const leftToAsk = "TestDecl ExtGlob BraceExp FlagsArithm"
	for _, decl := range nodes.Decls {
		if method, ok := decl.(*ast.FuncDecl); ok && has("commandNode wordPartNode loopNode arithmExprNode testExprNode", method.Name.Name) {
			name := method.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name
			if !has(leftToAsk, name) && !strings.Contains(string(walker), "case *syntax."+name) {
				t.Errorf("the walker has no case for %s", name)
			}
		}
	}
}
