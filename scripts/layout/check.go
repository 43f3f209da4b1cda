package layout

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/spelling"
)

// Mistake is what is wrong with a layout, and where to look for its line in the source.
type Mistake struct {
	Message string
	// Table leads from the layout to the table at fault, by keys (strings) and positions from 1 (ints).
	Table []any
	// Complaint names that table's key at fault, if there is one.
	Complaint string
}

func (m *Mistake) Error() string { return m.Message }

// Foreign stands for a value that JSON has no form for. It is how an error should name that value.
type Foreign string

// Check holds a layout against the schema, and returns its first mistake as a *Mistake.
// As Lua has one kind of empty table, an empty list and an empty object each pass for the other.
func Check(layout any) error {
	for p := range walk(layout) {
		for _, check := range []func(*place) error{checkKeys, p.kind.check, checkIconsIn} {
			if check == nil {
				continue
			}
			if err := check(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkKeys(p *place) error {
	if p.kind.keys == nil {
		return nil
	}
	table, known := AsTable(p.value), p.kind.keyNames()
	if !IsTable(p.value) {
		return p.failWhole("must be a table with keys such as %s, not %s", strings.Join(known[:min(len(known), 3)], ", "), describe(p.value))
	}
	if hasItems(p.value) {
		return p.failWhole("has a value with no key; write key = value, with keys from: %s", strings.Join(known, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if !slices.Contains(known, key) {
			return p.blame(key, fmt.Sprintf("%s has the unknown key %q; %s", p.fullName(), key, spelling.SuggestKey(key, known)))
		}
	}
	for _, needed := range p.kind.needs {
		if keys := strings.Split(needed, "|"); !slices.ContainsFunc(keys, table.Has) {
			return p.failWhole("needs %s = ...", strings.Join(keys, " = ... or "))
		}
	}
	return nil
}

func checkList(p *place) error {
	list, _ := p.value.([]any)
	keys := slices.Sorted(maps.Keys(AsTable(p.value)))
	var complaint string
	switch gap := slices.Index(list, nil); {
	case !IsTable(p.value):
		complaint = "must be a list, in { }, not " + describe(p.value)
	case gap >= 0:
		complaint = fmt.Sprintf("must be a list with no gaps, but item %d is nil", gap+1)
	case len(keys) > 0:
		complaint = fmt.Sprintf("must be a list from 1 to n, but has %s as a key", describe(keys[0]))
	default:
		return nil
	}
	return p.blameKey(p.fullName() + " " + complaint)
}

func (p *place) mustBe(wanted string) error {
	return p.fail("needs %s to be %s, not %s", p.label(), wanted, describe(p.value))
}

// fail complains of the table or list that holds a value.
func (p *place) fail(format string, args ...any) error {
	complaint := fmt.Sprintf(format, args...)
	message := p.parent.fullName() + " " + complaint
	if p.position > 0 {
		return p.blameKey(message)
	}
	return p.parent.blame(complaint, message)
}

// failWhole complains of a value that is, or should be, a table.
func (p *place) failWhole(format string, args ...any) error {
	complaint := fmt.Sprintf(format, args...)
	message := p.fullName() + " " + complaint
	if !IsTable(p.value) && p.parent != nil {
		return p.blameKey(message)
	}
	return p.blame(complaint, message)
}

// blameKey puts a mistake at the nearest key that holds a value.
func (p *place) blameKey(message string) error {
	for p.position > 0 {
		p = p.parent
	}
	return p.parent.blame(p.key, message)
}

// blame puts a mistake in the table at p.
func (p *place) blame(complaint, message string) error {
	var steps []any
	for at := p; at.parent != nil; at = at.parent {
		if at.position > 0 {
			steps = append(steps, at.position)
		} else {
			steps = append(steps, at.key)
		}
	}
	slices.Reverse(steps)
	return &Mistake{Message: message, Table: steps, Complaint: complaint}
}

// describe names a value in an error, in the words of Lua.
func describe(value any) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case Foreign:
		return string(v)
	case bool:
		return strconv.FormatBool(v)
	case string:
		return fmt.Sprintf("the string %.40q", v)
	case float64:
		return fmt.Sprintf("the number %.14g", v)
	}
	if hasItems(value) {
		return "a list"
	}
	return "a table"
}

func suggestWord(word string, known []string) string {
	if near := spelling.Nearest(word, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "use one of: " + strings.Join(known, ", ")
}
