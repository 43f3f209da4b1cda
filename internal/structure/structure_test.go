// Package structure checks the rules about the source's size and style that no linter of ours covers.
package structure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

const maxPackageLines, maxMethods = 5000, 100

var positions = token.NewFileSet()

// goFiles parses the repository's Go files, tests too, by their paths.
func goFiles(t *testing.T) map[string]*ast.File {
	root, files := os.DirFS("../.."), map[string]*ast.File{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		files[name], err = parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		return err
	})
	if err != nil || files["cmd/moonhall/main.go"] == nil {
		t.Fatal("cannot read the repository: ", err)
	}
	return files
}

func TestNoPackageOrTypeIsTooLarge(t *testing.T) {
	lines, methods := map[string]int{}, map[string]int{}
	for name, file := range goFiles(t) {
		if strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "scripts/vm/") {
			continue
		}
		lines[path.Dir(name)] += positions.File(file.Pos()).LineCount()
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*"), "[")
				methods[path.Dir(name)+"."+receiver]++
			}
		}
	}
	for folder, count := range lines {
		if count > maxPackageLines {
			t.Errorf("%s has %d lines, over %d: part it by job", folder, count, maxPackageLines)
		}
	}
	for receiver, count := range methods {
		if count > maxMethods {
			t.Errorf("%s has %d methods, over %d: part it by job", receiver, count, maxMethods)
		}
	}
}

func TestInitializersOnlyDeclare(t *testing.T) {
	for _, file := range goFiles(t) {
		for node := range ast.Preorder(file) {
			if hidesSideEffect(node) {
				t.Errorf("%s: put the initializer on a line of its own", positions.Position(node.Pos()))
			}
		}
	}
}

// hidesSideEffect finds an if or a switch whose initializer is not a := statement.
// It allows the idiom "if x, err = f(); err != nil".
func hidesSideEffect(node ast.Node) bool {
	var initializer ast.Stmt
	checksError := false
	switch node := node.(type) {
	case *ast.IfStmt:
		initializer, checksError = node.Init, types.ExprString(node.Cond) == "err != nil"
	case *ast.SwitchStmt:
		initializer = node.Init
	case *ast.TypeSwitchStmt:
		initializer = node.Init
	}
	assignment, ok := initializer.(*ast.AssignStmt)
	if !ok {
		return initializer != nil
	}
	_, calls := assignment.Rhs[0].(*ast.CallExpr)
	setsError := calls && len(assignment.Rhs) == 1 && types.ExprString(assignment.Lhs[len(assignment.Lhs)-1]) == "err"
	return assignment.Tok != token.DEFINE && (!setsError || !checksError)
}

func TestWhatCountsAsASideEffect(t *testing.T) {
	for statement, want := range map[string]bool{
		"if ok {}":                       false,
		"if x := f(); x {}":              false,
		"if x, err = f(); err != nil {}": false,
		"if x, err = f(); err == nil {}": true,
		"if x = f(); err != nil {}":      true,
		"if mutex.Unlock(); closed {}":   true,
		"if n++; n > 1 {}":               true,
		"switch x = 1; {}":               true,
		"switch f(); x.(type) {}":        true,
	} {
		function, err := parser.ParseExpr("func() { " + statement + " }")
		if err != nil {
			t.Fatal(err)
		}
		if hidesSideEffect(function.(*ast.FuncLit).Body.List[0]) != want {
			t.Errorf("%s: want %v", statement, want)
		}
	}
}
