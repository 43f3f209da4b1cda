package room

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/branch"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// The ways in which an ask closes, as the rules get them.
var (
	howAnswered lua.LValue = lua.LString("answered")
	howPassed   lua.LValue = lua.LString("passed")
	howTimeout  lua.LValue = lua.LString("timeout")
)

// askGroup is the asks that one call of ask, ask_all or race waits for.
type askGroup struct {
	asks    *asks
	branch  *branch.Branch
	open    int
	replies []reply // in order of arrival
	// These hear of each reply with a value, and of each without one.
	onAnswer, onPass lua.LValue
	// source is the function that keeps its asks current, or nil.
	source lua.LValue
	// wanted is how many answers end a race, and 0 for other groups.
	wanted, answered int
	hold             *timer
	// revisable says that its asks stay open after a reply, and held counts those that have one.
	revisable bool
	held      int
	// marked holds the seats that everyone is shown to have replied.
	marked world.Seats
	toAll  bool // every seat must answer, so each knows of the others' asks
}

type reply struct {
	seat       *seat
	value, how lua.LValue
}

func (as *asks) newGroup(L *lua.LState, method string) *askGroup {
	return &askGroup{asks: as, branch: as.branches.BeginWait(L, method)}
}

// askOne is p:ask.
func (as *asks) askOne(L *lua.LState, s *seat) int {
	group := as.newGroup(L, "p:ask")
	if L.Get(2).Type() == lua.LTFunction {
		group.source = L.Get(2)
	}
	spec, err := group.makeSpec(L.Get(2), s, as.branches.LastWait)
	as.world.Must(L, err)
	group.pose(s, spec)
	group.await(L)
	return push(L, group.replies[0].value, group.replies[0].how)
}

var (
	askAllKeys = []string{"on_answer", "on_pass", "live", "revise"}
	raceKeys   = []string{"n", "hold", "on_answer", "on_pass", "live"}
)

// askAll is room:ask_all.
func (as *asks) askAll(L *lua.LState) int {
	group := as.newGroup(L, "room:ask_all")
	var err error
	group.revisable = group.readOptions(L, askAllKeys, &err).Flag("revise")
	as.world.Must(L, err)
	group.poseToAll(L, "room:ask_all")
	group.await(L)

	slices.SortFunc(group.replies, func(a, b reply) int { return a.seat.Seat - b.seat.Seat })
	values, hows := as.world.MarkMap(vm.NewTable(0, 0)), as.world.MarkMap(vm.NewTable(0, 0))
	for _, r := range group.replies {
		vm.Set(values, r.seat.Table, r.value)
		vm.Set(hows, r.seat.Table, r.how)
	}
	return push(L, values, hows)
}

// race is room:race.
func (as *asks) race(L *lua.LState) int {
	group := as.newGroup(L, "room:race")
	var err error
	options := group.readOptions(L, raceKeys, &err)
	group.wanted = options.Count("n", 1, 1)
	var holdMillis int64
	if err == nil && options.Has("hold") {
		holdMillis, err = as.world.Millis("hold", options.Get("hold"))
	}
	as.world.Must(L, err)
	group.poseToAll(L, "room:race")
	if holdMillis > 0 {
		group.hold = as.timers.start(holdMillis, func() {
			group.hold = nil
			group.resumeIfDone()
		})
	}
	group.await(L)

	responders, values := vm.NewTable(group.answered, 0), as.world.MarkMap(vm.NewTable(0, 0))
	for _, r := range group.replies {
		if r.how == howAnswered {
			responders.Append(r.seat.Table)
			vm.Set(values, r.seat.Table, r.value)
		}
	}
	return push(L, responders, values)
}

func (group *askGroup) readOptions(L *lua.LState, keys []string, err *error) form.Form {
	options := L.Get(4)
	if options == lua.LNil {
		options = form.NoSettings
	}
	f := group.asks.forms.Open("the table of options", options, keys, err)
	group.onAnswer, group.onPass = f.Function("on_answer"), f.Function("on_pass")
	if f.Flag("live") {
		group.source = L.Get(3)
		if group.source.Type() != lua.LTFunction {
			f.Fail("has live = true, so the spec must be a function(p) that makes it")
		}
	}
	return f
}

