package game

import lua "github.com/yuin/gopher-lua"

// visitRoots shows the sandbox the Lua values that only Go holds, so that they
// count as the room's memory.
func (g *Game) visitRoots(show func(lua.LValue)) {
	visit := func(values ...lua.LValue) {
		for _, value := range values {
			if value != nil {
				show(value)
			}
		}
	}
	visit(g.room)
	for _, s := range g.seats {
		visit(s.table)
	}
	for _, a := range g.actions {
		visit(a.handler, a.source)
		for _, o := range a.offers {
			visit(o.validate)
			visitChoices(o.shape, visit)
		}
	}
	for _, a := range g.asks {
		visit(a.fallback, a.validate, a.bot, a.group.source)
		visitChoices(a.shape, visit)
	}
	g.eachBranch(func(b *branch) {
		if b.locals != nil {
			visit(b.locals)
		}
		for _, child := range b.children {
			visit(child.results...)
		}
	})
	for t := range g.maps.others {
		visit(t)
	}
}
