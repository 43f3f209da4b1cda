// Package branch runs the lines of a game's rules that can wait: play itself, and the
// functions given to room:together, room:first and room:spawn. It does not know what they wait for.
package branch

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Branch is one line of the rules.
type Branch struct {
	task     *vm.Task
	parent   *Branch
	children []*Branch
	// waitsFor is nil while the branch runs or is about to.
	waitsFor Wait
	over     bool
	// detached says that nobody waits for it, and doomed that it is to be cancelled.
	detached, doomed bool
	results          []lua.LValue
	// cleanups are those of the moonhall.on_cancel calls that it is inside.
	cleanups []lua.LValue
	locals   *lua.LTable
}

// Wait is what a branch waits for.
type Wait interface {
	// Abandon closes what is still open, once the branch waits no more.
	Abandon()
}

// join is the wait of a branch for its children.
type join struct {
	firstOnly bool
	winner    *Branch
	err       error
}

func (*join) Abandon() {}

// Set is the branches of one game. They take turns: each runs until it waits.
type Set struct {
	World *world.World
	// LastWait is where the rules last left off.
	LastWait vm.Position

	main, running      *Branch
	runnable, detached []*Branch
	// outside stands for what a step runs outside any branch, such as a handler.
	outside *Branch
}

// Start makes the main branch, whose end is the game's.
func (s *Set) Start(play lua.LValue, args ...lua.LValue) (err error) {
	s.main, err = s.spawn(nil, play, args...)
	return err
}

// BeginStep forgets what the last step kept for itself.
func (s *Set) BeginStep() { s.outside = nil }

// Clear lets go of every branch, once the sandbox is closed.
func (s *Set) Clear() { *s = Set{World: s.World, LastWait: s.LastWait} }

func (s *Set) spawn(parent *Branch, fn lua.LValue, args ...lua.LValue) (*Branch, error) {
	task, err := s.World.Sandbox.Spawn(fn, args...)
	if err != nil {
		return nil, err
	}
	b := &Branch{task: task, parent: parent}
	s.runnable = append(s.runnable, b)
	return b, nil
}

// BeginWait returns the branch that is about to wait in a method.
func (s *Set) BeginWait(L *lua.LState, method string) *Branch {
	if what := s.World.Callback(); what != "" || !s.World.Sandbox.CanPark() {
		if what == "" {
			what = "this code"
		}
		L.RaiseError("%s cannot wait, but calls %s; wait in a branch from room:spawn, or let play go on from room:wait and room:wake", what, method)
	}
	s.LastWait = s.World.Sandbox.Where(L)
	return s.running
}

// Park returns once the running branch has been resumed.
func (s *Set) Park(L *lua.LState, reason Wait) {
	s.running.waitsFor = reason
	s.World.Sandbox.Park(L)
}

// Resume ends a branch's wait. It runs when the code now running waits or ends.
func (s *Set) Resume(b *Branch) {
	b.stopWaiting()
	s.runnable = append(s.runnable, b)
}

func (b *Branch) stopWaiting() {
	if b.waitsFor != nil {
		b.waitsFor.Abandon()
		b.waitsFor = nil
	}
}

// Runnable says whether any branch can go on.
func (s *Set) Runnable() bool { return len(s.runnable) > 0 }

// Run lets the branches go on until all wait. If the main one ends, it returns what that returned.
func (s *Set) Run() (result lua.LValue, err error) {
	for s.Runnable() {
		b := s.runnable[0]
		s.runnable = slices.Delete(s.runnable, 0, 1)
		switch {
		case b.over:
		case b.doomed:
			s.forgetDetached(b)
			err = s.cancel(b)
		default:
			err = s.run(b)
		}
		if err != nil {
			return nil, err
		}
		if s.main.over {
			return world.ValueAt(s.main.results, 0), nil
		}
	}
	return nil, nil
}

// run passes a branch's results, or its error, to whoever waits for it.
func (s *Set) run(b *Branch) error {
	s.running = b
	done, results, err := b.task.Resume()
	s.running = nil
	if !done && err == nil {
		return nil
	}
	b.over = true
	if b.detached {
		s.forgetDetached(b)
		return err
	}
	b.results = results
	scriptError, catchable := errors.AsType[*vm.Error](err)
	if b.parent == nil || err != nil && (!catchable || scriptError.Limit != "") {
		return err
	}
	j := b.parent.waitsFor.(*join)
	j.winner, j.err = b, err
	if err == nil && !j.firstOnly && slices.ContainsFunc(b.parent.children, func(c *Branch) bool { return !c.over }) {
		return nil
	}
	for _, sibling := range b.parent.children {
		if err := s.cancel(sibling); err != nil {
			return err
		}
	}
	s.Resume(b.parent)
	return nil
}

// cancel stops a branch where it waits, and runs its clean-ups from the inside out.
func (s *Set) cancel(b *Branch) error {
	if b.over {
		return nil
	}
	b.over = true
	for _, child := range b.children {
		if err := s.cancel(child); err != nil {
			return err
		}
	}
	b.stopWaiting()
	b.task.Stop()
	s.running = b
	defer func() { s.running = nil }()
	for _, cleanup := range slices.Backward(b.cleanups) {
		if _, _, err := s.World.Call("the clean-up of a cancelled branch", cleanup); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) forgetDetached(b *Branch) {
	s.detached = slices.DeleteFunc(s.detached, func(other *Branch) bool { return other == b })
}

// each visits all that are not over.
func (s *Set) each(visit func(*Branch)) {
	s.main.each(visit)
	for _, b := range s.detached {
		b.each(visit)
	}
}

func (b *Branch) each(visit func(*Branch)) {
	if b == nil || b.over {
		return
	}
	visit(b)
	for _, child := range b.children {
		child.each(visit)
	}
}

// VisitWaiting shows what each innermost branch waits for, and its calls, innermost first.
// Those go on through the code that began the branch.
func (s *Set) VisitWaiting(visit func(reason Wait, stack []vm.Frame)) {
	s.each(func(innermost *Branch) {
		if len(innermost.children) > 0 {
			return
		}
		var stack []vm.Frame
		for b := innermost; b != nil; b = b.parent {
			stack = append(stack, b.task.Stack()...)
			if b.detached {
				break
			}
		}
		visit(innermost.waitsFor, stack)
	})
}

// VisitValues shows the Lua values that only the branches hold.
func (s *Set) VisitValues(visit func(...lua.LValue)) {
	s.each(func(b *Branch) {
		if b.locals != nil {
			visit(b.locals)
		}
		for _, child := range b.children {
			visit(child.results...)
		}
	})
}
