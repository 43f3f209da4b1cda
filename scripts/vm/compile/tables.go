package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// table builds a table in the first free register.
func (f *function) table(e *syntax.Table) {
	items := 0
	var names []lua.LValue
	for _, field := range e.Fields {
		switch key := field.Key.(type) {
		case nil:
			items++
		case syntax.String:
			names = append(names, lua.LString(key))
		}
	}
	computedKeys := items+len(names) < len(e.Fields)
	table := f.free
	f.divert(abc(OpTable, table, min(items, maxOperand), f.record(names)))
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

// record returns the place of a constructor's names in Info.Records. They are only a
// hint, so there is a limit to them.
func (f *function) record(names []lua.LValue) int {
	if len(names) == 0 || len(f.info.Records) > maxOperand {
		return 0
	}
	names = names[:min(len(names), maxOperand)]
	for i, name := range names {
		names[i] = f.constants[f.constant(name)]
	}
	f.info.Records = append(f.info.Records, slices.Clip(names))
	return len(f.info.Records) - 1
}

// storeItems stores the count values above a table, or all of them if count is 0.
func (f *function) storeItems(table, count, batch int, computedKeys bool) {
	f.divert(abc(OpSetItems, table, count, flag(computedKeys))) // they may be numbers that the list grows over
	f.divert(abx(OpBatch, 0, batch))
}
