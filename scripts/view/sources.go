package view

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// origin says which Lua tables a node's items were read from, so that a step reads
// only those that it wrote to. It passes from a node to the one that replaces it.
type origin struct {
	// sources has a table for each value that is one, and nil for the others.
	sources []*lua.LTable
	// marks holds those of all the tables below the node.
	marks vm.Marks
	// shallow says that those tables are all flat.
	shallow bool
	// index is set for a large table, whose values do change: see large.go.
	index *itemIndex
}

// noOrigin is read in place of none. Nobody may change it.
var noOrigin origin

func originOf(n Node) *origin {
	if t, ok := n.(*Table); ok && t.origin != nil {
		return t.origin
	}
	return &noOrigin
}

// keeps says, without a look at either, that a value is still the flat table that was read at a place.
func (r *reading) keeps(o *origin, place int, value lua.LValue) bool {
	t, ok := value.(*lua.LTable)
	return ok && o.shallow && t == o.sources[place] && r.world.Sandbox.Untouched(t)
}

func (o *origin) add(item Node) {
	if t, nested := item.(*Table); nested && t.origin != nil {
		o.marks, o.shallow = o.marks|t.origin.marks, false
	}
}

func (o *origin) source(place int) *lua.LTable {
	if place < len(o.sources) {
		return o.sources[place]
	}
	return nil
}

// noteOrigin follows the reading of a view's table that is not flat. item gives its Lua values.
func (t *Table) noteOrigin(before *Table, item func(place int) lua.LValue) {
	t.origin = before.origin
	if t.origin == nil {
		t.origin = new(origin)
	}
	o := t.origin
	clear(o.sources)
	o.sources, o.marks = append(o.sources[:0], make([]*lua.LTable, len(t.values))...), 0
	o.shallow = true
	for place, value := range t.values {
		if _, nested := value.(*Table); nested {
			o.sources[place] = item(place).(*lua.LTable)
			o.marks |= vm.MarkOf(o.sources[place])
			o.add(value)
		}
	}
}

// revisit updates the node of a table that has not been written to, though one inside it may have been.
func (r *reading) revisit(old *Table, t *lua.LTable) *Table {
	o := originOf(old)
	if !r.world.Sandbox.Changed(o.marks) {
		return old
	}
	r.enter(t)
	base := len(r.values)
	for place, source := range o.sources {
		if source == nil || r.keeps(o, place, source) {
			continue
		}
		r.path[len(r.path)-1] = old.stepTo(place)
		updated := r.update(old.values[place], source, source)
		if r.stopped() {
			r.dropValues(base)
			break
		}
		o.add(updated)
		if updated != old.values[place] {
			if len(r.values) == base {
				r.values = append(r.values, old.values...)
			}
			r.values[base+place] = updated
		}
	}
	r.leave()
	if len(r.values) == base {
		return old
	}
	after := r.makeTable(old.object, old.keys, base)
	after.origin = o
	return after
}

func (t *Table) stepTo(place int) pathStep {
	if t.object {
		return pathStep{key: t.keys[place]}
	}
	return pathStep{position: place + 1}
}
