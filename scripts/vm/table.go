package vm

import (
	"iter"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every positive integer key in a table's list, and pads up
// to it: one large key costs gigabytes. Here the list grows only at its end,
// and other integers go among the fields. No field's key is an integer from 1
// to one past the list's end.

const (
	// firstItems is the room that a list gets with its first item, where gopher-lua would make room for 32.
	firstItems = 4
	// fewFields is what a Go map holds without growing.
	fewFields = 8
)

// NewTable returns a table with room for so many list items and fields.
func NewTable(list, fields int) *lua.LTable {
	if fields <= fewFields {
		fields = 0 // Set makes the map
	}
	return (*lua.LState).CreateTable(nil, list, fields)
}

// newTable is NewTable for the rules. names are the fields that it is likely to get, in order.
func (s *Sandbox) newTable(list int, names []lua.LValue) *lua.LTable {
	s.budget -= allocationCost + list/slotsPerInstruction + max(len(names), 1)*allocationCost
	s.allocate(tableBytes + hashBytes + list*slotBytes)
	table := NewTable(list, len(names))
	mirrorOf(table).keys = names[:0]
	if s.checkpoint != nil {
		s.checkpoint.ignore(tableIdentity(table))
	}
	return table
}

// List returns a table's list part without its trailing nils; holes are LNil.
// It is no copy, and must not be changed.
func List(t *lua.LTable) []lua.LValue {
	list := mirrorOf(t).array
	for len(list) > 0 && isNil(list[len(list)-1]) {
		list = list[:len(list)-1]
	}
	return list
}

// Fields yields every entry outside List, in the order of pairs.
func Fields(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for _, key := range mirrorOf(t).keys {
			if value := t.RawGetH(key); !isNil(value) && !yield(key, value) {
				return
			}
		}
	}
}

// Get is rawget. Use it rather than LTable.RawGet or RawGetInt for a number
// that may lie outside List.
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	if list := mirrorOf(t).array; uint(listIndex(key)-1) < uint(len(list)) {
		return list[listIndex(key)-1]
	}
	return t.RawGetH(key)
}

// listIndex returns a key that is a positive integer, or else 0.
func listIndex(key lua.LValue) int {
	if x, ok := key.(lua.LNumber); ok && x >= 1 && x < 1<<31 && x == lua.LNumber(int(x)) {
		return int(x)
	}
	return 0
}

func getInt(t *lua.LTable, n int) lua.LValue {
	in := mirrorOf(t)
	if uint(n-1) < uint(len(in.array)) {
		return in.array[n-1]
	}
	if len(in.dict) == 0 {
		return lua.LNil
	}
	return t.RawGetH(lua.LNumber(n))
}

// length drops the list's trailing nils, so that the next call is quick.
func (s *Sandbox) length(t *lua.LTable) int {
	n := len(mirrorOf(t).array)
	for ; n > 0 && isNil(mirrorOf(t).array[n-1]); n-- {
		if s.checkpoint != nil {
			s.checkpoint.saveTable(t)
		}
		t.Remove(n)
	}
	return n
}

func (s *Sandbox) get(t *lua.LTable, key lua.LValue) lua.LValue {
	if n := listIndex(key); n > 0 {
		return getInt(t, n)
	}
	s.chargeKey(key)
	return t.RawGetH(key)
}

func (s *Sandbox) chargeKey(key lua.LValue) { s.budget -= costOfName(key) }

func costOfName(key lua.LValue) int {
	text, _ := key.(lua.LString)
	return 1 + len(text)/bytesPerInstruction
}

// costOfKey is what get charges.
func costOfKey(key lua.LValue) int {
	if listIndex(key) > 0 {
		return 0
	}
	return costOfName(key)
}

func (t *luaThread) checkKey(key lua.LValue) {
	if isNil(key) {
		t.throw(t.where(0) + "table index is nil")
	}
	if x, ok := key.(lua.LNumber); ok && math.IsNaN(float64(x)) {
		t.throw(t.where(0) + "table index is NaN")
	}
}

// set is rawset.
func (t *luaThread) set(table *lua.LTable, key, value lua.LValue) {
	in := mirrorOf(table)
	t.Touch(table)
	switch n := listIndex(key); {
	case n == 0 || n > len(in.array)+1:
		t.checkKey(key)
		t.setField(table, key, value)
	case n <= len(in.array):
		table.RawSetInt(n, value)
	case !isNil(value):
		t.extend(table, value)
	}
}

