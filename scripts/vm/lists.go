package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func tableLibrary() []entry {
	return []entry{
		{"concat", builtin(tableConcat)},
		{"foreach", builtin(tableForEach)},
		{"foreachi", builtin(tableForEachItem)},
		{"getn", builtin(func(t *luaThread) int { return t.push(boxInt(t.length(t.checkTable(1)))) })},
		{"insert", builtin(tableInsert)},
		{"maxn", builtin(tableMaxN)},
		{"remove", builtin(tableRemove)},
		{"sort", builtin(tableSort)},
	}
}

func tableConcat(t *luaThread) int {
	separator, table := t.optionalString(2, ""), t.checkTable(1)
	first, last := t.optionalInt(3, 1), t.optionalInt(4, t.length(table))
	joined := t.newBuffer()
	defer joined.close()
	for i := first; i <= last; i++ {
		item := getInt(table, i)
		text, ok := t.toString(item)
		if !ok {
			t.fail("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		if i > first && separator != "" {
			joined.add(separator)
		}
		joined.add(text)
	}
	return t.push(joined.value())
}

func tableForEach(t *luaThread) int {
	table, fn := t.checkTable(1), t.checkFunction(2)
	var place int32
	for key, value := t.next(table, lua.LNil, &place); !isNil(key); key, value = t.next(table, key, &place) {
		if result := t.apply(fn, key, value); !isNil(result) {
			return t.push(result)
		}
	}
	return 0
}

func tableForEachItem(t *luaThread) int {
	table, fn := t.checkTable(1), t.checkFunction(2)
	for i := range t.length(table) {
		if result := t.apply(fn, boxInt(i+1), getInt(table, i+1)); !isNil(result) {
			return t.push(result)
		}
	}
	return 0
}

// movesPerInstruction is for shifting a list, which is one copy.
const movesPerInstruction = 64

func tableInsert(t *luaThread) int {
	table := t.checkTable(1)
	end := t.length(table) + 1
	at := end
	switch t.L.GetTop() {
	case 2:
	case 3:
		at = t.checkInt(2)
	default:
		t.fail("wrong number of arguments to 'insert'")
	}
	value := t.L.Get(-1)
	if at >= 1 && at < end && mirrorOf(table).dict == nil {
		t.charge((end - at) / movesPerInstruction)
		t.allocate(2 * slotBytes)
		t.Touch(table)
		table.Insert(at, value)
		return 0
	}
	for i := end; i > at; i-- {
		t.charge(1)
		t.set(table, boxInt(i), getInt(table, i-1))
	}
	t.set(table, boxInt(at), value)
	return 0
}

func tableMaxN(t *luaThread) int {
	table := t.checkTable(1)
	largest := lua.LNumber(t.length(table))
	t.charge(len(mirrorOf(table).keys))
	for key := range mirrorOf(table).dict {
		if x, ok := key.(lua.LNumber); ok && x > largest {
			largest = x
		}
	}
	return t.push(largest)
}

func tableRemove(t *luaThread) int {
	table := t.checkTable(1)
	end := t.length(table)
	at := t.optionalInt(2, end)
	if at < 1 || at > end {
		return 0
	}
	t.charge((end - at) / movesPerInstruction)
	removed := getInt(table, at)
	t.Touch(table)
	table.RawSetInt(at, lua.LNil) // or the slot past the end would keep it alive
	table.Remove(at)
	return t.push(removed)
}

func tableSort(t *luaThread) int {
	table := t.checkTable(1)
	less := t.less
	if !isNil(t.L.Get(2)) {
		before := t.checkFunction(2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(t.apply(before, a, b)) }
	}
	size := t.length(table)
	t.charge(allocationCost + size)
	t.allocate(2 * size * slotBytes)
	t.scratch += 2 * size * slotBytes
	defer func() { t.scratch -= 2 * size * slotBytes }()
	items := slices.Clone(List(table))
	t.mergeSort(items, make([]lua.LValue, size/2), less)
	for i, item := range items {
		t.set(table, boxInt(i+1), item)
	}
	return 0
}

// mergeSort is stable. It is written out because rules can see the order of
// the comparisons, which therefore must not change with Go's version.
func (t *luaThread) mergeSort(items, spare []lua.LValue, less func(a, b lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	left, right := items[:len(items)/2], items[len(items)/2:]
	t.mergeSort(left, spare, less)
	t.mergeSort(right, spare, less)
	t.charge(len(items))
	left = spare[:copy(spare, left)]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
