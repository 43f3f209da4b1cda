package view

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// readList compares a list with its node of the step before, and stacks its values on r.values.
func (r *reading) readList(old *Table, list []lua.LValue) (changed bool) {
	at, o := len(r.path)-1, originOf(old)
	for position := old.Len(); position > len(list); position-- {
		r.path[at].position = position
		r.emit("remove", nil)
	}
	r.bytesLeft -= min(old.Len(), len(list))
	base := len(r.values)
	r.values = append(r.values, list...)
	for i, value := range list {
		known := i < old.Len()
		if known && vm.Identical(value, old.values[i]) {
			continue
		}
		if known && r.keeps(o, i, value) {
			r.values[base+i] = old.values[i]
			continue
		}
		if r.stopped() {
			clear(r.values[base+i:])
			break
		}
		r.path[at].position = i + 1
		switch {
		case value.Type() == lua.LTNil:
			r.refuse("is a gap in a list; fill it with false, or %s", markAsMap)
		case known:
			value = r.update(old.values[i], o.source(i), value)
			changed = changed || value != old.values[i]
		default:
			value = r.add(value)
		}
		r.values[base+i] = value
	}
	return changed || old.Len() != len(list)
}

// readObject merges two sorted lists: the old keys, and the members from base on. It stacks their values on r.values.
func (r *reading) readObject(old *Table, base int) (changed bool) {
	at, next, o := len(r.path)-1, 0, originOf(old)
	remove := func() {
		r.path[at].key = old.keys[next]
		r.emit("remove", nil)
		next, changed = next+1, true
	}
	for i := range len(r.members) - base {
		key, value := r.members[base+i].key, r.members[base+i].value
		for next < len(old.keys) && old.keys[next] != key && old.keys[next] < key {
			remove()
		}
		r.path[at].key = key
		if next == len(old.keys) || old.keys[next] != key {
			value, changed = r.add(value), true
		} else {
			if r.keeps(o, next, value) {
				value = old.values[next]
			} else if !vm.Identical(value, old.values[next]) {
				value = r.update(old.values[next], o.source(next), value)
				changed = changed || value != old.values[next]
			}
			next++
		}
		r.values = append(r.values, value)
	}
	for next < len(old.keys) {
		remove()
	}
	return changed
}

func (r *reading) add(value lua.LValue) Node {
	added := r.read(nil, nil, value, false)
	r.emit("add", added)
	return added
}

// update is given the table that old was read from, or nil.
func (r *reading) update(old Node, source *lua.LTable, value lua.LValue) Node {
	updated := r.read(old, source, value, false)
	before, wasTable := old.(*Table)
	after, isTable := updated.(*Table)
	// A table that keeps its kind has been patched member by member.
	if updated != old && (!wasTable || !isTable || before.object != after.object) {
		r.emit("replace", updated)
	}
	return updated
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func needsEscape(c rune) bool { return c < '0' || c >= '~' || c == '\\' }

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
		if !strings.ContainsFunc(step.key, needsEscape) {
			b = append(b, step.key...)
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
