package suite

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/vm"
)

// difference is the first place where two values differ.
type difference struct {
	path             string
	actual, expected lua.LValue
}

// comparison walks two values. If partial, a table may have more fields than
// expected; a list still has just the expected items.
type comparison struct {
	partial bool
	// seen holds the pairs of tables already met, so that a cycle ends.
	seen map[[2]*lua.LTable]bool
}

func differ(actual, expected lua.LValue, partial bool) *difference {
	return comparison{partial, map[[2]*lua.LTable]bool{}}.differ(actual, expected)
}

func (c comparison) differ(actual, expected lua.LValue) *difference {
	got, gotTable := actual.(*lua.LTable)
	wanted, wantsTable := expected.(*lua.LTable)
	pair := [2]*lua.LTable{got, wanted}
	if actual == expected || c.seen[pair] {
		return nil
	}
	if !gotTable || !wantsTable {
		return &difference{"", actual, expected}
	}
	c.seen[pair] = true
	for key, value := range literal.Entries(wanted) {
		if d := c.differ(vm.Get(got, key), value); d != nil {
			d.path = literal.Index(key) + d.path
			return d
		}
	}
	if c.partial && !literal.IsList(wanted) {
		return nil
	}
	for key, value := range literal.Entries(got) {
		if vm.Get(wanted, key) == lua.LNil {
			return &difference{literal.Index(key), value, lua.LNil}
		}
	}
	return nil
}

// maxShownLines is the size of a value that is too large to compare by eye.
const maxShownLines = 12

func show(value lua.LValue) string {
	lines := strings.Split(literal.Format(value, ""), "\n")
	if len(lines) > maxShownLines {
		lines = append(lines[:maxShownLines], fmt.Sprintf("  ... (%d more lines)", len(lines)-maxShownLines))
	}
	return strings.Join(lines, "\n          ")
}

func against(complaint string, actual, expected lua.LValue) string {
	return fmt.Sprintf("%s\nexpected: %s\n  actual: %s", complaint, show(expected), show(actual))
}

func complain(d *difference, actual, expected lua.LValue) string {
	switch {
	case d == nil:
		return ""
	case d.path == "":
		return against("the values differ", actual, expected)
	}
	where := strings.TrimPrefix(d.path, ".")
	if strings.Contains(show(actual)+show(expected), "\n") {
		return against("the values differ at "+where, d.actual, d.expected)
	}
	return against(fmt.Sprintf("%s is %s, not %s", where, show(d.actual), show(d.expected)), actual, expected)
}

func equal(actual, expected lua.LValue) string {
	return complain(differ(actual, expected, false), actual, expected)
}

// fits says whether a value is part, holds it as text, or has its fields.
func fits(value, part lua.LValue) bool {
	text, isText := value.(lua.LString)
	piece, wantsText := part.(lua.LString)
	if isText && wantsText {
		return strings.Contains(string(text), string(piece))
	}
	return differ(value, part, true) == nil
}

func isList(value lua.LValue) bool {
	t, ok := value.(*lua.LTable)
	return ok && literal.IsList(t)
}

func has(actual, part lua.LValue) string {
	switch {
	case fits(actual, part):
		return ""
	case !isList(actual) || isList(part):
		return complain(differ(actual, part, true), actual, part)
	case slices.ContainsFunc(vm.List(actual.(*lua.LTable)), func(item lua.LValue) bool { return fits(item, part) }):
		return ""
	}
	return against("no item of the list fits", actual, part)
}

func lacks(actual, secret lua.LValue) string {
	if actual == lua.LNil || secret == lua.LNil {
		return "test.lacks got nil, so it would prove nothing"
	}
	if path, found := search(actual, secret, map[*lua.LTable]bool{}); found != nil {
		return fmt.Sprintf("found %s in actual%s, which is %s", show(secret), path, show(found))
	}
	return ""
}

// search returns the first value, or key of text, that fits the secret, or nil.
func search(value, secret lua.LValue, seen map[*lua.LTable]bool) (path string, found lua.LValue) {
	if fits(value, secret) {
		return "", value
	}
	t, ok := value.(*lua.LTable)
	if !ok || seen[t] {
		return "", nil
	}
	seen[t] = true
	for key, item := range literal.Entries(t) {
		if key.Type() == lua.LTString && fits(key, secret) {
			return literal.Index(key), item
		}
		if path, found := search(item, secret, seen); found != nil {
			return literal.Index(key) + path, found
		}
	}
	return "", nil
}
