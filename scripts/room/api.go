package room

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/data"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
)

// function is one of the API that rules call.
type function struct {
	name string
	call lua.LGFunction
}

func host(L *lua.LState) *Room { return vm.Host(L).(*Room) }

// changing is host for a function that changes more of the room than its Lua values, even when a bot calls it.
func changing(L *lua.LState) *Room {
	vm.Of(L).HostChanges()
	return host(L)
}

func roomMethods() []function {
	method := func(name string, call func(*Room, *lua.LState) int) function {
		roomOf := changing
		if name == "now" || name == "shuffle" {
			roomOf = host
		}
		return function{name, func(L *lua.LState) int {
			r := roomOf(L)
			if L.Get(1) != lua.LValue(r.world.Room) {
				L.RaiseError("call room:%s(...) with a colon, not room.%s(...)", name, name)
			}
			return call(r, L)
		}}
	}
	return []function{
		method("ask_all", func(r *Room, L *lua.LState) int { return r.asks.askAll(L) }),
		method("call", func(r *Room, L *lua.LState) int { return r.calls.call(L) }),
		method("channel", func(r *Room, L *lua.LState) int { return r.channels.set(L) }),
		method("delay", func(r *Room, L *lua.LState) int { return r.timers.delay(L) }),
		method("finish", func(r *Room, L *lua.LState) int { return r.ending.finishNow(L) }),
		method("first", func(r *Room, L *lua.LState) int { return r.branches.First(L) }),
		method("log", func(r *Room, L *lua.LState) int { return r.notices.log(L, 0) }),
		method("now", func(r *Room, L *lua.LState) int { return push(L, lua.LNumber(r.seconds())) }),
		method("on", func(r *Room, L *lua.LState) int { return r.actions.on(L) }),
		method("race", func(r *Room, L *lua.LState) int { return r.asks.race(L) }),
		method("send", func(r *Room, L *lua.LState) int { return r.notices.send(L, 0) }),
		method("shuffle", func(r *Room, L *lua.LState) int { return r.chance.Shuffle(L, &r.publisher) }),
		method("spawn", func(r *Room, L *lua.LState) int { return r.branches.Spawn(L) }),
		method("together", func(r *Room, L *lua.LState) int { return r.branches.Together(L) }),
		method("wait", func(r *Room, L *lua.LState) int { return r.timers.wait(L) }),
		method("wake", func(r *Room, L *lua.LState) int {
			return push(L, lua.LBool(r.timers.wake(r.world.CheckName(L, "room:wake"), L.Get(3))))
		}),
	}
}

func playerMethods() []function {
	method := func(name string, call func(*Room, *seat, *lua.LState) int) function {
		return function{name, func(L *lua.LState) int {
			r := changing(L)
			s := r.seatOf(L.Get(1))
			if s == nil {
				L.RaiseError("call p:%s(...) with a colon, not p.%s(...)", name, name)
			}
			return call(r, s, L)
		}}
	}
	return []function{
		method("ask", func(r *Room, s *seat, L *lua.LState) int { return r.asks.askOne(L, s) }),
		method("control", func(r *Room, s *seat, L *lua.LState) int { return r.presence().control(L, s) }),
		method("log", func(r *Room, s *seat, L *lua.LState) int { return r.notices.log(L, s.viewers()) }),
		method("release", func(r *Room, s *seat, _ *lua.LState) int { return r.presence().release(s) }),
		method("send", func(r *Room, s *seat, L *lua.LState) int { return r.notices.send(L, s.viewers()) }),
	}
}

// moduleFunctions lists those of require("moonhall"). Rules can see their order, so new ones go last.
func moduleFunctions() []function {
	return []function{
		{"map", func(L *lua.LState) int {
			if L.Get(1) == lua.LNil {
				return push(L, host(L).world.MarkMap(vm.NewTable(0, 0)))
			}
			return push(L, host(L).world.MarkMap(L.CheckTable(1)))
		}},
		{"on_cancel", func(L *lua.LState) int { return changing(L).branches.OnCancel(L) }},
		{"branch", func(L *lua.LState) int { return host(L).branches.Locals(L) }},
		{"fail", func(L *lua.LState) int { return host(L).ending.failNow(L) }},
		{"budget", func(L *lua.LState) int { return push(L, lua.LNumber(host(L).bots.budget())) }},
		{"no_undo", func(L *lua.LState) int {
			host(L).step.revealed = true
			return 0
		}},
		{"read", func(L *lua.LState) int { return host(L).rules.Files.Read(L, &host(L).world) }},
		{"list", func(L *lua.LState) int { return host(L).rules.Files.List(L, &host(L).world) }},
		{"text", func(L *lua.LState) int { return host(L).texts.Make(L) }},
		{"csv", func(L *lua.LState) int { return host(L).rules.Files.CSV(L, &host(L).world) }},
		{"json", func(L *lua.LState) int { return host(L).rules.Files.JSON(L, &host(L).world) }},
		{"words", func(L *lua.LState) int { return host(L).rules.Files.Words(L, &host(L).world) }},
		{"upper", data.Upper},
		{"lower", data.Lower},
		{"letters", data.Letters},
		{"placements", func(L *lua.LState) int { return shape.Placements(L, &host(L).forms) }},
	}
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

func tableOf(functions []function) *lua.LTable {
	table := vm.NewTable(0, len(functions))
	for _, f := range functions {
		vm.SetField(table, f.name, vm.Func(f.call))
	}
	return table
}

// copyOf shares the names and the functions of a table, which no room can change.
func copyOf(functions *lua.LTable) *lua.LTable {
	table := vm.NewTable(0, vm.NamesOnly(functions))
	for name, function := range vm.Fields(functions) {
		vm.Set(table, name, function)
	}
	return table
}

func protectedMetatable(name string, methods []function) *lua.LTable {
	metatable := vm.NewTable(0, 3)
	vm.SetField(metatable, "__index", tableOf(methods))
	vm.SetField(metatable, "__metatable", lua.LString(name))
	return metatable
}

func newRoomMetatable(methods []function) *lua.LTable { return protectedMetatable("room", methods) }

func newPlayerMetatable(methods []function) *lua.LTable {
	metatable := protectedMetatable("player", methods)
	vm.SetField(metatable, "__tostring", vm.Func(func(L *lua.LState) int { return push(L, L.CheckTable(1).RawGetString("name")) }))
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
