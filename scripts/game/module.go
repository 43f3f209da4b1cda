package game

import (
	"cmp"
	"io/fs"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/lib"
	"github.com/moonhall/moonhall/scripts/vm"
)

// These hold the Lua modules that come with Moonhall, which are part of a runtime.
var (
	library       = vm.NewProgram(func(path string) ([]byte, error) { return fs.ReadFile(lib.Modules, path) })
	legacyLibrary = vm.NewProgram(lib.ReadRuntime1)
)

func (g *Game) library() *vm.Program {
	if g.legacy() {
		return legacyLibrary
	}
	return library
}

// module makes require("moonhall").
func (g *Game) module(name string) lua.LValue {
	if name != "moonhall" {
		return nil
	}
	module := vm.NewTable(0, 4)
	vm.SetField(module, "map", vm.Func(moonhallMap))
	vm.SetField(module, "on_cancel", vm.Func(moonhallOnCancel))
	vm.SetField(module, "branch", vm.Func(moonhallBranch))
	vm.SetField(module, "fail", vm.Func(moonhallFail))
	if !g.legacy() {
		vm.SetField(module, "budget", vm.Func(moonhallBudget))
		vm.SetField(module, "no_undo", vm.Func(moonhallNoUndo))
		vm.SetField(module, "read", vm.Func(moonhallRead))
		vm.SetField(module, "list", vm.Func(moonhallList))
		vm.SetField(module, "text", vm.Func(moonhallText))
	}
	return module
}

// NewSandbox returns Lua outside any game, for tests. It can require what the
// rules can, and what modules makes.
func (r *Rules) NewSandbox(limits vm.Limits, modules func(name string) lua.LValue, printLine func(string)) *vm.Sandbox {
	g := &Game{rules: r, limits: Limits{Limits: limits}}
	g.sandbox = vm.New(vm.Config{
		Program: r.program, Library: library, Limits: limits, Random: vm.NewRandom(Seed{}), Print: printLine,
		Modules: func(name string) lua.LValue { return cmp.Or(g.module(name), modules(name)) },
	})
	g.sandbox.SetHost(g)
	return g.sandbox
}

// mapMarks tells which tables are sent as objects. Most carry the mark as their
// metatable, which costs nothing once they are garbage; those that have another
// metatable are listed.
type mapMarks struct {
	metatable *lua.LTable
	others    map[*lua.LTable]bool
}

func (g *Game) markMap(t *lua.LTable) *lua.LTable {
	if g.maps.metatable == nil {
		g.maps.metatable = vm.NewTable(0, 0)
	}
	if g.sandbox.Touch(t); t.Metatable == lua.LNil {
		t.Metatable = g.maps.metatable
	} else if !g.isMap(t) {
		if g.maps.others == nil {
			g.maps.others = map[*lua.LTable]bool{}
		}
		g.maps.others[t] = true
	}
	return t
}

func (g *Game) isMap(t *lua.LTable) bool {
	metatable, ok := t.Metatable.(*lua.LTable)
	return ok && (metatable == g.maps.metatable || g.maps.others[t])
}

func moonhallMap(L *lua.LState) int {
	t := vm.NewTable(0, 0)
	if L.Get(1) != lua.LNil {
		t = L.CheckTable(1)
	}
	L.Push(host(L).markMap(t))
	return 1
}
