package view

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// recent holds what a reading has made lately, in whichever room. A flat table never
// changes, so all who publish an equal one, such as a card or an empty row, can share it.
type recent struct {
	// tables are placed by their digests, and keys by their number.
	tables [1024]*Table
	keys   [16][]string
}

// maxSharedBytes bounds what recent keeps alive.
const maxSharedBytes = 512

// makeTable takes the values off r.values, from base on.
func (r *reading) makeTable(object bool, keys []string, base int) *Table {
	values := r.values[base:]
	defer r.dropValues(base)
	made := tableOf(object, keys, values)
	shared := made.flat && made.bytes <= maxSharedBytes // so it is never large
	slot := &r.recent.tables[made.digest%Digest(len(r.recent.tables))]
	if t := *slot; shared && t != nil && t.digest == made.digest && t.object == object && slices.EqualFunc(t.values, values, sameScalar) && slices.Equal(t.keys, keys) {
		return t
	}
	t := new(made)
	t.values = slices.Clone(values)
	if shared {
		*slot = t
	}
	return t
}

// sameScalar tells -0 from 0, so that nothing in a node depends on which room made it.
func sameScalar(a, b Node) bool {
	x, isNumber := a.(lua.LNumber)
	return vm.Identical(a, b) || a == b && (!isNumber || math.Signbit(float64(x)) == math.Signbit(float64(b.(lua.LNumber))))
}

// knownKeys stacks the members of a record on r.members, if it has the keys that it had before or
// that another has had lately. Those are sorted and checked already.
func (r *reading) knownKeys(t *lua.LTable, before []string) (keys []string, known bool) {
	count := vm.NamesOnly(t)
	keys = before
	if len(keys) != count {
		keys = r.recent.keys[count%len(r.recent.keys)]
	}
	if count == 0 || len(keys) != count {
		return nil, false
	}
	base, bytes := len(r.members), 0
	for _, key := range keys {
		value := t.RawGetString(key)
		if value.Type() == lua.LTNil {
			r.dropMembers(base)
			return nil, false
		}
		r.members, bytes = append(r.members, member{key, value}), bytes+len(key)
	}
	r.bytesLeft -= bytes
	return keys, true
}

// keysOf lists those of the members from base on.
func (r *reading) keysOf(base int, before []string) []string {
	members := r.members[base:]
	if slices.EqualFunc(before, members, func(key string, m member) bool { return key == m.key }) {
		return before
	}
	keys, bytes := make([]string, len(members)), 0
	for i, m := range members {
		keys[i], bytes = m.key, bytes+ValueBytes+len(m.key)
	}
	if bytes <= maxSharedBytes {
		r.recent.keys[len(keys)%len(r.recent.keys)] = keys
	}
	return keys
}
