package data

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// wordSet holds the lines of a file, in the order of their folded forms.
type wordSet struct{ words []word }

type word struct{ folded, written string }

func parseWords(text string) *wordSet {
	words := make([]word, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		if written := strings.TrimSpace(line); written != "" && written[0] != '#' {
			words = append(words, word{fold(written), written})
		}
	}
	slices.SortStableFunc(words, func(a, b word) int { return strings.Compare(a.folded, b.folded) })
	return &wordSet{slices.CompactFunc(words, func(a, b word) bool { return a.folded == b.folded })}
}

// Bytes is vm.Sized's. Rooms share the words, so none is charged for them.
func (*wordSet) Bytes() int { return 0 }

// from returns the first folded word that is not before one, or "".
func (set *wordSet) from(folded string) string {
	index, _ := slices.BinarySearchFunc(set.words, folded, func(w word, folded string) int { return strings.Compare(w.folded, folded) })
	if index == len(set.words) {
		return ""
	}
	return set.words[index].folded
}

// lookupInstructions is about what a search costs, beyond folding its word.
const lookupInstructions = 20

var wordSetMetatable = func() *lua.LTable {
	methods := vm.NewTable(0, 4)
	add := func(name string, method func(*wordSet, *lua.LState) lua.LValue) {
		vm.SetField(methods, name, vm.Func(func(L *lua.LState) int {
			var set *wordSet
			if data, ok := L.Get(1).(*lua.LUserData); ok {
				set, _ = data.Value.(*wordSet)
			}
			if set == nil {
				L.RaiseError("call words:%s(...) with a colon, not words.%s(...)", name, name)
			}
			L.Push(method(set, L))
			return 1
		}))
	}
	add("at", func(set *wordSet, L *lua.LState) lua.LValue {
		place := L.CheckNumber(2)
		if !(place >= 1 && place <= lua.LNumber(len(set.words))) || place != lua.LNumber(int(place)) {
			return lua.LNil
		}
		return lua.LString(set.words[int(place)-1].written)
	})
	add("has", func(set *wordSet, L *lua.LState) lua.LValue {
		folded := fold(argument(L, 2, lookupInstructions))
		return lua.LBool(folded != "" && set.from(folded) == folded)
	})
	add("size", func(set *wordSet, _ *lua.LState) lua.LValue { return lua.LNumber(len(set.words)) })
	add("starts", func(set *wordSet, L *lua.LState) lua.LValue {
		folded := fold(argument(L, 2, lookupInstructions))
		return lua.LBool(len(set.words) > 0 && strings.HasPrefix(set.from(folded), folded))
	})
	metatable := vm.NewTable(0, 2)
	vm.SetField(metatable, "__index", methods)
	vm.SetField(metatable, "__metatable", lua.LString("words"))
	return metatable
}()
