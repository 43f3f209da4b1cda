package view

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// A view's table of Dialect.LargeItems or more is brought up to date from the step's
// writes, in time that follows them and not its size.

// patientSteps is how long such a table must keep its own entries before an index
// of it is likely to pay.
const patientSteps = 2

// itemIndex leads from a table that was written to, to the items of a large one that hold it.
type itemIndex struct {
	source     *lua.LTable
	quietSteps int
	// holders is nil until the index is made.
	holders map[*lua.LTable][]int32
	// entries counts the holders, which only grow, and madeEntries those that it began with.
	entries, madeEntries int
}

// overwritten is an item of a large table as it was before the step.
type overwritten struct {
	slot *Node
	old  Node
}

// itemDigest is an item's share of the digest of a large table, which is their sum.
func itemDigest(place int, item Node) Digest { return NewDigest().Int(place).Node(item) }

// markLarge follows a whole reading of a table in a view, which may have made a new node.
func (r *reading) markLarge(c *Table, source *lua.LTable, made bool) {
	if len(c.values) < r.world.Dialect.LargeItems {
		if !c.flat {
			c.origin.index = nil
		}
		return
	}
	if made {
		c.digest = NewDigest().Flag(c.object)
		for _, key := range c.keys {
			c.digest = c.digest.String(key)
		}
		for place, item := range c.values {
			c.digest += itemDigest(place, item)
		}
	}
	if c.flat {
		return
	}
	c.origin.marks = vm.AllMarks // since updateItem does not keep them
	if c.origin.index == nil {
		c.origin.index = &itemIndex{source: source}
	} else if c.origin.index.quietSteps >= patientSteps {
		r.makeIndex(c)
	}
}

// readWritten updates a large table from the writes alone, or returns nil if it cannot.
func (r *reading) readWritten(old *Table, t *lua.LTable) *Table {
	index := old.origin.index
	written, known := r.world.Sandbox.Written(len(old.values) / 8)
	if !known || index.source != t || slices.Contains(written, t) || index.entries > 2*index.madeEntries {
		*index = itemIndex{source: t}
		return nil
	}
	if index.holders == nil {
		index.quietSteps++
		return nil
	}
	var places []int32
	for _, table := range written {
		places = append(places, index.holders[table]...)
	}
	slices.Sort(places)
	updated := *old
	r.enter(t)
	for _, place := range slices.Compact(places) {
		r.updateItem(&updated, int(place))
	}
	r.leave()
	if updated.digest == old.digest {
		return old
	}
	return &updated
}

// updateItem changes the values that c shares with its form of the step before.
func (r *reading) updateItem(c *Table, place int) {
	item, old := c.origin.sources[place], c.values[place]
	r.path[len(r.path)-1] = c.stepTo(place)
	updated := r.update(old, item, item)
	if r.stopped() {
		return
	}
	c.origin.add(updated)
	r.hold(c.origin.index, item, int32(place))
	r.publisher.overwritten = append(r.publisher.overwritten, overwritten{&c.values[place], old})
	c.values[place], c.bytes = updated, c.bytes+nodeBytes(updated)-nodeBytes(old)
	c.digest += itemDigest(place, updated) - itemDigest(place, old)
}

func (r *reading) makeIndex(c *Table) {
	index := c.origin.index
	index.holders = make(map[*lua.LTable][]int32, len(c.values))
	places := make([]int32, len(c.values))
	for place, table := range c.origin.sources {
		if table == nil {
			continue
		}
		places[place] = int32(place)
		// Most items are plain records that lie in one place, and need not be looked into.
		if c.values[place].(*Table).flat && index.holders[table] == nil {
			index.holders[table], index.entries = places[place:place+1:place+1], index.entries+1
		} else {
			r.hold(index, table, int32(place))
		}
	}
	index.madeEntries = index.entries
}

// hold notes the tables in a value, which has just been published and so has no cycle.
func (r *reading) hold(index *itemIndex, value lua.LValue, place int32) {
	t, ok := value.(*lua.LTable)
	if !ok || r.world.Player(t) != nil {
		return
	}
	if holders := index.holders[t]; len(holders) == 0 || holders[len(holders)-1] != place {
		index.holders[t], index.entries = append(holders, place), index.entries+1
	}
	for _, item := range vm.List(t) {
		r.hold(index, item, place)
	}
	for _, field := range vm.Fields(t) {
		r.hold(index, field, place)
	}
}
