package vm_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	instructions = "step-instructions"
	memory       = "room-bytes"
	stringLength = "string-bytes"
	depth        = "call-depth"
	coroutines   = "coroutines"
)

// Each runaway is one line, which the limit's error must name.
var runaways = map[string]struct{ source, limit string }{
	"loop":                 {`while true do end`, instructions},
	"loop in pcall":        {`while true do pcall(function() while true do end end) end`, instructions},
	"loop in tail pcall":   {`return pcall(function() repeat until false end)`, instructions},
	"loop in a handler":    {`xpcall(error, function() while true do end end)`, instructions},
	"loop in a coroutine":  {`coroutine.resume(coroutine.create(function() while true do end end))`, instructions},
	"loop in a host call":  {`pcall(host.call, function() while true do end end)`, instructions},
	"loop in loadstring":   {`loadstring("while true do end")()`, instructions},
	"tail calls":           {`local function f() return f() end f()`, instructions},
	"caught errors":        {`while true do pcall(error, "x") end`, instructions},
	"caught type errors":   {`while true do pcall(function() return host.a.b end) end`, instructions},
	"yields":               {`local f = coroutine.wrap(function() while true do coroutine.yield() end end); while true do f() end`, instructions},
	"finished coroutines":  {`while true do coroutine.wrap(function() end)() end`, instructions},
	"abandoned coroutines": {`while true do coroutine.wrap(function() coroutine.yield() end)() end`, instructions},
	"host work":            {`while true do pcall(host.charge, 1e5) end`, instructions},
	"garbage tables":       {`while true do local t = {a = 1, b = 2, c = 3} end`, instructions},
	"garbage fields":       {`while true do local t = {}; t.a, t.b, t.c, t.d, t[0.5] = 1, 2, 3, 4, 5 end`, instructions},
	"host errors":          {`while true do pcall(host.call, error) end`, instructions},
	"garbage strings":      {`local s = ("x"):rep(1e5); while true do local t = s .. s end`, instructions},
	"string comparisons":   {`local a, b = ("x"):rep(1e5), ("x"):rep(1e5); while a <= b and a == b do end`, instructions},
	"long keys":            {`local k, t = ("x"):rep(1e5), {}; for i = 1, 20 do t["k" .. i] = 1 end; while true do t[k] = t[k] end`, instructions},
	"number formatting":    {`while true do local s = ("%99.99f"):format(1e308) .. 0.1 end`, instructions},
	"number parsing":       {`while true do tonumber("2.2250738585072011e-308") end`, instructions},
	"powers":               {`local x = 1.1; while true do x = x ^ 0.3 + math.atan(x) end`, instructions},
	"large angles":         {`while true do math.tan(1e300) end`, instructions},
	"remainders":           {`while true do math.fmod(1e308, 3) end`, instructions},
	"addresses":            {`while true do tostring({}) end`, instructions},
	"dates":                {`while true do os.date() end`, instructions},
	"tracebacks":           {`local function f(n) if n > 0 then f(n - 1) end while true do debug.traceback() end end f(200)`, instructions},
	"compiling":            {`local s = ("x = y + 1 "):rep(300); while true do loadstring(s) end`, instructions},
	"compiling functions":  {`local s = ("x=function()end "):rep(300); while true do loadstring(s) end`, instructions},
	"missing modules":      {`while true do pcall(require, "absent") end`, instructions},
	"sorting":              {`local t = {}; for i = 1, 1e4 do t[i] = -i end; while true do table.sort(t) end`, instructions},
	"shifting":             {`local t = {}; while true do table.insert(t, 1, 0) end`, instructions},
	"unpacking":            {`local t = {}; while true do select("#", unpack(t, 1, 4e4)) end`, instructions},
	"growing results":      {`local function f(n) if n > 0 then return 1, 2, 3, f(n - 1) end end while true do f(500) end`, instructions},
	"empty traversals":     {`local t = {}; for i = 1, 1e4 do t[i] = 1 end; for i = 1, 1e4 - 1 do t[i] = nil end; while next(t) do end`, instructions},
	"far insert":           {`table.insert({}, -2^40, 1)`, instructions},
	"backtracking":         {`pcall(string.find, ("a"):rep(40), ("a*"):rep(20) .. "b")`, instructions},
	"lazy backtracking":    {`local _ = ("a"):rep(5000):match("(.-)(.-)(.-)b")`, instructions},
	"optional items":       {`local _ = ("a"):rep(40):find(("a?"):rep(40) .. ("a"):rep(40) .. "b")`, instructions},
	"balancing":            {`local _ = ("("):rep(1e5):find("%b()")`, instructions},
	"plain searches":       {`local s, p = ("a"):rep(1e5), ("a"):rep(50) .. "b"; while true do s:find(p, 1, true) end`, instructions},

	"recursion":            {`local function f() return 1 + f() end f()`, depth},
	"recursion in pcall":   {`local function f() pcall(f) end f()`, depth},
	"recursion in a host":  {`local function f() host.call(f) end f()`, depth},
	"recursion by __index": {`local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}); local _ = t[1]`, depth},
	"recursion by a field": {`local t = setmetatable({}, {__index = function(t) return t.x + 1 end}); local _ = t.x`, depth},
	"recursion in Go":      {`print(setmetatable({}, {__tostring = tostring}))`, depth},
	"recursion by gsub":    {`local function f() ("a"):gsub("a", f) end f()`, depth},

	"doubling":     {`local s = "x"; while true do s = s .. s end`, stringLength},
	"rep":          {`pcall(string.rep, "xx", 2^52)`, stringLength},
	"table.concat": {`local s, t = ("x"):rep(1e5), {}; for i = 1, 1e4 do t[i] = s end; table.concat(t)`, stringLength},
	"gsub":         {`local s = ("x"):rep(1e5); s:gsub(".", s)`, stringLength},
	"format":       {`local s = ("x"):rep(4e5); ("%s"):rep(30):format(s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s)`, stringLength},

	"live coroutines":   {`local t = {}; for i = 1, 1e9 do t[i] = coroutine.wrap(function() coroutine.yield() end); t[i]() end`, coroutines},
	"nested coroutines": {`local function f() coroutine.wrap(f)() end f()`, coroutines},

	"strings":               {`local s, t = ("x"):rep(1e5), {}; for i = 1, 1e9 do t[i] = s .. i end`, memory},
	"tables":                {`local t; while true do t = {next = t} end`, memory},
	"growing arguments":     {`local function f(...) return 1 + f(1, ...) end f()`, memory},
	"a list across steps":   {`local t = {}; while true do for i = 1, 1e4 do t[#t + 1] = i end ask() end`, memory},
	"a map across steps":    {`t = {}; for n = 1, 1e9 do t["k" .. n] = true; if n % 100 == 0 then ask() end end`, memory},
	"closures across steps": {`local f; while true do for i = 1, 1e3 do local g = f; f = function() return g end end ask() end`, memory},
	"values the host holds": {`local s = ("x"):rep(1e4); for i = 1, 1e9 do host.hold(s .. i); ask() end`, memory},
	"values in coroutines":  {`local t = {}; for i = 1, 1e9 do t[i] = coroutine.wrap(function() local s = ("x"):rep(4e5); coroutine.yield() end); t[i](); ask() end`, memory},
	"half-built strings":    {`local s = ("x"):rep(4e5) .. "y"; local function f() ask(); s:gsub("y", f) end f()`, memory},
}

