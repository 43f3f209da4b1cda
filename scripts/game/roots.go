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
		visit(a.handler, a.validate)
		visitChoices(a.shape, visit)
	}
	for _, a := range g.asks {
		visit(a.fallback, a.validate, a.bot)
		visitChoices(a.shape, visit)
	}
	g.main.each(func(b *branch) {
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
