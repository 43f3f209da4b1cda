package game

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// askGroup is the asks that one call of ask, ask_all or race waits for.
type askGroup struct {
	branch   *branch
	open     int
	replies  []reply // in order of arrival
	onAnswer lua.LValue
	// source is the function that keeps its asks current, or nil.
	source lua.LValue
	// wanted is how many answers end a race, and 0 for other groups.
	wanted, answered int
	hold             *timer
}

type reply struct {
	seat       *seat
	value, how lua.LValue
}

func (group *askGroup) done() bool {
	return group.wanted > 0 && group.answered >= group.wanted || group.open == 0 && group.hold == nil
}

func (group *askGroup) abandon(g *Game) {
	if group.open > 0 {
		g.closeAsks(func(a *ask) bool { return a.group == group })
	}
	g.stopTimer(group.hold)
}

// settle closes an ask with its outcome.
func (g *Game) settle(a *ask, value, how lua.LValue) error {
	group := a.group
	g.recordReply(a, value, how)
	if g.step.ownReply {
		g.conduct.moved |= only(a.seat.number) | only(a.seat.playedBy)
	}
	if group.onAnswer != nil && value != lua.LNil {
		if _, _, err := g.callback("on_answer", group.onAnswer, a.seat.table, value, how); err != nil {
			return err
		}
	}
	g.resumeIfDone(group)
	return nil
}

func (g *Game) recordReply(a *ask, value, how lua.LValue) {
	g.closeAsks(func(other *ask) bool { return other == a })
	a.group.replies = append(a.group.replies, reply{a.seat, value, how})
	if how == howAnswered {
		a.group.answered++
	}
}

func (g *Game) resumeIfDone(group *askGroup) {
	if !group.done() {
		return
	}
	for _, a := range g.asks {
		if a.group == group && g.step.ownReply { // whoever lost a race has had their move
			g.conduct.moved |= only(a.seat.number)
		}
	}
	g.resume(group.branch)
}

// makeAskSpec reads a spec, or what a function makes for a seat. One that keeps its
// ask current may make none.
func (g *Game) makeAskSpec(given lua.LValue, s *seat, at vm.Position, group *askGroup) (spec *askSpec, err error) {
	if given.Type() == lua.LTFunction {
		given, _, err = g.callback("a function that makes an ask", given, s.table)
		if err != nil || group.source != nil && !lua.LVAsBool(given) {
			return nil, err
		}
	}
	return g.readAskSpec(given, at, group.wanted > 0)
}

// pose asks a seat, or passes for it if there is nothing to choose.
func (g *Game) pose(s *seat, spec *askSpec, group *askGroup) {
	if spec != nil && spec.worthAsking() {
		g.openAsk(s, spec, group)
	} else {
		group.replies = append(group.replies, reply{s, lua.LNil, howPassed})
	}
}

func (g *Game) await(L *lua.LState, group *askGroup) {
	if !group.done() {
		g.park(L, group)
	}
}

func playerAsk(L *lua.LState) int {
	g, s := checkPlayer(L, "ask")
	group := &askGroup{branch: g.beginWait(L, "p:ask")}
	if L.Get(2).Type() == lua.LTFunction {
		group.source = L.Get(2)
	}
	spec, err := g.makeAskSpec(L.Get(2), s, g.lastWait, group)
	g.must(L, err)
	g.pose(s, spec, group)
	g.await(L, group)
	L.Push(group.replies[0].value)
	L.Push(group.replies[0].how)
	return 2
}

var (
	askAllKeys = []string{"on_answer", "live"}
	raceKeys   = []string{"n", "hold", "on_answer", "live"}
)

func roomAskAll(L *lua.LState) int {
	g := checkRoom(L, "ask_all")
	group := &askGroup{branch: g.beginWait(L, "room:ask_all")}
	var err error
	g.readGroupOptions(L, group, askAllKeys, &err)
	g.must(L, err)
	g.poseToAll(L, "room:ask_all", group)
	g.await(L, group)

	slices.SortFunc(group.replies, func(a, b reply) int { return a.seat.number - b.seat.number })
	values, hows := g.markMap(vm.NewTable(0, 0)), g.markMap(vm.NewTable(0, 0))
	for _, r := range group.replies {
		vm.Set(values, r.seat.table, r.value)
		vm.Set(hows, r.seat.table, r.how)
	}
	L.Push(values)
	L.Push(hows)
	return 2
}

func roomRace(L *lua.LState) int {
	g := checkRoom(L, "race")
	group := &askGroup{branch: g.beginWait(L, "room:race")}
	var err error
	options := g.readGroupOptions(L, group, raceKeys, &err)
	group.wanted = options.count("n", 1, 1)
	var holdMillis int64
	if err == nil && options.has("hold") {
		holdMillis, err = g.millis("hold", options.get("hold"))
	}
	g.must(L, err)
	g.poseToAll(L, "room:race", group)
	if holdMillis > 0 {
		group.hold = g.startTimer(holdMillis, func() {
			group.hold = nil
			g.resumeIfDone(group)
		})
	}
	g.await(L, group)

	responders, values := vm.NewTable(group.answered, 0), g.markMap(vm.NewTable(0, 0))
	for _, r := range group.replies {
		if r.how == howAnswered {
			responders.Append(r.seat.table)
			vm.Set(values, r.seat.table, r.value)
		}
	}
	L.Push(responders)
	L.Push(values)
	return 2
}

func (g *Game) readGroupOptions(L *lua.LState, group *askGroup, keys []string, err *error) form {
	options := L.Get(4)
	if options == lua.LNil {
		options = noSettings
	}
	f := g.openForm("the table of options", options, keys, err)
	if group.onAnswer = f.function("on_answer"); f.flag("live") {
		if group.source = L.Get(3); group.source.Type() != lua.LTFunction {
			f.fail("has live = true, so the spec must be a function(p) that makes it")
		}
	}
	return f
}

// poseToAll checks every spec before it opens any ask, so that a caught error
// leaves none open.
func (g *Game) poseToAll(L *lua.LState, method string, group *askGroup) {
	seats, err := g.seatList("the players of "+method, L.Get(2))
	g.must(L, err)
	at, given := g.lastWait, L.Get(3)
	specs := make([]*askSpec, len(seats))
	for i, s := range seats {
		if slices.Index(seats, s) < i {
			g.must(L, fmt.Errorf("%s lists seat %d twice; use room:together to give one player two asks", method, s.number))
		}
		if given.Type() != lua.LTFunction && i > 0 {
			specs[i] = specs[0]
			continue
		}
		specs[i], err = g.makeAskSpec(given, s, at, group)
		g.must(L, err)
	}
	for i, s := range seats {
		g.pose(s, specs[i], group)
	}
}
