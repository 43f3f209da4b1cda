package room

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/result"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// ending is how a game came out.
type ending struct {
	*core
	result *view.Table
	// digested is the result before losers are taken out of its winners, as stored games have it.
	digested *view.Table
	winners  []int
	failure  *vm.Error
}

// The reasons of a forfeit.
const (
	floodFault   = "{who} sent more than a game can hold"
	junkFault    = "{who} kept making moves that the game could not take"
	leftFault    = "{who} left the game"
	removedFault = "{who} was removed by an operator"
	absenceFault = "{who} stayed away too long"
	silenceFault = "{who} gave no answer"
)

func whyGone(s *seat) string {
	if s.removed {
		return removedFault
	}
	return leftFault
}

// finishNow is room:finish.
func (e *ending) finishNow(L *lua.LState) int {
	e.branches.LastWait = e.world.Sandbox.Where(L)
	e.world.Must(L, e.finish(L.Get(2)))
	e.world.Sandbox.Abort(L)
	return 0
}

// failNow is moonhall.fail(problem): an error that no pcall can catch.
func (e *ending) failNow(L *lua.LState) int {
	problem := L.CheckAny(1)
	// Raising it once gives it the position and traceback of any other error.
	_, e.step.failure = e.world.Sandbox.Call(vm.Func(func(L *lua.LState) int {
		L.Error(problem, 0)
		return 0
	}))
	e.world.Sandbox.Abort(L)
	return 0
}

// finish takes the result from play or room:finish.
func (e *ending) finish(value lua.LValue) error {
	given, named, err := result.Read(&e.world, value)
	if err != nil {
		return e.world.Sandbox.ErrorAt(e.branches.LastWait, "%v; write { winners = { player } }, or {} for a draw", err)
	}
	if slip := result.Slip(&e.world, given); slip != nil {
		e.step.out.Illegal = e.world.Sandbox.ErrorAt(e.branches.LastWait, "%v", slip)
	}
	reason := given.RawGetString("reason")
	winners := e.demoteLeavers(given, named)
	sent, err := e.publishResult(given, winners)
	if err != nil {
		return err
	}
	e.digested = sent
	if len(named) == 0 && len(winners) > 0 { // a leaver saves nobody from a loss
		losers := wire.ReadVerdict(view.JSON(sent)).Losers
		winners = slices.DeleteFunc(winners, func(seat int) bool { return slices.Contains(losers, seat) })
		if len(winners) == 0 {
			vm.SetField(given, "reason", reason)
		}
		sent, err = e.publishResult(given, winners)
	}
	if err == nil {
		e.state, e.result, e.winners = Finished, sent, winners
	}
	return err
}

func (e *ending) publishResult(given *lua.LTable, winners []int) (*view.Table, error) {
	vm.SetField(given, "winners", e.world.PlayerList(winners))
	if reason, ok := given.RawGetString("reason").(lua.LString); ok {
		if words, _ := e.texts.Words(reason); words.IsListed() {
			vm.SetField(given, "reason", words.Value())
		}
	}
	copied, err := e.publisher.Copy("result", given, e.branches.LastWait)
	if err != nil {
		return nil, err
	}
	return result.WithLabelsListed(&e.texts, copied.(*view.Table)), nil
}

// demoteLeavers keeps whoever left from winning through the bot in their seat.
func (e *ending) demoteLeavers(given *lua.LTable, winners []int) []int {
	c := &e.conduct
	c.left |= e.seats.where(func(s *seat) bool { return s.away && !c.freeToGo(s) })
	if c.left == 0 {
		return winners
	}
	ranking := e.rankLeaversLast(given.RawGetString("ranking"))
	if ranking != nil {
		places := vm.NewTable(len(ranking), 0)
		for _, place := range ranking {
			places.Append(e.world.PlayerList(place))
		}
		vm.SetField(given, "ranking", places)
	}
	winners = slices.DeleteFunc(winners, c.left.Has)
	if len(winners) > 0 {
		return winners
	}
	gone := e.seats.at(e.seats.in(c.left)[0])
	vm.SetField(given, "reason", text.With(whyGone(gone), "who", gone.Name).Value())
	if len(ranking) > 1 {
		return ranking[0]
	}
	return c.heirs(e.seats)
}

// rankLeaversLast gives nil for a value that is no list of lists of players.
func (e *ending) rankLeaversLast(value lua.LValue) (ranking [][]int) {
	places, _ := e.world.List("", value)
	for _, place := range places {
		listed, err := e.world.SeatList("", place)
		if err != nil {
			return nil
		}
		if stayed := slices.DeleteFunc(listed, e.conduct.left.Has); len(stayed) > 0 {
			ranking = append(ranking, stayed)
		}
	}
	if len(places) == 0 {
		return nil
	}
	return append(ranking, e.seats.in(e.conduct.left))
}

// forfeit ends the game with one seat's loss. It runs no Lua and meets no limit,
// so it also works after a step that failed.
func (e *ending) forfeit(s *seat, fault string) {
	e.conduct.left |= s.only()
	e.state, e.failure, e.winners = Finished, nil, e.conduct.heirs(e.seats)
	var winners []view.Node
	for _, number := range e.winners {
		winners = append(winners, e.seats.at(number).Sent)
	}
	e.result = view.Object([]string{"reason", "winners"}, []view.Node{text.With(fault, "who", s.Name), view.List(winners)})
	e.digested = e.result
}

func (e *ending) fail(err error) {
	if !errors.As(err, &e.failure) {
		e.failure = &vm.Error{Position: e.branches.LastWait, Message: err.Error()}
	}
	e.failure.Message += form.MethodHint(e.failure, current.room, current.player)
	if !e.rules.Saves && strings.Contains(e.failure.Message, "field 'saved' (a nil value)") {
		e.failure.Message += "; p.saved needs saves = true in what game.lua returns"
	}
	e.state, e.result, e.winners = Failed, nil, nil
}
