package game

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// roomSpawn is room:spawn(f, ...). It returns a function that cancels the branch.
func roomSpawn(L *lua.LState) int {
	g := checkRoom(L, "spawn")
	if L.Get(2).Type() != lua.LTFunction {
		L.RaiseError("room:spawn takes a function, not %s; wrap the code in function() ... end", g.describe(L.Get(2)))
	}
	var args []lua.LValue
	for i := 3; i <= L.GetTop(); i++ {
		args = append(args, L.Get(i))
	}
	b, err := g.spawn(g.main, L.Get(2), args...)
	g.must(L, err)
	b.detached, g.detached = true, append(g.detached, b)
	L.Push(vm.Func(func(*lua.LState) int {
		// The caller may be that very branch, so it is stopped between two.
		if !b.over && !b.doomed {
			b.doomed, g.runnable = true, slices.Insert(g.runnable, 0, b)
		}
		return 0
	}))
	return 1
}

func (g *Game) forgetDetached(b *branch) {
	g.detached = slices.DeleteFunc(g.detached, func(other *branch) bool { return other == b })
}

// eachBranch visits all that are not over.
func (g *Game) eachBranch(visit func(*branch)) {
	g.main.each(visit)
	for _, b := range g.detached {
		b.each(visit)
	}
}
