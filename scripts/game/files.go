package game

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// What reading the rules' own files costs, in instructions.
const readBytesPerInstruction, instructionsPerListedFile = 8, 2

func moonhallRead(L *lua.LState) int {
	g := host(L)
	text, err := g.rules.Bundle.Text(L.CheckString(1))
	if err != nil {
		L.RaiseError("%s", err)
	}
	g.sandbox.Charge(L, len(text)/readBytesPerInstruction)
	L.Push(lua.LString(text))
	return 1
}

func moonhallList(L *lua.LState) int {
	g := host(L)
	g.sandbox.Charge(L, len(g.rules.Bundle.Files)*instructionsPerListedFile)
	names := g.rules.Bundle.List(L.CheckString(1))
	list := vm.NewTable(len(names), 0)
	for _, name := range names {
		list.Append(lua.LString(name))
	}
	L.Push(list)
	return 1
}
