// Package stubs reads the editor stubs, for the tests that keep them in step
// with the API.
package stubs

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/lib"
)

var (
	classLine    = regexp.MustCompile(`^---@class (\w+)(?:: (\w+))?`)
	fieldLine    = regexp.MustCompile(`^---@field (?:public )?(\w+)\?? ?(\w*)`)
	functionLine = regexp.MustCompile(`^function (\w+)[.:](\w+)\(`)
)

// Match fails the test unless a class or module has just these fields and
// functions in the stubs, inherited ones included.
func Match(t testing.TB, name string, members ...string) {
	t.Helper()
	declared, parents, _ := read(t)
	var found []string
	for class := name; class != ""; class = parents[class] {
		found = append(found, declared[class]...)
	}
	slices.Sort(found)
	members = slices.Sorted(slices.Values(members))
	if !slices.Equal(found, members) {
		t.Errorf("%s differs between the API and scripts/lib/stubs\n  API: %v\nstubs: %v", name, members, found)
	}
}

// TypeOf returns the class of a field, and fails the test if the stubs give none.
func TypeOf(t testing.TB, class, field string) string {
	t.Helper()
	_, _, types := read(t)
	name := types[class+"."+field]
	if name == "" {
		t.Fatalf("in scripts/lib/stubs, %s has no field %s with a class", class, field)
	}
	return name
}

func read(t testing.TB) (declared map[string][]string, parents, types map[string]string) {
	declared, parents, types = map[string][]string{}, map[string]string{}, map[string]string{}
	files, _ := fs.Glob(lib.Stubs, "stubs/*.lua") // the pattern is well formed
	for _, file := range files {
		text, err := lib.Stubs.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		class := ""
		for line := range strings.Lines(string(text)) {
			if m := classLine.FindStringSubmatch(line); m != nil {
				class, parents[m[1]] = m[1], m[2]
			} else if m := fieldLine.FindStringSubmatch(line); m != nil {
				declared[class] = append(declared[class], m[1])
				types[class+"."+m[1]] = m[2]
			} else if m := functionLine.FindStringSubmatch(line); m != nil {
				declared[m[1]] = append(declared[m[1]], m[2])
			}
		}
	}
	return declared, parents, types
}
