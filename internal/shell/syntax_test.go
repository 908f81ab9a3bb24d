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

	"sayso/internal/shell/argv"
)

// A node that a newer parser brings would ask. This test says that it is there.
func TestEverySyntaxNodeIsHandled(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}",
		"mvdan.cc/sh/v3/syntax").Output()
	if err != nil {
		t.Skip("the parser's source is not at hand:", err)
	}
	nodes, err := parser.ParseFile(gotoken.NewFileSet(),
		filepath.Join(strings.TrimSpace(string(dir)), "nodes.go"), nil, 0)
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
		method, ok := decl.(*ast.FuncDecl)
		if ok && argv.Among("commandNode wordPartNode loopNode arithmExprNode testExprNode",
			method.Name.Name) {
			name := method.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name
			if !argv.Among(leftToAsk, name) &&
				!strings.Contains(string(walker), "case *syntax."+name) {
				t.Errorf("the walker has no case for %s", name)
			}
		}
	}
}