func runAway(t testing.TB, source string, limits vm.Limits) error {
	r := openRoom(t, files{"game.lua": withHost + "\n" + source}.program())
	defer r.Close()
	r.SetLimits(limits)
	return r.play()
}

func TestRunawaysHitALimit(t *testing.T) {
	limits := vm.Limits{StepInstructions: 1_000_000, RoomBytes: 4 << 20, StringBytes: 1 << 20, CallDepth: 600, Coroutines: 100}
	for name, runaway := range runaways {
		t.Run(name, func(t *testing.T) {
			got := asError(t, runAway(t, runaway.source, limits))
			if got.Limit != runaway.limit || got.Position != (vm.Position{File: "game.lua", Line: 2}) || !strings.Contains(got.Message, got.Limit) {
				t.Errorf("got %v, want the limit %s at game.lua:2", got, runaway.limit)
			}
		})
	}
}

// BenchmarkRunaway shows how long each takes to reach a default limit.
func BenchmarkRunaway(b *testing.B) {
	for name, runaway := range runaways {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := asError(b, runAway(b, runaway.source, vm.DefaultLimits())); got.Limit == "" {
					b.Fatal(got)
				}
			}
		})
	}
}

func TestRealUseIsWithinTheLimits(t *testing.T) {
	for name, use := range map[string]struct{ source, want string }{
		"flood fill": {`local board = {}
			for y = 1, 19 do board[y] = {}; for x = 1, 19 do board[y][x] = false end end
			local function fill(x, y)
				if not board[y] or board[y][x] ~= false then return 0 end
				board[y][x] = true
				return 1 + fill(x + 1, y) + fill(x - 1, y) + fill(x, y + 1) + fill(x, y - 1)
			end
			print(fill(1, 1))`, "361"},
		"large deck": {`local deck = {}
			for i = 1, 10000 do deck[i] = {id = i, name = "card " .. i, cost = i % 7, tags = {"a", "b"}} end
			for i = #deck, 2, -1 do local j = math.random(i); deck[i], deck[j] = deck[j], deck[i] end
			table.sort(deck, function(a, b) return a.id < b.id end)
			local function count(i) return deck[i] and 1 + count(i + 1) or 0 end
			print(count(1), select("#", unpack(deck)))
			local total = 0
			while #deck > 0 do total = total + table.remove(deck, 1).id end
			print(total)`, "10000\t10000\n50005000"},
		"generators left unfinished": {`local total = 0
			for i = 1, 3000 do for n in coroutine.wrap(function() coroutine.yield(1) end) do total = total + n; break end end
			print(total)`, "3000"},
		"keys that come and go": {withHost + `local set = {}
			for step = 1, 12 do for i = 1, 5e4 do local k = step * 1e6 + i; set[k] = true; set[k] = nil end ask() end
			print(next(set))`, "nil"},
		"a list filled out of order": {`local t = {}
			for first = 7, 1, -1 do for i = first, 50000, 7 do t[i] = i end end
			print(#t)`, "50000"},
	} {
		t.Run(name, func(t *testing.T) { expectOutput(t, use.source, use.want) })
	}
}

