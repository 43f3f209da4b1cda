package vm_test

import (
	"errors"
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/scripts/vm"
)

const withHost = `local host = require("host"); local ask = host.ask; `

var waitingPlaces = map[string]struct{ source, want string }{
	"a tail call":    {`local function f() return ask() end print(f(), f())`, "1\t2"},
	"pcall":          {`print(pcall(function() return ask(), ask() end))`, "true\t1\t2"},
	"pcall directly": {`print(pcall(ask))`, "true\t1"},
	"xpcall":         {`print(xpcall(function() error(ask(), 0) end, function(e) return e + ask() end))`, "false\t3"},
	"an iterator":    {`for n in function() local n = ask(); return n < 3 and n or nil end do print(n) end`, "1\n2"},
	"__index":        {`local t = setmetatable({}, {__index = function() return ask() end}); print(t.a, t[1])`, "1\t2"},
	"__newindex":     {`local t = setmetatable({}, {__newindex = function() print(ask()) end}); t.a = 1; t[1] = 1`, "1\n2"},
	"operators": {`local t = setmetatable({}, {__add = ask, __concat = ask, __unm = ask, __call = ask, __lt = ask})
		print(t + 1, "a" .. t, -t, t(), t < t)`, "1\t2\t3\t4\ttrue"},
	"__tostring":   {`print(setmetatable({}, {__tostring = function() return "n" .. ask() end}))`, "n1"},
	"a comparator": {`local t = {3, 1, 2}; table.sort(t, function(a, b) ask(); return a < b end); print(unpack(t))`, "1\t2\t3"},
	"gsub":         {`print((("abc"):gsub(".", function() return ask() end)))`, "123"},
	"require":      {`package.preload.m = function() return ask() end; print(require("m"), require("m"))`, "1\t1"},
	"loadstring":   {`print(loadstring("return (...)()")(ask))`, "1"},
	"a coroutine": {`local co = coroutine.wrap(function() coroutine.yield(ask()); return ask() end)
		print(co(), ask(), co())`, "1\t2\t3"},
	"nested coroutines": {`local outer; outer = coroutine.create(function()
			return coroutine.wrap(function() return pcall(function() return ask(), coroutine.status(outer) end) end)()
		end)
		print(coroutine.resume(outer))`, "true\ttrue\t1\tnormal"},
	"deep recursion": {`local function down(n) if n == 0 then return ask() end return down(n - 1) + 1 end print(down(2000))`, "2001"},
}

func TestWaitingWorksAnywhere(t *testing.T) {
	for name, place := range waitingPlaces {
		t.Run(name, func(t *testing.T) { expectOutput(t, withHost+place.source, place.want) })
	}
}

func TestStopRunsNoLuaAndLeavesNoGoroutine(t *testing.T) {
	for name, place := range waitingPlaces {
		for how, stop := range map[string]func(*room, *vm.Task){
			"Stop":  func(_ *room, task *vm.Task) { task.Stop() },
			"Close": func(r *room, _ *vm.Task) { r.Close() },
		} {
			t.Run(name+"/"+how, func(t *testing.T) {
				defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
				r := newRoom(t, withHost+`xpcall(function() `+place.source+` end, print); print("after")`)
				task := r.spawn()
				if done, _, err := task.Resume(); done {
					t.Fatal("did not wait:", err)
				}
				stop(r, task)
				if r.printed != nil {
					t.Errorf("printed %q", r.printed)
				}
				if done, _, err := task.Resume(); !done || err == nil {
					t.Errorf("a stopped task resumed: %v, %v", done, err)
				}
			})
		}
	}
}

func TestCloseStopsSuspendedCoroutines(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	r := newRoom(t, `kept = {}
		for i = 1, 20 do kept[i] = coroutine.wrap(function() pcall(coroutine.yield); print("ran") end); kept[i]() end`)
	if err := r.play(); err != nil {
		t.Fatal(err)
	}
	r.Close()
	if r.printed != nil {
		t.Errorf("printed %q", r.printed)
	}
}

func TestTasksTakeTurns(t *testing.T) {
	r := newRoom(t, withHost+`local total = 0
		return function(name) total = total + ask(); local seen = total; return name, seen end`)
	_, results, _ := r.spawn().Resume()
	first, _ := r.Spawn(results[0], lua.LString("a"))
	second, _ := r.Spawn(results[0], lua.LString("b"))
	r.answer = lua.LNumber(5)
	var log []string
	for _, task := range []*vm.Task{first, second, second, first} {
		done, results, err := task.Resume()
		log = append(log, fmt.Sprint(done, results, err))
	}
	// Both read total before they waited.
	if got, want := fmt.Sprint(log), "[false [] <nil> false [] <nil> true [b 5] <nil> true [a 5] <nil>]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCallCannotWait(t *testing.T) {
	expectOutput(t, withHost+`print(host.can_park(), host.call(host.can_park), host.can_park())
		print(pcall(host.call, function() ask() end))
		print(coroutine.wrap(function() return pcall(host.call, coroutine.yield) end)())
		print(ask())`,
		"true\tfalse\ttrue\nfalse\tgame.lua:2: cannot wait here\nfalse\tattempt to yield across metamethod/C-call boundary\n1")
}

func TestAbortCannotBeCaught(t *testing.T) {
	for _, source := range []string{
		`pcall(host.finish)`,
		`xpcall(host.finish, print)`,
		`coroutine.resume(coroutine.create(function() pcall(host.finish) end))`,
		`pcall(host.call, function() pcall(host.finish) end)`,
	} {
		r := newRoom(t, withHost+source+` print("after")`)
		if err := r.play(); !errors.Is(err, vm.ErrAborted) || r.printed != nil {
			t.Errorf("%s: ended with %v and printed %q", source, err, r.printed)
		}
	}
}

func TestStackOfParkedTask(t *testing.T) {
	r := newRoom(t, `local kit = require("kit")
		local function turn(seat)
			do local gone = 1 end
			for round = 7, 8 do
				local answer = coroutine.wrap(function(...)
					local inner = "x"
					pcall(kit.ask)
				end)()
			end
		end
		turn(2)`)
	task := r.spawn()
	if done, _, err := task.Resume(); done {
		t.Fatal(err)
	}
	stack := task.Stack()
	if len(stack) != 3 {
		t.Fatalf("got %v", stack)
	}
	if got, want := fmt.Sprint(stack[0].Position, stack[0].Function, stack[0].Locals), "game.lua:7<game.lua:5>[{inner x}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(stack[1].Position, stack[1].Function, stack[1].Locals), "game.lua:8turn[{seat 2} {round 7}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if top := stack[2]; top.Line != 11 || top.Function != "main chunk" || len(top.Locals) != 2 || top.Locals[1].Name != "turn" {
		t.Errorf("got %+v", top)
	}
}

func TestStackInsideAnErrorHandler(t *testing.T) {
	task := newRoom(t, withHost+"xpcall(function()\nlocal lost = 1; error('x') end, function(e)\nask() end)").spawn()
	if done, _, err := task.Resume(); done {
		t.Fatal(err)
	}
	if stack := task.Stack(); len(stack) != 3 || fmt.Sprint(stack[0].Locals) != "[{e game.lua:2: x}]" || stack[1].Line != 2 {
		t.Errorf("got %v", stack)
	}
}

func TestWhereSkipsLibraries(t *testing.T) {
	expectOutput(t, "local kit = require('kit')\nprint(kit.where())\nprint(pcall(kit.where))", "game.lua:2\ntrue\tgame.lua:3")
}
