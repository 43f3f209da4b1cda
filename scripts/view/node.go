// Package view turns Lua values into what players are sent: JSON, the patches between
// two steps, and the digests that check a replay. It does not know who may see what.
package view

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
)

// Node is a Lua value as it was when it was published: a scalar as itself, a player as
// its seat number, a text as a text.Text, and a table as a *Table. Sharing Lua's type
// lets one comparison find that a scalar has not changed.
type Node = lua.LValue

// Table is a JSON array, or an object with its keys sorted. Sorting also
// hides the order in which the rules filled a table. Its content never changes, so a
// step that fails half-way leaves the views of the step before.
type Table struct {
	object bool
	flat   bool // it holds no table
	keys   []string
	values []Node
	// origin is set for a table in a view that is not flat.
	origin *origin
	digest Digest
	bytes  int // about its size as JSON
}

// String is lua.LValue's.
func (*Table) String() string { return "published table" }

// Type is lua.LValue's.
func (*Table) Type() lua.LValueType { return lua.LTUserData }

// ValueBytes is about what a number and its comma take as JSON.
const ValueBytes = 4

// Empty is the object that each view begins as.
var Empty = Object(nil, nil)

// Object makes one of sorted keys and their values.
func Object(keys []string, values []Node) *Table { return newTable(true, keys, values) }

// List makes an array.
func List(values []Node) *Table { return newTable(false, nil, values) }

func newTable(object bool, keys []string, values []Node) *Table {
	return new(tableOf(object, keys, values))
}

func tableOf(object bool, keys []string, values []Node) Table {
	d, bytes := NewDigest().Flag(object), 0
	for _, key := range keys {
		d, bytes = d.String(key), bytes+len(key)+ValueBytes
	}
	flat := true
	for _, value := range values {
		d, bytes = d.Node(value), bytes+nodeBytes(value)
		_, nested := value.(*Table)
		flat = flat && !nested
	}
	return Table{object: object, flat: flat, keys: keys, values: values, digest: d, bytes: bytes}
}

func nodeBytes(n Node) int {
	switch n := n.(type) {
	case lua.LString:
		return ValueBytes + len(n)
	case *Table:
		return ValueBytes + n.bytes
	case text.Text:
		return ValueBytes + n.Bytes()
	}
	return ValueBytes
}

// Len counts the items or the members.
func (t *Table) Len() int { return len(t.values) }

// Member takes a key, or a position from 1. It gives a *Table, or a scalar as encoding/json
// would, so that a layout's paths can lead through a view with no copy.
func (t *Table) Member(key string) any {
	index, found := slices.BinarySearch(t.keys, key)
	if !t.object && key != "" && key[0] >= '0' && key[0] <= '9' { // Atoi's error would allocate
		position, _ := strconv.Atoi(key)
		index, found = position-1, position >= 1 && position <= t.Len()
	}
	if !found {
		return nil
	}
	switch member := t.values[index].(type) {
	case *Table:
		return member
	case lua.LBool:
		return bool(member)
	case lua.LNumber:
		return float64(member)
	case lua.LString, text.Text:
		return member.String()
	}
	return nil
}

// Map returns a table whose values are what a function makes of this one's. An item of a list has no key.
func (t *Table) Map(change func(key string, value Node) Node) *Table {
	values := make([]Node, len(t.values))
	for i, value := range t.values {
		key := ""
		if t.object {
			key = t.keys[i]
		}
		values[i] = change(key, value)
	}
	return newTable(t.object, t.keys, values)
}