func TestReachableCoroutinesSurviveASweep(t *testing.T) {
	expectOutput(t, withHost+`
		local function counter() local f = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end); f(); return f end
		local inLocal, asKey = counter(), {[counter()] = true}
		inGlobal = setmetatable({}, {counter()})
		local inCoroutine = coroutine.wrap(function() local f = counter(); coroutine.yield(); return f() end)
		inCoroutine()
		for i = 1, 2500 do counter() end
		print(inLocal(), next(asKey)(), getmetatable(inGlobal)[1](), inCoroutine())`, "2\t2\t2\t2")
}

func TestLargeKeysAreCheap(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	expectOutput(t, `for _, n in ipairs({50000000, 2^26 - 1, 2^31, 2^53, 250000}) do
			local t, u = {}, {[n] = true}
			t[n] = true; rawset(t, n - 1, true); table.insert(t, n + 1, true)
			assert(t[n] and u[n] and rawget(t, n - 1) and #t == 0 and table.maxn(u) == n)
		end`, "")
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

// Work is charged as instructions, so a small budget shows that it is linear.
func TestTrimmingSpacesIsLinear(t *testing.T) {
	r := newRoom(t, `local spaces = (" "):rep(4096)
		for _, s in ipairs({spaces, "x" .. spaces, spaces .. "x", "x" .. spaces .. "x"}) do
			print(#s:match("^%s*(.-)%s*$"), #s:gsub("^%s+", ""):gsub("%s+$", ""), #s:gsub("^%s*(.-)%s*$", "%1"))
		end`)
	limits := vm.DefaultLimits()
	limits.StepInstructions = 60_000
	r.SetLimits(limits)
	if err := r.play(); err != nil || r.output() != "0\t0\t0\n1\t1\t1\n1\t1\t1\n4098\t4098\t4098" {
		t.Errorf("ended with %v and printed\n%s", err, r.output())
	}
}

func TestTooManyValuesEndOnlyTheCall(t *testing.T) {
	r := newRoom(t, `local function grow(...) return grow(`+strings.Repeat("1, ", 240)+`...) end
		return function() grow(unpack({}, 1, 49000)) end, function() return pcall(type, 1) end`)
	_, functions, _ := r.spawn().Resume()
	if _, err := r.Call(functions[0]); asError(t, err).Limit != depth {
		t.Errorf("got %v", err)
	}
	if results, err := r.Call(functions[1]); err != nil || len(results) != 2 {
		t.Errorf("afterwards got %v, %v", results, err)
	}
}

func TestTimesWidensEveryLimit(t *testing.T) {
	small := vm.Limits{StepInstructions: 100_000, RoomBytes: 200_000, StringBytes: 1000, CallDepth: 50, Coroutines: 3}
	for limit, source := range map[string]string{
		instructions: `for i = 1, 3e5 do end`,
		memory:       `local t = {}; for i = 1, 1000 do t[i] = {i = i} end`,
		stringLength: `local s = ("x"):rep(5000)`,
		depth:        `local function f(n) if n > 0 then f(n - 1) end end f(300)`,
		coroutines:   `local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) end end f(9)`,
	} {
		if got := asError(t, runAway(t, source, small)); got.Limit != limit {
			t.Errorf("%s: got %v", limit, got)
		}
		if err := runAway(t, source, small.Times(10)); err != nil {
			t.Errorf("%s times ten: %v", limit, err)
		}
	}
}

func TestSpawnCountsAgainstCoroutines(t *testing.T) {
	r := newRoom(t, "")
	limits := vm.DefaultLimits()
	limits.Coroutines = 1
	r.SetLimits(limits)
	first := r.spawn()
	if _, err := r.Spawn(hostFunctions["ask"]); asError(t, err).Limit != coroutines {
		t.Errorf("got %v", err)
	}
	first.Stop()
	r.spawn()
}
