package lib

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/vm/number"
)

const (
	// win is a win's score, less the moves that it takes, so that a bot hurries to win and puts off losing.
	win      = 1 << 40
	maxDepth = 100
	// What a search's own work costs in instructions: for a position, and for weighing a move in it.
	positionCost, moveCost = 60, 4
)

// The keys of a model, a state and a node.
var (
	movesKey, playKey, scoreKey, undoKey lua.LValue = lua.LString("moves"), lua.LString("play"), lua.LString("score"), lua.LString("undo")
	turnKey                              lua.LValue = lua.LString("turn")
)

// model is a designer's SearchModel, during a call.
type model struct {
	vm.Native
	table lua.LValue
}

func (m model) advance(state, move lua.LValue) lua.LValue {
	after := m.Call(m.Index(m.table, playKey), state, move)
	if lua.LVAsBool(m.Index(m.table, undoKey)) {
		return state
	}
	if !lua.LVAsBool(after) {
		m.Fail("the model's play must return the next state, unless the model has an undo")
	}
	return after
}

func (m model) score(state, who lua.LValue, over bool) float64 {
	given := m.Call(m.Index(m.table, scoreKey), state, who, lua.LBool(over))
	value, ok := given.(lua.LNumber)
	if !ok {
		m.Fail("the model's score must return a number, not " + m.ToString(given).String())
	}
	return float64(value)
}

func advance(n vm.Native) int {
	return n.Push(model{n, n.Argument(1)}.advance(n.Argument(2), n.Argument(3)))
}

func score(n vm.Native) int {
	return n.Push(n.Number(model{n, n.Argument(1)}.score(n.Argument(2), n.Argument(3), lua.LVAsBool(n.Argument(4)))))
}

// alphaBeta is one search. It pushes the states and moves on its way, so that they count as the room's memory.
type alphaBeta struct {
	model
	// me moves at the root, and spent says whether the budget is. undo and urgent are the model's.
	me, spent, undo, urgent lua.LValue
	// refutations has, by ply, the move that last cut the search short; it often does again.
	refutations *lua.LTable
	// unfinished says that the search reached its depth somewhere.
	stopped, unfinished bool
}

// deepen searches one move deeper each time. It returns the best of a root's moves,
// and the depth and the score of the deepest search that it finished.
func deepen(n vm.Native) int {
	root, moves := n.Argument(2), slices.Clone(vm.List(n.Argument(3).(*lua.LTable)))
	s := alphaBeta{model: model{n, n.Argument(1)}, me: n.Argument(4), spent: n.Argument(5), undo: n.Argument(6), urgent: n.Argument(7)}
	deepest, finished, found := float64(maxDepth), 0, lua.LNil
	if depth, given := n.Argument(8).(lua.LNumber); given {
		deepest = min(deepest, float64(depth))
	}
	s.refutations = n.PushList(0)
	for depth := 1; float64(depth) <= deepest; depth++ {
		best := s.sortRoot(root, moves, depth)
		if s.stopped {
			break
		}
		decided := math.Abs(best) > win/2
		if decided {
			best = math.Copysign(math.Inf(1), best)
		}
		finished, found = depth, n.Number(best)
		if decided || !s.unfinished {
			break
		}
	}
	return n.Push(moves[0], n.Number(float64(finished)), found)
}

// sortRoot puts each move first that is better than those before it, and returns the best's value.
func (s *alphaBeta) sortRoot(root lua.LValue, moves []lua.LValue, depth int) (best float64) {
	best, s.unfinished = math.Inf(-1), false
	for i, move := range moves {
		value := s.try(root, move, depth-1, 1, best, math.Inf(1))
		if s.stopped {
			break
		}
		if value > best {
			s.Charge(i / 64)
			copy(moves[1:], moves[:i])
			best, moves[0] = value, move
		}
	}
	return best
}

func (s *alphaBeta) isMine(state lua.LValue) bool { return s.Equal(s.Index(state, turnKey), s.me) }

// try returns what a move is worth to the side that makes it.
func (s *alphaBeta) try(state, move lua.LValue, depth, ply int, alpha, beta float64) (value float64) {
	s.Charge(positionCost)
	mine, after := s.isMine(state), s.advance(state, move)
	s.Push(after)
	if s.isMine(after) == mine {
		value = s.valueOf(after, depth, ply, alpha, beta)
	} else {
		value = -s.valueOf(after, depth, ply, -beta, -alpha)
	}
	s.Pop(1)
	if lua.LVAsBool(s.undo) {
		s.Call(s.undo, state, move)
	}
	return value
}

