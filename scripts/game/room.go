package game

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// The metatables are shared by all rooms. That is safe because they are
// protected, so no script can reach them; nor can one turn a player into a
// plain table, whose secret fields would then be sent.
var roomMetatable, playerMetatable *lua.LTable

// These lack the methods that came after runtime 1, whose rules may use those
// names for fields.
var legacyRoomMetatable, legacyPlayerMetatable *lua.LTable

func init() {
	methods := map[string]lua.LGFunction{
		"ask_all": roomAskAll, "race": roomRace, "together": roomTogether, "first": roomFirst,
		"delay": roomDelay, "wait": roomWait, "wake": roomWake, "on": roomOn, "finish": roomFinish,
		"send": roomSend, "log": roomLog, "shuffle": roomShuffle, "now": roomNow,
		"channel": roomChannel, "call": roomCall,
	}
	legacyRoomMetatable = protectedMetatable("room", methods)
	methods["spawn"] = roomSpawn
	roomMetatable = protectedMetatable("room", methods)
	methods = map[string]lua.LGFunction{"ask": playerAsk, "send": playerSend, "log": playerLog, "control": playerControl}
	legacyPlayerMetatable = newPlayerMetatable(methods)
	methods["release"] = playerRelease
	playerMetatable = newPlayerMetatable(methods)
}

func newPlayerMetatable(methods map[string]lua.LGFunction) *lua.LTable {
	metatable := protectedMetatable("player", methods)
	vm.SetField(metatable, "__tostring", vm.Func(func(L *lua.LState) int {
		L.Push(L.CheckTable(1).RawGetString("name"))
		return 1
	}))
	vm.SetField(metatable, "__concat", vm.Func(func(L *lua.LState) int {
		L.RaiseError("attempt to concatenate a player; write p.name")
		return 0
	}))
	return metatable
}

// cannotCopy meets the usual deep copy, which ends in setmetatable(copy, getmetatable(original)).
var cannotCopy = map[string]string{
	"player": `a player cannot be copied; let the copy keep the same one: if getmetatable(value) == "player" then return value end`,
	"room":   `the room cannot be copied; let the copy keep the same one: if getmetatable(value) == "room" then return value end`,
}

func protectedMetatable(name string, methods map[string]lua.LGFunction) *lua.LTable {
	index := vm.NewTable(0, len(methods))
	for _, method := range slices.Sorted(maps.Keys(methods)) {
		vm.SetField(index, method, vm.Func(methods[method]))
	}
	metatable := vm.NewTable(0, 3)
	vm.SetField(metatable, "__index", index)
	vm.SetField(metatable, "__metatable", lua.LString(name))
	return metatable
}

func (g *Game) makeRoom() {
	players := vm.NewTable(len(g.header.Seats), 0)
	for i, taken := range g.header.Seats {
		g.seats = append(g.seats, g.newSeat(i+1, taken))
		players.Append(g.seats[i].table)
	}
	g.room = vm.NewTable(0, 3)
	vm.SetField(g.room, "players", players)
	vm.SetField(g.room, "public", vm.NewTable(0, 0))
	if g.header.TurnSeconds > 0 {
		vm.SetField(g.room, "turn_seconds", lua.LNumber(g.header.TurnSeconds))
	}
	if g.room.Metatable = roomMetatable; g.legacy() {
		g.room.Metatable = legacyRoomMetatable
	}
	g.channels = []channel{{name: ChannelAll, read: g.everyone(), write: g.everyone()}}
	for _, s := range g.seats {
		s.sent.channels = g.digestChannels(s.number)
	}
}

// checkRoom returns the game whose room a method was called on.
func checkRoom(L *lua.LState, method string) *Game {
	g := host(L)
	if L.Get(1) != lua.LValue(g.room) {
		L.RaiseError("call room:%s(...) with a colon, not room.%s(...)", method, method)
	}
	return g
}

// must raises err, if there is one, in the Lua code that called.
func (g *Game) must(L *lua.LState, err error) {
	if err == nil {
		return
	}
	var scriptError *vm.Error
	if errors.As(err, &scriptError) || errors.Is(err, vm.ErrAborted) {
		g.sandbox.Raise(L, err)
	}
	L.RaiseError("%s", err.Error())
}

func roomNow(L *lua.LState) int {
	L.Push(lua.LNumber(checkRoom(L, "now").seconds()))
	return 1
}

func roomShuffle(L *lua.LState) int {
	g := checkRoom(L, "shuffle")
	list, err := g.plainList("what room:shuffle gets", L.Get(2))
	g.must(L, err)
	g.sandbox.Charge(L, len(list))
	list = slices.Clone(list)
	g.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	if len(g.shuffles) > 0 && g.random == g.deal { // a bot's own shuffle is no deal
		g.must(L, g.stack(list, g.shuffles[0]))
		g.shuffles = g.shuffles[1:]
	}
	t := L.CheckTable(2)
	g.sandbox.Touch(t)
	if g.random == g.deal {
		g.shuffled.add(t)
	}
	for i, value := range list {
		t.RawSetInt(i+1, value)
	}
	L.Push(t)
	return 1
}

// stack moves the values that a scenario names to the front of list.
func (g *Game) stack(list []lua.LValue, first []json.RawMessage) error {
	sent := make([]any, len(list))
	for i, value := range list {
		p := g.newPublisher("", math.MaxInt32)
		p.fresh = 1
		// A value that cannot be sent whole is matched by the parts that can.
		sent[i], _ = parseJSON(nodeJSON(p.read(nil, value, false)))
		_ = p.release(g.lastWait, "", 0)
	}
	for i, raw := range first {
		wanted, _ := parseJSON(raw)
		found := slices.IndexFunc(sent[i:], func(value any) bool { return names(wanted, value) })
		if found < 0 {
			return errors.New("the stacked shuffle names " + string(raw) + ", which is not left in this list")
		}
		list[i], list[i+found] = list[i+found], list[i]
		sent[i], sent[i+found] = sent[i+found], sent[i]
	}
	return nil
}

// names says whether wanted is the value, or for an object some of its fields.
func names(wanted, value any) bool {
	fields, wantsObject := wanted.(map[string]any)
	object, isObject := value.(map[string]any)
	if !wantsObject || !isObject {
		return reflect.DeepEqual(wanted, value)
	}
	for key, field := range fields {
		if !reflect.DeepEqual(field, object[key]) {
			return false
		}
	}
	return true
}
