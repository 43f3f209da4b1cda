package view

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// readList compares a list with its nodes of the step before.
func (r *reading) readList(old []Node, list []lua.LValue, sources *[]*lua.LTable) (values []Node, changed bool) {
	at := len(r.path) - 1
	for position := len(old); position > len(list); position-- {
		r.path[at].position = position
		r.emit("remove", nil)
	}
	values = old
	own := func() {
		if !changed {
			values, changed = make([]Node, len(list)), true
			copy(values, old)
		}
	}
	if len(old) != len(list) {
		own()
	}
	r.bytesLeft -= min(len(old), len(list))
	if len(*sources) > len(list) {
		*sources = slices.Delete(*sources, len(list), len(*sources))
	}
	for i, value := range list {
		known := i < len(old)
		// Most of a board or a deck is rows and cards that the step did not touch.
		t, isTable := value.(*lua.LTable)
		if known && vm.Identical(value, old[i]) {
			continue
		}
		if isTable && i < len(*sources) && (*sources)[i] == t && r.world.Sandbox.Untouched(t) {
			r.sources.add(t)
			continue
		}
		if r.stopped() {
			break
		}
		r.path[at].position = i + 1
		if value == lua.LNil {
			r.refuse("is a gap in a list; fill it with false, or %s", markAsMap)
		} else if !known {
			values[i] = r.addLike(values[max(i-1, 0)], value)
		} else if updated := r.update(old[i], value); updated != old[i] {
			own()
			values[i] = updated
		}
		if item, ok := values[i].(*Table); !ok || !item.flat || r.pointer == "" {
			t = nil
		}
		if t != nil && i >= len(*sources) {
			*sources = append(*sources, make([]*lua.LTable, len(list)-len(*sources))...)
		}
		if i < len(*sources) {
			(*sources)[i] = t
		}
	}
	return values, changed
}

// readObject merges two sorted lists: the old keys, and the members from base on.
func (r *reading) readObject(old *Table, base int) (keys []string, values []Node, changed bool) {
	at, count, next := len(r.path)-1, len(r.members)-base, 0
	keys, values = old.keys, old.values
	if !slices.EqualFunc(keys, r.members[base:], func(key string, m member) bool { return key == m.key }) {
		keys, values, changed = make([]string, count), make([]Node, count), true
		for i, m := range r.members[base:] {
			keys[i] = m.key
		}
	}
	remove := func() {
		r.path[at].key = old.keys[next]
		r.emit("remove", nil)
		next++
	}
	for i, key := range keys {
		for next < len(old.keys) && old.keys[next] < key {
			remove()
		}
		r.path[at].key = key
		value := r.members[base+i].value
		if next == len(old.keys) || old.keys[next] != key {
			values[i] = r.add(value)
			continue
		}
		if updated := r.update(old.values[next], value); updated != values[i] {
			if !changed {
				values, changed = slices.Clone(values), true
			}
			values[i] = updated
		}
		next++
	}
	for next < len(old.keys) {
		remove()
	}
	return keys, values, changed
}

// addLike shares a neighbour's node if the value is the same list of scalars, as
// the rows of a new board are.
func (r *reading) addLike(neighbour Node, value lua.LValue) Node {
	row, _ := neighbour.(*Table)
	t, ok := value.(*lua.LTable)
	if !ok || row == nil || row.object || !vm.HoldsOnly(t, row.values) {
		return r.add(value)
	}
	r.sources.add(t)
	r.bytesLeft -= nodeBytes(row)
	r.emit("add", row)
	return row
}

func (r *reading) add(value lua.LValue) Node {
	added := r.read(nil, value, false)
	r.emit("add", added)
	return added
}

func (r *reading) update(old Node, value lua.LValue) Node {
	updated := r.read(old, value, false)
	before, wasTable := old.(*Table)
	after, isTable := updated.(*Table)
	// A table that keeps its kind has been patched member by member.
	if updated != old && (!wasTable || !isTable || before.object != after.object) {
		r.emit("replace", updated)
	}
	return updated
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// emit adds an operation on the place that is being read.
func (r *reading) emit(op string, value Node) {
	if r.fresh > 0 || r.stopped() {
		return
	}
	if r.patch == nil {
		r.patch = NewWriter()
	}
	if r.patch.Len() <= r.world.Limits.ViewBytes {
		r.patch.operation(op, r.pointer, r.path, value)
	}
}

// operation writes one of RFC 6902. Its value may be nil.
func (w *Writer) operation(op, pointer string, path []pathStep, value Node) {
	b := append(w.Object().Key("op").String(op).Key("path").json, '"')
	b = append(b, pointer...)
	for _, step := range path {
		b = append(b, '/')
		if step.position > 0 {
			b = strconv.AppendInt(b, int64(step.position-1), 10)
			continue
		}
		at := len(b)
		b = wire.AppendString(b, pointerEscapes.Replace(step.key))
		b = append(b[:at], b[at+1:len(b)-1]...) // without its quotes
	}
	w.json = append(b, '"')
	if value != nil {
		w.Key("value").Node(value)
	}
	w.End()
}