func (s *alphaBeta) valueOf(state lua.LValue, depth, ply int, alpha, beta float64) float64 {
	s.stopped = s.stopped || lua.LVAsBool(s.Call(s.spent))
	if s.stopped {
		return 0
	}
	moves, best, first := lua.LValue(lua.LFalse), math.Inf(-1), 1
	if depth > 0 {
		moves = s.Call(s.Index(s.table, movesKey), state)
	}
	if lua.LVAsBool(moves) && s.Length(moves) > 0 {
		if s.Length(moves) == 1 && ply < maxDepth { // a forced move costs little
			depth++
		}
		first = s.placeOfRefutation(moves, ply)
	} else {
		best = s.judge(state, depth > 0, ply)
		if depth > 0 {
			return best
		}
		s.unfinished = true
		if !lua.LVAsBool(s.urgent) || best >= beta || ply >= maxDepth {
			return best
		}
		moves = s.Call(s.urgent, state)
	}
	s.Push(moves)
	for i := range s.Length(moves) {
		move := s.item(moves, placeInTurn(i+1, first))
		if best > alpha {
			alpha = best
		}
		if value := s.try(state, move, depth-1, ply+1, alpha, beta); value > best {
			best = value
		}
		if best >= beta || s.stopped {
			if depth > 0 {
				s.Set(s.refutations, s.Number(float64(ply)), move)
			}
			break
		}
	}
	s.Pop(1)
	return best
}

// placeInTurn is the place of the move to try nth, if one goes first and the others keep their order.
func placeInTurn(nth, first int) int {
	switch {
	case nth == 1:
		return first
	case nth <= first:
		return nth - 1
	}
	return nth
}

func (s *alphaBeta) item(list lua.LValue, place int) lua.LValue {
	return s.Index(list, s.Number(float64(place)))
}

// placeOfRefutation gives 1 if it is not among the moves.
func (s *alphaBeta) placeOfRefutation(moves lua.LValue, ply int) (place int) {
	place, refutation := 1, s.item(s.refutations, ply)
	for i, count := 2, s.Length(moves); i <= count; i++ {
		s.Charge(moveCost)
		if s.Equal(s.item(moves, i), refutation) {
			place = i
		}
	}
	return place
}

// judge scores a state for the side that moves there.
func (s *alphaBeta) judge(state lua.LValue, over bool, ply int) float64 {
	value := s.score(state, s.me, over)
	if value >= win {
		value = float64(win - int64(ply))
	} else if value <= -win {
		value = float64(int64(ply) - win)
	}
	if !s.isMine(state) {
		return -value
	}
	return value
}

// promising takes a SearchNode of a Monte Carlo tree.
func promising(n vm.Native) int {
	node := n.Argument(1).(*lua.LTable)
	list := func(name string) []lua.LValue { return vm.List(node.RawGetString(name).(*lua.LTable)) }
	visits, points := list("visits"), list("points")
	if len(visits) < len(list("moves")) {
		return n.Push(n.Number(float64(len(visits) + 1)))
	}
	n.Charge(positionCost/2 + len(visits)*moveCost)
	best, highest, curiosity := 0, -1.0, number.Log(float64(node.RawGetString("total").(lua.LNumber)))
	for i := range visits {
		tries := float64(visits[i].(lua.LNumber))
		if bound := float64(points[i].(lua.LNumber))/tries + math.Sqrt(curiosity/tries); bound > highest {
			best, highest = i, bound
		}
	}
	return n.Push(n.Number(float64(best + 1)))
}

// likeliest takes a table and a number.
func likeliest(n vm.Native) int {
	weights := vm.List(n.Argument(1).(*lua.LTable))
	count := min(float64(n.Argument(2).(lua.LNumber)), float64(len(weights)))
	n.Charge(len(weights) / 2)
	best, least := make([]int, 0, 16), lua.LNumber(0)
	for i := 0; i < len(weights) && count >= 1; i++ {
		weight, ok := weights[i].(lua.LNumber)
		if !ok {
			n.Fail("likeliest takes a list of numbers, and this one holds a " + weights[i].Type().String())
		}
		if weight > least {
			place := len(best)
			for place > 0 && weights[best[place-1]].(lua.LNumber) < weight {
				place--
			}
			n.Charge(1 + (len(best)-place)/2)
			best = slices.Insert(best, place, i)
			if len(best) >= int(count) {
				best = best[:int(count)]
				least = weights[best[len(best)-1]].(lua.LNumber)
			}
		}
	}
	places := n.PushList(len(best))
	for _, i := range best {
		n.Append(places, n.Number(float64(i+1)))
	}
	return 1
}
