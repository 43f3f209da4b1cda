package room

import (
	"path"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// What reading the rules' own files costs, in instructions.
const readBytesPerInstruction, instructionsPerListedFile = 8, 2

// readFile is moonhall.read.
func (rules *Rules) readFile(L *lua.LState, sandbox *vm.Sandbox) int {
	name := L.CheckString(1)
	shared, known := rules.data.Load(path.Clean(name))
	if !known {
		content, err := rules.Bundle.Text(name)
		if err != nil {
			L.RaiseError("%s", err)
		}
		shared, _ = rules.data.LoadOrStore(path.Clean(name), content)
	}
	content := shared.(string)
	sandbox.Charge(L, len(content)/readBytesPerInstruction)
	sandbox.AddData(content)
	return push(L, lua.LString(content))
}

// listFiles is moonhall.list.
func (rules *Rules) listFiles(L *lua.LState, sandbox *vm.Sandbox) int {
	sandbox.Charge(L, len(rules.Bundle.Files)*instructionsPerListedFile)
	names := rules.Bundle.List(L.CheckString(1))
	list := vm.NewTable(len(names), 0)
	for _, name := range names {
		list.Append(lua.LString(name))
	}
	return push(L, list)
}
