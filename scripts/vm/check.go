package vm

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// Warning is something in the rules that is legal and probably a mistake.
type Warning struct {
	Position
	Message string
}

func (w Warning) String() string { return w.Position.String() + ": " + w.Message }

// otherLuasGlobals are what libraries test for, to learn where they run.
var otherLuasGlobals = []string{"_ENV", "arg", "bit", "bit32", "dofile", "gcinfo", "jit", "loadfile", "rawlen", "utf8", "warn"}

// Check compiles a main file and others, and warns of each global that they read
// and that is set neither by them nor by a module that they require. A syntax
// error in the main file, or in what that requires by name, is an *Error; in any
// other file it is a warning.
func (p *Program) Check(main string, others ...string) (warnings []Warning, err error) {
	needed, err := p.withModules([]string{main})
	if err != nil {
		return nil, err
	}
	paths := slices.Compact(slices.Sorted(slices.Values(append([]string{main}, others...))))
	files, _ := p.withModules(paths) // the loop below meets its errors
	set := map[string]bool{}
	for _, f := range slices.Concat(needed, files) {
		for _, write := range f.Writes {
			set[write.Name] = true
		}
	}
	for _, path := range paths {
		f, err := p.load(path)
		if mistake, ok := errors.AsType[*Error](err); ok {
			warnings = append(warnings, Warning{mistake.Position, mistake.Message + "; the game fails if it requires this file"})
		} else if err != nil {
			return nil, err
		} else if mistake := f.misencoded(); mistake != nil {
			warnings = append(warnings, Warning{mistake.Position, mistake.Message})
		} else {
			warnings = append(warnings, f.unsetGlobals(path, set)...)
		}
	}
	return warnings, nil
}

func (f *file) unsetGlobals(path string, set map[string]bool) (warnings []Warning) {
	tested, warned := map[string]bool{}, map[Warning]bool{}
	for _, read := range f.Reads {
		tested[read.Name] = tested[read.Name] || read.Bare && slices.Contains(otherLuasGlobals, read.Name)
	}
	for _, read := range f.Reads {
		if _, builtIn := globalIndex[read.Name]; builtIn || set[read.Name] || tested[read.Name] {
			continue
		}
		w := Warning{Position{path, read.Line}, fmt.Sprintf("global '%s' is read but never set", read.Name)}
		if !warned[w] {
			warnings, warned[w] = append(warnings, w), true
		}
	}
	return warnings
}

// withModules compiles files and what they require by name, and returns those
// that compile, with the first error of those that are there.
func (p *Program) withModules(paths []string) (files []*file, first error) {
	add := func(path string, mustExist bool) {
		f, err := p.load(path)
		if _, isSyntax := errors.AsType[*Error](err); first == nil && (isSyntax || mustExist) {
			first = err
		}
		if err == nil && !slices.Contains(files, f) {
			files = append(files, f)
		}
	}
	for _, path := range paths {
		add(path, true)
	}
	for i := 0; i < len(files); i++ {
		for _, name := range files[i].Requires {
			for path := range modulePaths(defaultPath, name) {
				add(path, false)
			}
		}
	}
	return files, first
}

// CheckEncoding refuses a file, or what it requires by name, if one of its strings
// was saved as something other than UTF-8. Comments may be in any encoding.
func (p *Program) CheckEncoding(main string) error {
	files, err := p.withModules([]string{main})
	for _, f := range files {
		if mistake := f.misencoded(); mistake != nil {
			return mistake
		}
	}
	return err
}

func (f *file) misencoded() *Error {
	if utf8.ValidString(f.source) {
		return nil
	}
	for _, word := range syntax.Words(f.source) {
		line := word.Line - strings.Count(word.Written, "\n")
		for text := range strings.Lines(word.Written) {
			if !utf8.ValidString(text) {
				return &Error{
					Position: Position{f.Proto.SourceName, line}, Source: strings.ToValidUTF8(f.line(line), "\uFFFD"),
					Message: "this line is not UTF-8; save the file as UTF-8",
				}
			}
			line++
		}
	}
	return nil
}
