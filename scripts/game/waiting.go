package game

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Wait is a branch of the rules that now waits.
type Wait struct {
	// Stack holds its calls, innermost first. It goes on through the code that began the branch.
	Stack []vm.Frame
	// Seats are those that it has asked, and that have yet to answer.
	Seats []int
}

// Waiting lists the branches that wait.
func (g *Game) Waiting() (waits []Wait) {
	g.eachBranch(func(b *branch) {
		if len(b.children) > 0 {
			return
		}
		var wait Wait
		for _, a := range g.asks {
			if b.waitsFor == waitable(a.group) {
				wait.Seats = append(wait.Seats, a.seat.number)
			}
		}
		for ; b != nil; b = b.parent {
			if wait.Stack = append(wait.Stack, b.task.Stack()...); b.detached {
				break
			}
		}
		waits = append(waits, wait)
	})
	return waits
}

// Scopes lists the locals of the rules' files, and their globals, while the game goes on.
func (g *Game) Scopes() []vm.Scope {
	if g.sandbox == nil {
		return nil
	}
	var frames []vm.Frame
	for _, wait := range g.Waiting() {
		frames = slices.Concat(frames, wait.Stack)
	}
	return g.sandbox.Scopes(frames)
}
