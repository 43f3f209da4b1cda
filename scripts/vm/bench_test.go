package vm_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

const smallGame = `local ask = require("host").ask
local function total(scores)
	local sum = 0
	for _, score in ipairs(scores) do sum = sum + score end
	return sum
end
local scores = {0, 0}
for turn = 1, math.huge do
	local seat = turn % 2 + 1
	scores[seat] = math.max(ask({name = "bid", prompt = ("Turn %d"):format(turn)}), total(scores) % 10)
end`

func parkedRoom(t testing.TB, program *vm.Program) (*room, *vm.Task) {
	r := openRoom(t, program)
	task := r.spawn()
	if done, _, err := task.Resume(); done {
		t.Fatal(err)
	}
	return r, task
}

func BenchmarkStartRoom(b *testing.B) {
	program := files{"game.lua": smallGame}.program()
	b.ReportAllocs()
	for b.Loop() {
		r, _ := parkedRoom(b, program)
		r.Close()
	}
}

func BenchmarkParkedRoomMemory(b *testing.B) {
	program := files{"game.lua": smallGame}.program()
	for b.Loop() {
		rooms, before := make([]*room, 2000), heapInUse()
		for i := range rooms {
			rooms[i], _ = parkedRoom(b, program)
		}
		b.ReportMetric((heapInUse()-before)/float64(len(rooms)), "B/room")
		for _, r := range rooms {
			r.Close()
		}
	}
}

func BenchmarkStep(b *testing.B) {
	r, task := parkedRoom(b, files{"game.lua": smallGame}.program())
	defer r.Close()
	r.answer = lua.LNumber(3)
	b.ReportAllocs()
	for b.Loop() {
		r.BeginStep()
		if done, _, err := task.Resume(); done {
			b.Fatal(err)
		}
	}
}

// BenchmarkAgainstStock compares with gopher-lua as it comes, which has no limits.
func BenchmarkAgainstStock(b *testing.B) {
	for name, source := range map[string]string{
		"calls": `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end fib(18)`,
		"board": `local board, n = {}, 0
			for y = 1, 15 do board[y] = {}; for x = 1, 15 do board[y][x] = (x * y) % 3 end end
			for _ = 1, 20 do for y, row in ipairs(board) do for x = 1, #row do if row[x] == board[x][y] then n = n + 1 end end end end`,
		"records": `local t = {}; for i = 1, 500 do local c = {}; c.id = i; table.insert(t, c); for _ in pairs(c) do end end`,
		"strings": `for i = 1, 500 do local s = ("%d:%s"):format(i, "ab") .. i; s:match("(%d+):(%a+)"); s:upper() end`,
		"pcall":   `local function f() end for i = 1, 2000 do pcall(f) end`,
		"trim":    `local s = ("x" .. (" "):rep(4096) .. "x"):match("^%s*(.-)%s*$")`,
	} {
		b.Run(name+"/moonhall", func(b *testing.B) {
			r := newRoom(b, source)
			chunk, _ := r.Load("game.lua")
			for b.Loop() {
				r.BeginStep()
				if _, err := r.Call(chunk); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(name+"/stock", func(b *testing.B) {
			L := lua.NewState()
			chunk, _ := L.LoadString(source)
			for b.Loop() {
				L.Push(chunk)
				L.Call(0, 0)
			}
		})
	}
}
