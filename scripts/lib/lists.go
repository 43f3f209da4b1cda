package lib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// These take a list, and a function or an item. moonhall/lists.lua says what they do.

// resultList pushes a new list, where it cannot be taken for an argument that was left out.
func resultList(n vm.Native) *lua.LTable {
	n.Push(lua.LNil, lua.LNil)
	return n.PushList(0)
}

func filter(n vm.Native) int {
	kept := resultList(n)
	for _, item := range n.Items(1) {
		if lua.LVAsBool(n.CallArgument(2, item)) {
			n.Append(kept, item)
		}
	}
	return 1
}

func mapItems(n vm.Native) int {
	changed := resultList(n)
	for place, item := range n.Items(1) {
		n.Set(changed, place, n.CallArgument(2, item))
	}
	return 1
}

func find(n vm.Native) int {
	for _, item := range n.Items(1) {
		if lua.LVAsBool(n.CallArgument(2, item)) {
			return n.Push(item)
		}
	}
	return n.Push(lua.LNil)
}

func index(n vm.Native) int {
	wanted := n.Argument(2)
	for place, item := range n.Items(1) {
		if n.Equal(item, wanted) {
			return n.Push(place)
		}
	}
	return n.Push(lua.LNil)
}

var lowest lua.LValue = lua.LNumber(math.Inf(-1))

func best(n vm.Native) int {
	highest, leaders := lowest, resultList(n)
	for _, item := range n.Items(1) {
		value := n.CallArgument(2, item)
		if n.Less(highest, value) {
			n.Pop(1)
			highest, leaders = value, n.PushList(0)
		}
		if value == highest {
			n.Append(leaders, item)
		}
	}
	return 1
}
