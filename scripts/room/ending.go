package room

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// ending is how a game came out.
type ending struct {
	*core
	result  *view.Table
	winners []int
	failure *vm.Error
}

// The reasons of a forfeit.
const (
	floodFault   = "{who} sent more than a game can hold"
	junkFault    = "{who} kept making moves that the game could not take"
	leftFault    = "{who} left the game"
	absenceFault = "{who} stayed away too long"
	silenceFault = "{who} gave no answer"
)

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
	result, winners, err := e.readResult(value)
	if err != nil {
		return e.world.Sandbox.ErrorAt(e.branches.LastWait, "%v; write { winners = { player } }, or {} for a draw", err)
	}
	winners = e.demoteLeavers(result, winners)
	vm.SetField(result, "winners", e.world.PlayerList(winners))
	if reason, ok := result.RawGetString("reason").(lua.LString); ok {
		if words, _ := e.texts.Words(reason); words.IsListed() {
			vm.SetField(result, "reason", words.Value())
		}
	}
	copied, err := e.publisher.Copy("result", result, e.branches.LastWait)
	if err != nil {
		return err
	}
	e.state, e.result, e.winners = Finished, copied.(*view.Table), winners
	return nil
}

// readResult returns a copy of the rules' table, and each of its winners once.
func (e *ending) readResult(value lua.LValue) (result *lua.LTable, winners []int, err error) {
	result = vm.NewTable(0, 2)
	if value != lua.LNil {
		given, ok := value.(*lua.LTable)
		if !ok || e.seatOf(value) != nil || len(vm.List(given)) > 0 {
			return nil, nil, fmt.Errorf("the game's result is %s", e.world.Describe(value))
		}
		for key, item := range vm.Fields(given) {
			vm.Set(result, key, item)
		}
	}
	if result.RawGetString("winners") == lua.LNil {
		if result.RawGetString("winner") != lua.LNil {
			return nil, nil, errors.New("the game's result has winner but no winners")
		}
		return result, nil, nil
	}
	listed, err := e.world.SeatList("the result's winners", result.RawGetString("winners"))
	for _, number := range listed {
		if !slices.Contains(winners, number) {
			winners = append(winners, number)
		}
	}
	return result, winners, err
}

// demoteLeavers keeps whoever left from winning through the bot in their seat.
func (e *ending) demoteLeavers(result *lua.LTable, winners []int) []int {
	c := &e.conduct
	c.left |= e.seats.where(func(s *seat) bool { return s.away && !c.freeToGo(s) })
	if c.left == 0 {
		return winners
	}
	ranking := e.rankLeaversLast(result.RawGetString("ranking"))
	if ranking != nil {
		places := vm.NewTable(len(ranking), 0)
		for _, place := range ranking {
			places.Append(e.world.PlayerList(place))
		}
		vm.SetField(result, "ranking", places)
	}
	winners = slices.DeleteFunc(winners, c.left.Has)
	if len(winners) > 0 {
		return winners
	}
	vm.SetField(result, "reason", text.With(leftFault, "who", e.seats.at(e.seats.in(c.left)[0]).Name).Value())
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
}

func (e *ending) fail(err error) {
	if !errors.As(err, &e.failure) {
		e.failure = &vm.Error{Position: e.branches.LastWait, Message: err.Error()}
	}
	e.failure.Message += methodHint(e.failure)
	e.state, e.result, e.winners = Failed, nil, nil
}
