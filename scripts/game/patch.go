package game

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// readList compares a list with its nodes of the step before.
func (p *publisher) readList(old []node, list []lua.LValue, sources *[]*lua.LTable) (values []node, changed bool) {
	at := len(p.path) - 1
	for position := len(old); position > len(list); position-- {
		p.path[at].position = position
		p.emit("remove", nil)
	}
	values = old
	own := func() {
		if !changed {
			values, changed = make([]node, len(list)), true
			copy(values, old)
		}
	}
	if len(old) != len(list) {
		own()
	}
	p.bytesLeft -= min(len(old), len(list))
	if len(*sources) > len(list) {
		*sources = slices.Delete(*sources, len(list), len(*sources))
	}
	for i, value := range list {
		known := i < len(old)
		// Most of a board or a deck is rows and cards that the step did not touch.
		t, isTable := value.(*lua.LTable)
		if known && vm.Identical(value, old[i]) || isTable && i < len(*sources) && (*sources)[i] == t && p.g.sandbox.Untouched(t) {
			continue
		}
		if p.stopped() {
			break
		}
		p.path[at].position = i + 1
		if value == lua.LNil {
			p.refuse("is a gap in a list; fill it with false, or %s", markAsMap)
		} else if !known {
			values[i] = p.addLike(values[max(i-1, 0)], value)
		} else if updated := p.update(old[i], value); updated != old[i] {
			own()
			values[i] = updated
		}
		if item, ok := values[i].(*composite); !ok || !item.flat || p.pointer == "" {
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
func (p *publisher) readObject(old *composite, base int) (keys []string, values []node, changed bool) {
	at, count, next := len(p.path)-1, len(p.members)-base, 0
	keys, values = old.keys, old.values
	if !slices.EqualFunc(keys, p.members[base:], func(key string, m member) bool { return key == m.key }) {
		keys, values, changed = make([]string, count), make([]node, count), true
		for i, m := range p.members[base:] {
			keys[i] = m.key
		}
	}
	remove := func() {
		p.path[at].key = old.keys[next]
		p.emit("remove", nil)
		next++
	}
	for i, key := range keys {
		for next < len(old.keys) && old.keys[next] < key {
			remove()
		}
		p.path[at].key = key
		value := p.members[base+i].value
		if next == len(old.keys) || old.keys[next] != key {
			values[i] = p.add(value)
			continue
		}
		if updated := p.update(old.values[next], value); updated != values[i] {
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
func (p *publisher) addLike(neighbour node, value lua.LValue) node {
	row, _ := neighbour.(*composite)
	if t, ok := value.(*lua.LTable); !ok || row == nil || row.object || !vm.HoldsOnly(t, row.values) {
		return p.add(value)
	}
	p.bytesLeft -= nodeBytes(row)
	p.emit("add", row)
	return row
}

func (p *publisher) add(value lua.LValue) node {
	added := p.read(nil, value, false)
	p.emit("add", added)
	return added
}

func (p *publisher) update(old node, value lua.LValue) node {
	updated := p.read(old, value, false)
	before, wasTable := old.(*composite)
	after, isTable := updated.(*composite)
	// A table that keeps its kind has been patched member by member.
	if updated != old && (!wasTable || !isTable || before.object != after.object) {
		p.emit("replace", updated)
	}
	return updated
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// emit adds an RFC 6902 operation on the place that is being read.
func (p *publisher) emit(op string, value node) {
	if p.fresh > 0 || p.stopped() || len(p.patch) > p.g.limits.ViewBytes {
		return
	}
	b := beginPatchOp(p.patch, op, p.pointer)
	for _, step := range p.path {
		if b = append(b, '/'); step.position > 0 {
			b = appendInt(b, step.position-1)
			continue
		}
		at := len(b)
		b = appendString(b, pointerEscapes.Replace(step.key))
		b = append(b[:at], b[at+1:len(b)-1]...) // without its quotes
	}
	p.patch = endPatchOp(b, value)
}

func appendPatchOp(b []byte, op, pointer string, value node) []byte {
	return endPatchOp(beginPatchOp(b, op, pointer), value)
}

// beginPatchOp leaves the path's string open. Neither text needs escapes.
func beginPatchOp(b []byte, op, pointer string) []byte {
	b = append(append(appendComma(b), `{"op":"`...), op...)
	return append(append(b, `","path":"`...), pointer...)
}

func endPatchOp(b []byte, value node) []byte {
	if b = append(b, '"'); value != nil {
		b = appendNode(appendKey(b, "value"), value)
	}
	return append(b, '}')
}