func (s *Sandbox) setField(table *lua.LTable, key, value lua.LValue) {
	in := mirrorOf(table)
	s.chargeKey(key)
	before := len(in.keys)
	Set(table, key, value)
	if len(in.keys) == before {
		return
	}
	s.budget -= 2 * allocationCost
	s.allocate(keyBytes)
	// gopher-lua never forgets a deleted key. A new key is the moment to, as Lua
	// allows none during a traversal.
	if live := len(in.dict) + len(in.strdict); len(in.keys) > 2*live+len(in.array)/4+32 {
		s.rebuild(table)
	}
}

// extend adds a value at the end of the list.
func (s *Sandbox) extend(table *lua.LTable, value lua.LValue) {
	in := mirrorOf(table)
	s.allocate(2 * slotBytes)
	if in.array == nil {
		in.array = make([]lua.LValue, 0, firstItems)
	}
	in.array = append(in.array, value)
	n := len(in.array)
	if in.dict == nil {
		return
	}
	// Deleted keys matter too: next would take one for a place among the fields.
	if _, adjoins := in.dict[lua.LNumber(n+1)]; adjoins || in.everHeldInteger(n) {
		s.rebuild(table)
	}
}

// setItems stores a constructor's list items, nils too, after the first offset.
func (s *Sandbox) setItems(table *lua.LTable, offset int, items []lua.LValue) {
	in := mirrorOf(table)
	s.charge(len(items))
	s.allocate(len(items) * 2 * slotBytes)
	_, overlaps := in.dict[lua.LNumber(offset+len(items)+1)]
	for i, item := range items {
		table.RawSetInt(offset+i+1, item)
		overlaps = overlaps || in.everHeldInteger(offset+i+1)
	}
	if overlaps {
		s.rebuild(table)
	}
}

// rebuild makes a table afresh without its deleted keys. The list takes in
// integer fields for as far as a quarter of it stays in use, so that filling a
// list in any order needs few rebuilds.
func (s *Sandbox) rebuild(table *lua.LTable) {
	in := mirrorOf(table)
	s.charge(len(in.array)/2 + len(in.keys)*allocationCost)
	var beyond []int
	for key := range in.dict {
		if n := listIndex(key); n > len(in.array) {
			beyond = append(beyond, n)
		}
	}
	slices.Sort(beyond)
	size, used := len(in.array), 0
	for _, value := range in.array {
		if !isNil(value) {
			used++
		}
	}
	for i, n := range beyond {
		if n == size+1 || n <= 4*(used+i+1) {
			size = n
		}
	}
	s.allocate((size - len(in.array)) * slotBytes)
	fresh := NewTable(max(size, 1), len(in.strdict))
	fresh.Metatable = table.Metatable
	for i, value := range in.array {
		fresh.RawSetInt(i+1, value)
	}
	for key, value := range Fields(table) {
		if n := listIndex(key); n == 0 || n > size {
			Set(fresh, key, value)
		} else if n > len(in.array) {
			fresh.RawSetInt(n, value)
		}
	}
	*table = *fresh
}

// next returns the entry after key, or a nil key: the list in order, then the
// fields as they were first set. place is a guess at where key stands among them,
// which the call corrects for the next.
func (t *luaThread) next(table *lua.LTable, key lua.LValue, place *int32) (nextKey, value lua.LValue) {
	in := mirrorOf(table)
	item, field := listIndex(key), 0
	if !isNil(key) && (item == 0 || item > len(in.array)) {
		t.chargeKey(key)
		// An integer that is no field was in the list before the list shrank.
		if guess := int(*place); guess < len(in.keys) && Identical(in.keys[guess], key) {
			field = guess + 1
		} else if at := in.placeOf(key); at >= 0 {
			field = at + 1
		} else if item == 0 {
			t.throw("invalid key to 'next'")
		}
		item = len(in.array)
	}
	for ; item < len(in.array); item++ {
		if value := in.array[item]; !isNil(value) {
			return boxInt(item + 1), value
		}
		if item%(2*slotsPerInstruction) == 0 {
			t.budget--
		}
	}
	for n, key := range in.keys[field:] {
		t.chargeKey(key)
		if value := table.RawGetH(key); !isNil(value) {
			*place = int32(field + n)
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}
