package branch

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Together is room:together.
func (s *Set) Together(L *lua.LState) int {
	children, _ := s.fork(L, "room:together", false)
	for _, child := range children {
		L.Push(world.ValueAt(child.results, 0))
	}
	return len(children)
}

// First is room:first.
func (s *Set) First(L *lua.LState) int {
	if L.GetTop() < 2 {
		L.RaiseError("room:first needs at least one function")
	}
	children, winner := s.fork(L, "room:first", true)
	L.Push(lua.LNumber(slices.Index(children, winner) + 1))
	for _, result := range winner.results {
		L.Push(result)
	}
	return 1 + len(winner.results)
}

// fork runs the method's arguments as branches, in order, and waits for them.
func (s *Set) fork(L *lua.LState, method string, firstOnly bool) (children []*Branch, winner *Branch) {
	parent := s.BeginWait(L, method)
	for i := 2; i <= L.GetTop(); i++ {
		if L.Get(i).Type() != lua.LTFunction {
			L.RaiseError("%s takes functions, but argument %d is %s; wrap the code in function() ... end", method, i-1, s.World.Describe(L.Get(i)))
		}
	}
	for i := 2; i <= L.GetTop(); i++ {
		child, err := s.spawn(parent, L.Get(i))
		s.World.Must(L, err)
		children = append(children, child)
	}
	if len(children) == 0 {
		return nil, nil
	}
	parent.children = children
	j := &join{firstOnly: firstOnly}
	s.Park(L, j)
	parent.children = nil
	s.World.Must(L, j.err)
	return children, j.winner
}

// Spawn is room:spawn(f, ...). It returns a function that cancels the branch.
func (s *Set) Spawn(L *lua.LState) int {
	if L.Get(2).Type() != lua.LTFunction {
		L.RaiseError("room:spawn takes a function, not %s; wrap the code in function() ... end", s.World.Describe(L.Get(2)))
	}
	var args []lua.LValue
	for i := 3; i <= L.GetTop(); i++ {
		args = append(args, L.Get(i))
	}
	b, err := s.spawn(s.main, L.Get(2), args...)
	s.World.Must(L, err)
	b.detached, s.detached = true, append(s.detached, b)
	L.Push(vm.Func(func(L *lua.LState) int {
		vm.Of(L).HostChanges()
		// The caller may be that very branch, so it is stopped between two.
		if !b.over && !b.doomed {
			b.doomed, s.runnable = true, slices.Insert(s.runnable, 0, b)
		}
		return 0
	}))
	return 1
}

// OnCancel is moonhall.on_cancel(body, cleanup): it runs body, and runs cleanup
// only if the branch is cancelled while body waits.
func (s *Set) OnCancel(L *lua.LState) int {
	body, cleanup := L.CheckFunction(1), L.CheckFunction(2)
	if b := s.running; b != nil && s.World.Callback() == "" {
		depth := len(b.cleanups)
		b.cleanups = append(b.cleanups, cleanup)
		defer func() {
			if !b.over { // else cancel is unwinding it, and needs the list
				b.cleanups = b.cleanups[:min(depth, len(b.cleanups))]
			}
		}()
	}
	L.SetTop(0)
	L.Push(body)
	L.Call(0, lua.MultRet)
	return L.GetTop()
}

// Locals is moonhall.branch: a table that belongs to the running branch. A field
// that it lacks is read from the branch that started it.
func (s *Set) Locals(L *lua.LState) int {
	b := s.running
	if b == nil {
		if s.outside == nil {
			s.outside = &Branch{parent: s.main}
		}
		b = s.outside
	}
	L.Push(b.localTable())
	return 1
}

func (b *Branch) localTable() *lua.LTable {
	if b.locals == nil {
		b.locals = vm.NewTable(0, 0)
		if b.parent != nil {
			metatable := vm.NewTable(0, 1)
			vm.SetField(metatable, "__index", b.parent.localTable())
			b.locals.Metatable = metatable
		}
	}
	return b.locals
}
