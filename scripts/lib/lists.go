package lib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// These take a list, and a function or an item. moonhall/lists.lua says what they do.

func filter(n vm.Native) int {
	test, kept := n.Argument(2), n.PushList(0)
	for _, item := range n.Items(1) {
		if lua.LVAsBool(n.Call(test, item)) {
			n.Append(kept, item)
		}
	}
	return 1
}

func mapItems(n vm.Native) int {
	change, changed := n.Argument(2), n.PushList(0)
	for place, item := range n.Items(1) {
		n.Set(changed, place, n.Call(change, item))
	}
	return 1
}

func find(n vm.Native) int {
	test := n.Argument(2)
	for _, item := range n.Items(1) {
		if lua.LVAsBool(n.Call(test, item)) {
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
	score, highest, leaders := n.Argument(2), lowest, n.PushList(0)
	for _, item := range n.Items(1) {
		value := n.Call(score, item)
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