// makeSpec reads a spec, or what a function makes for a seat. One that keeps its
// ask current may make none.
func (group *askGroup) makeSpec(given lua.LValue, s *seat, at vm.Position) (spec *askSpec, err error) {
	if given.Type() == lua.LTFunction {
		given, _, err = group.asks.world.Call("a function that makes an ask", given, s.Table)
		if err != nil || group.source != nil && !lua.LVAsBool(given) {
			return nil, err
		}
	}
	c, optional := group.asks.core, group.wanted > 0
	return form.Recall(&c.forms, given, form.Use{At: at, Optional: optional}, func() (*askSpec, bool, error) {
		spec, err := readAskSpec(c, given, at, optional)
		// A default that is derived is a new table, which the rules may change.
		return spec, err == nil && (spec.fallback == nil || !spec.shape.Size().Derived), err
	})
}

// poseToAll checks every spec before it opens any ask, so that a caught error
// leaves none open.
func (group *askGroup) poseToAll(L *lua.LState, method string) {
	as := group.asks
	numbers, err := as.world.SeatList("the players of "+method, L.Get(2))
	as.world.Must(L, err)
	at, given := as.branches.LastWait, L.Get(3)
	specs := make([]*askSpec, len(numbers))
	for i, number := range numbers {
		if slices.Index(numbers, number) < i {
			as.world.Must(L, fmt.Errorf("%s lists seat %d twice; use room:together to give one player two asks", method, number))
		}
		if given.Type() != lua.LTFunction && i > 0 {
			specs[i] = specs[0]
			continue
		}
		specs[i], err = group.makeSpec(given, as.seats.at(number), at)
		as.world.Must(L, err)
	}
	group.toAll = len(numbers) == len(as.seats) && group.source == nil && !slices.ContainsFunc(specs, func(spec *askSpec) bool { return spec.optional })
	for i, number := range numbers {
		group.pose(as.seats.at(number), specs[i])
	}
}

// pose asks a seat, or passes for it if there is nothing to choose.
func (group *askGroup) pose(s *seat, spec *askSpec) {
	if spec != nil && spec.worthAsking {
		group.asks.add(s, spec, group)
	} else {
		group.replies = append(group.replies, reply{s, lua.LNil, howPassed})
	}
}

func (group *askGroup) await(L *lua.LState) {
	if !group.done() {
		group.asks.branches.Park(L, group)
	}
}

func (group *askGroup) done() bool {
	return group.wanted > 0 && group.answered >= group.wanted || group.open == group.held && group.hold == nil
}

// Abandon is branch.Wait's.
func (group *askGroup) Abandon() {
	if group.open > 0 {
		group.asks.close(func(a *ask) bool { return a.group == group })
	}
	group.asks.timers.stop(group.hold)
}

// settle gives an ask its outcome, which closes it unless it may be revised.
func (a *ask) settle(value, how lua.LValue) error {
	group, as := a.group, a.group.asks
	if group.revisable && how != howTimeout {
		a.hold(value, how)
	} else {
		group.record(a, value, how)
	}
	if how != howTimeout && slices.Contains(as.rules.MarkedAsks, a.name) {
		group.marked |= a.seat.only()
	}
	if as.step.ownReply {
		as.conduct.moved |= a.seat.viewers()
	}
	if group.onAnswer != nil && value != lua.LNil {
		if _, _, err := as.world.Call("on_answer", group.onAnswer, a.seat.Table, value, how); err != nil {
			return err
		}
	}
	if group.onPass != nil && value == lua.LNil {
		if _, _, err := as.world.Call("on_pass", group.onPass, a.seat.Table, how); err != nil {
			return err
		}
	}
	group.resumeIfDone()
	return nil
}

func (group *askGroup) record(a *ask, value, how lua.LValue) {
	group.asks.close(func(other *ask) bool { return other == a })
	group.replies = append(group.replies, reply{a.seat, value, how})
	if how == howAnswered {
		group.answered++
	}
}

func (group *askGroup) resumeIfDone() {
	if !group.done() {
		return
	}
	if group.held > 0 {
		group.makeAllFinal()
	}
	as := group.asks
	for _, a := range as.open {
		if a.group == group && as.step.ownReply { // whoever lost a race has had their move
			as.conduct.moved |= a.seat.only()
		}
	}
	as.branches.Resume(group.branch)
}
