package game

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// branch is one line of the rules that can wait: play itself, or a function
// given to room:together, room:first or room:spawn.
type branch struct {
	task     *vm.Task
	parent   *branch
	children []*branch
	// waitsFor is nil while the branch runs or is about to.
	waitsFor waitable
	over     bool
	// detached says that nobody waits for it, and doomed that it is to be cancelled.
	detached, doomed bool
	results          []lua.LValue
	// cleanups are those of the moonhall.on_cancel calls that it is inside.
	cleanups []lua.LValue
	locals   *lua.LTable
}

// waitable is what a branch waits for.
type waitable interface {
	// abandon closes what is still open, once the branch waits no more.
	abandon(g *Game)
}

// join is the wait of a branch for its children.
type join struct {
	firstOnly bool
	winner    *branch
	err       error
}

func (*join) abandon(*Game) {}

// each visits b and the branches below it that are not over.
func (b *branch) each(visit func(*branch)) {
	if b == nil || b.over {
		return
	}
	visit(b)
	for _, child := range b.children {
		child.each(visit)
	}
}

func (g *Game) spawn(parent *branch, fn lua.LValue, args ...lua.LValue) (*branch, error) {
	task, err := g.sandbox.Spawn(fn, args...)
	if err != nil {
		return nil, err
	}
	b := &branch{task: task, parent: parent}
	g.runnable = append(g.runnable, b)
	return b, nil
}

// beginWait returns the branch that is about to wait in a method.
func (g *Game) beginWait(L *lua.LState, method string) *branch {
	if g.cannotWait != "" || !g.sandbox.CanPark() {
		what := g.cannotWait
		if what == "" {
			what = "this code"
		}
		L.RaiseError("%s cannot wait, but calls %s; wait in a branch from room:spawn, or let play go on from room:wait and room:wake", what, method)
	}
	g.lastWait = g.sandbox.Where(L)
	return g.running
}

func (g *Game) park(L *lua.LState, reason waitable) {
	g.running.waitsFor = reason
	g.sandbox.Park(L)
}

// resume ends a branch's wait. It runs when the code now running waits or ends.
func (g *Game) resume(b *branch) {
	g.stopWaiting(b)
	g.runnable = append(g.runnable, b)
}

func (g *Game) stopWaiting(b *branch) {
	if b.waitsFor != nil {
		b.waitsFor.abandon(g)
		b.waitsFor = nil
	}
}

func (g *Game) runBranches() error {
	for len(g.runnable) > 0 && g.state == Playing {
		b := g.runnable[0]
		g.runnable = slices.Delete(g.runnable, 0, 1)
		if b.over {
			continue
		}
		if b.doomed {
			g.forgetDetached(b)
			if err := g.cancel(b); err != nil {
				return err
			}
			continue
		}
		g.running, g.step.handler = b, nil
		done, results, err := b.task.Resume()
		g.running = nil
		if done || err != nil {
			if err := g.branchEnded(b, results, err); err != nil {
				return err
			}
		}
	}
	return nil
}

// branchEnded passes a branch's results, or its error, to whoever waits for it.
func (g *Game) branchEnded(b *branch, results []lua.LValue, err error) error {
	b.over, b.results = true, results
	if b.detached {
		b.results = nil
		g.forgetDetached(b)
		return err
	}
	var scriptError *vm.Error
	if err != nil && (b.parent == nil || !errors.As(err, &scriptError) || scriptError.Limit != "") {
		return err
	}
	if b.parent == nil {
		g.lastWait = g.blame(g.play)
		return g.finish(valueAt(results, 0))
	}
	j := b.parent.waitsFor.(*join)
	j.winner, j.err = b, err
	if err == nil && !j.firstOnly && slices.ContainsFunc(b.parent.children, func(c *branch) bool { return !c.over }) {
		return nil
	}
	for _, sibling := range b.parent.children {
		if err := g.cancel(sibling); err != nil {
			return err
		}
	}
	g.resume(b.parent)
	return nil
}

// cancel stops a branch where it waits, and runs its clean-ups from the inside out.
func (g *Game) cancel(b *branch) error {
	if b.over {
		return nil
	}
	b.over = true
	for _, child := range b.children {
		if err := g.cancel(child); err != nil {
			return err
		}
	}
	g.stopWaiting(b)
	b.task.Stop()
	g.running = b
	defer func() { g.running = nil }()
	for _, cleanup := range slices.Backward(b.cleanups) {
		if _, _, err := g.callback("the clean-up of a cancelled branch", cleanup); err != nil {
			return err
		}
	}
	return nil
}

func roomTogether(L *lua.LState) int {
	g := checkRoom(L, "together")
	children, _ := g.fork(L, "room:together", false)
	for _, child := range children {
		L.Push(valueAt(child.results, 0))
	}
	return len(children)
}

func roomFirst(L *lua.LState) int {
	g := checkRoom(L, "first")
	if L.GetTop() < 2 {
		L.RaiseError("room:first needs at least one function")
	}
	children, winner := g.fork(L, "room:first", true)
	L.Push(lua.LNumber(slices.Index(children, winner) + 1))
	for _, result := range winner.results {
		L.Push(result)
	}
	return 1 + len(winner.results)
}

// fork runs the method's arguments as branches, in order, and waits for them.
func (g *Game) fork(L *lua.LState, method string, firstOnly bool) (children []*branch, winner *branch) {
	parent := g.beginWait(L, method)
	for i := 2; i <= L.GetTop(); i++ {
		if L.Get(i).Type() != lua.LTFunction {
			L.RaiseError("%s takes functions, but argument %d is %s; wrap the code in function() ... end", method, i-1, g.describe(L.Get(i)))
		}
	}
	for i := 2; i <= L.GetTop(); i++ {
		child, err := g.spawn(parent, L.Get(i))
		g.must(L, err)
		children = append(children, child)
	}
	if len(children) == 0 {
		return nil, nil
	}
	parent.children = children
	j := &join{firstOnly: firstOnly}
	g.park(L, j)
	parent.children = nil
	g.must(L, j.err)
	return children, j.winner
}

// moonhallOnCancel is on_cancel(body, cleanup): it runs body, and runs cleanup
// only if the branch is cancelled while body waits.
func moonhallOnCancel(L *lua.LState) int {
	g, body, cleanup := host(L), L.CheckFunction(1), L.CheckFunction(2)
	if b := g.running; b != nil && g.cannotWait == "" {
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

// moonhallBranch returns a table that belongs to the running branch. A field
// that it lacks is read from the branch that started it.
func moonhallBranch(L *lua.LState) int {
	g := host(L)
	b := g.running
	if b == nil {
		// What a step runs outside any branch, such as a handler, is a short branch off play.
		if g.step.outside == nil {
			g.step.outside = &branch{parent: g.main}
		}
		b = g.step.outside
	}
	L.Push(b.localTable())
	return 1
}

func (b *branch) localTable() *lua.LTable {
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
