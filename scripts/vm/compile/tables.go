package compile

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// emptyListHint is the room for list items in a table that starts without any.
// Given no hint, gopher-lua makes room for 32 items or fields at the first.
const emptyListHint = 4

// table builds a table in the first free register.
func (f *function) table(e *syntax.Table) {
	items, names := 0, 0
	for _, field := range e.Fields {
		switch field.Key.(type) {
		case nil:
			items++
		case syntax.String:
			names++
		}
	}
	computedKeys := items+names < len(e.Fields)
	listHint := min(items, maxOperand)
	if items == 0 && (names == 0 || computedKeys) {
		listHint = emptyListHint
	}
	table := f.free
	f.emit(abc(lua.OP_NEWTABLE, table, listHint, min(max(names, 1), maxOperand)))
	f.useRegistersBelow(table + 1)

	batch, pending := 1, 0
	flush := func(count int) {
		f.storeItems(table, count, batch, computedKeys)
		f.useRegistersBelow(table + 1)
		batch, pending = batch+1, 0
	}
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			free := f.free
			key, value := f.key(field.Key), f.operand(field.Value)
			f.line = field.Line
			f.setField(table, field.Key, key, value, Origin{})
			f.useRegistersBelow(free)
		case i == len(e.Fields)-1 && syntax.Spreads(field.Value):
			f.spread(field.Value, all)
			flush(0)
		default:
			f.push(field.Value)
			pending++
			if pending == ListBatch {
				flush(pending)
			}
		}
	}
	if pending > 0 {
		flush(pending)
	}
}

// storeItems stores the count values above a table, or all of them if count is 0.
func (f *function) storeItems(table, count, batch int, computedKeys bool) {
	store := abc(lua.OP_SETLIST, table, count, 0)
	switch {
	case computedKeys: // they may be numbers that the list grows over
		f.divert(abc(OpSetItems, table, count, 0))
		f.divert(abx(OpBatch, 0, batch))
	case batch <= maxOperand:
		f.emit(abc(lua.OP_SETLIST, table, count, batch))
	default:
		f.emit(store)
		f.emit(Instruction(batch))
	}
}
