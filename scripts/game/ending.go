package game

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

func roomFinish(L *lua.LState) int {
	g := checkRoom(L, "finish")
	g.lastWait = g.sandbox.Where(L)
	g.must(L, g.finish(L.Get(2)))
	g.sandbox.Abort(L)
	return 0
}

// moonhallFail is fail(problem): an error that no pcall can catch.
func moonhallFail(L *lua.LState) int {
	g, problem := host(L), L.CheckAny(1)
	// Raising it once gives it the position and traceback of any other error.
	_, g.step.failure = g.sandbox.Call(vm.Func(func(L *lua.LState) int {
		L.Error(problem, 0)
		return 0
	}))
	g.sandbox.Abort(L)
	return 0
}

// finish takes the result from play or room:finish.
func (g *Game) finish(value lua.LValue) error {
	const mend = "write { winners = { player } }, or {} for a draw"
	result := vm.NewTable(0, 2)
	if value != lua.LNil {
		given, ok := value.(*lua.LTable)
		if !ok || g.seatOf(value) != nil || len(vm.List(given)) > 0 {
			return g.sandbox.ErrorAt(g.lastWait, "the game's result is %s; %s", g.describe(value), mend)
		}
		for key, item := range vm.Fields(given) {
			vm.Set(result, key, item)
		}
	}
	winners := result.RawGetString("winners")
	if winners == lua.LNil {
		if result.RawGetString("winner") != lua.LNil {
			return g.sandbox.ErrorAt(g.lastWait, "the game's result has winner but no winners; %s", mend)
		}
		winners = vm.NewTable(0, 0)
	}
	seats, err := g.seatList("the result's winners", winners)
	if err != nil {
		return g.sandbox.ErrorAt(g.lastWait, "%v; %s", err, mend)
	}
	var unique []*seat
	for _, s := range seats {
		if !slices.Contains(unique, s) {
			unique = append(unique, s)
		}
	}
	vm.SetField(result, "winners", playerList(g.demoteLeavers(result, unique)))
	if reason, ok := result.RawGetString("reason").(lua.LString); ok {
		if words, _ := g.wording(reason); words != string(reason) {
			vm.SetField(result, "reason", newText(words))
		}
	}
	copied, err := g.copyValue("result", result, g.lastWait)
	if err != nil {
		return err
	}
	g.state, g.result = Finished, copied.(*composite)
	return nil
}

// Winners lists the winning seats of a finished game.
func (g *Game) Winners() []int {
	var seats []int
	if g.result != nil {
		for _, winner := range g.result.values[slices.Index(g.result.keys, "winners")].(*composite).values {
			seats = append(seats, int(winner.(lua.LNumber)))
		}
	}
	return seats
}

// fail ends the game with an error. Nothing that the step did is shown: it
// stopped half-way, perhaps with a secret in the open.
func (g *Game) fail(err error) {
	g.step.failedWith = err
	if !errors.As(err, &g.failure) {
		g.failure = &vm.Error{Position: g.lastWait, Message: err.Error()}
	}
	g.failure.Message += methodHint(g.failure)
	g.state, g.result = Failed, nil
	g.step.events, g.step.log, g.step.patch = nil, nil, nil
	for _, s := range g.seats {
		s.patch, s.sight = nil, s.before
	}
	g.public, g.channels, g.step.channelsChanged = g.step.publicBefore, g.step.channelsBefore, 0
	for _, item := range slices.Backward(g.step.overwritten) {
		*item.slot = item.old
	}
	g.conduct, g.step.released = g.step.conductBefore, 0
	g.step.out.Calls, g.step.out.Refusal, g.step.out.ControlChanged = nil, nil, false
	if g.failure.Limit != "" || g.step.botFailed {
		g.step.out.Entry.Overrun = g.failure.Error()
	}
}

// end closes whatever is open. Every seat is told alike, whether or not it had
// an ask.
func (g *Game) end() {
	g.keepLog()
	g.asks, g.timers, g.sleepers, g.calls, g.actions = nil, nil, nil, nil, nil
	g.step.ended = true
	if g.closeSandbox(); !g.keepsTwin {
		g.Close()
	}
}
