package syntax_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/mutate"
	"github.com/moonhall/moonhall/scripts/vm/compile"
	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

var mutations = flag.Int("mutations", 10_000, "how many spoiled sources to compile")

var words = append(strings.Fields(`and break do else elseif end false for function if in local nil not or repeat return then
	until while ... .. . : :: , ; = == ~= < ^ - -- # ( ) { } [ ] [[ ]] [=[ ]=] --[[ " ' \ \9 \256 0x 1e 1e999 .5 goto 月 x, x= x. f( (function()`),
	" ", "\n", "\r", "\r\n", "\\\n", "\x00", "\xff", " local x ", " do ", " end ", " not ", " or x ", " and 1 ", " break ", " return ", "..x", ",...", " if x then ")

func sources(t testing.TB) (all [][]byte) {
	paths, _ := filepath.Glob("../testdata/cases/*.lua")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, source)
	}
	return all
}

// checkSource says whether a source compiles. Nothing may panic, and an error must be at a line of it.
func checkSource(t *testing.T, source string) bool {
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%v in %q", cause, source)
		}
	}()
	lines := 1 + strings.Count(source, "\n") + strings.Count(source, "\r")
	syntax.Tables(source)
	for _, word := range syntax.Words(source) {
		if word.Line < 1 || word.Line > lines || !strings.Contains(source, word.Written) {
			t.Fatalf("%+v is not in %q", word, source)
		}
	}
	chunk, err := compile.Compile(source, compile.Options{Name: "game.lua", IsLibrary: func(name string) bool { return name == "math" }, Cover: len(source)%2 == 0})
	if err != nil {
		failure, isSyntax := errors.AsType[*syntax.Error](err)
		if !isSyntax || failure.Line < 1 || failure.Line > lines || failure.Message == "" {
			t.Fatalf("%#v in %q", err, source)
		}
		return false
	}
	for _, line := range chunk.Lines {
		if line < 1 || line > lines {
			t.Fatalf("code at line %d of %q", line, source)
		}
	}
	return true
}

func TestSpoiledSourcesCompileOrGetAnErrorWithALine(t *testing.T) {
	compiled := 0
	for source := range mutate.Samples(*mutations, sources(t), words) {
		if checkSource(t, string(source)) {
			compiled++
		}
	}
	if compiled < *mutations/20 || compiled > *mutations/2 {
		t.Errorf("%d of %d compile, so the compiler or the errors are hardly tried", compiled, *mutations)
	}
}

func FuzzCompile(f *testing.F) {
	for _, source := range sources(f) {
		f.Add(string(source))
	}
	f.Fuzz(func(t *testing.T, source string) { checkSource(t, source) })
}
