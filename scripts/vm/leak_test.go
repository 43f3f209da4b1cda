package vm_test

import (
	"runtime"
	"testing"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// A closure keeps hold of the thread that made it, and rooms hand threads on.
func TestEndedRoomsAreNotKeptAliveByOthers(t *testing.T) {
	const opening = withHost + `local mine = {}; host.hold(mine)
		keep = select(2, pcall(function() local v; return function() return v, mine end end))
		ask()
		`
	for name, ending := range map[string]string{
		"returns":           `pcall(function() return (function() return mine end)() end)`,
		"fails":             `pcall(error); error(mine)`,
		"is closed":         `pcall(ask); pcall(ask)`,
		"loses a coroutine": `dead = coroutine.create(function() error(mine) end); coroutine.resume(dead)`,
	} {
		t.Run(name, func(t *testing.T) {
			program := files{"game.lua": opening + ending}.program()
			var ended []weak.Pointer[lua.LTable]
			for range 20 {
				r, task := parkedRoom(t, program)
				lasting, _ := parkedRoom(t, program)
				t.Cleanup(lasting.Close)
				_, _, _ = task.Resume()
				r.Close()
				ended = append(ended, weak.Make(r.held[0].(*lua.LTable)))
			}
			runtime.GC()
			for i, value := range ended {
				if value.Value() != nil {
					t.Fatalf("room %d is still in memory", i)
				}
			}
		})
	}
}

func TestRoomBytesIsNearTheRealHeap(t *testing.T) {
	const limit = 8 << 20
	for name, item := range map[string]string{
		"numbers":        `n + 0.5`,
		"strings":        `"card " .. n`,
		"empty tables":   `{}`,
		"lists":          `{n, n, n}`,
		"records":        `{id = n, name = "card"}`,
		"wide records":   `{a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1}`,
		"sparse tables":  `{[n + 9] = true}`,
		"closures":       `function() return n end`,
		"failed calls":   `select(2, pcall(function() local v, junk = n, ("x"):rep(1e3); error(function() return v end) end))`,
		"chunks":         `loadstring("return " .. n)`,
		"new coroutines": `coroutine.create(function() end)`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t, withHost+`kept = {}; for n = 1, 1e9 do kept[n] = `+item+`; if n % 1000 == 0 then ask() end end`)
			limits := vm.DefaultLimits()
			limits.RoomBytes = limit
			r.SetLimits(limits)
			before := heapInUse()
			if got := asError(t, r.play()); got.Limit != memory {
				t.Fatal(got)
			}
			if ratio := (heapInUse() - before) / limit; ratio < 0.5 || ratio > 2 {
				t.Errorf("the room holds %.2f times its limit", ratio)
			}
		})
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}
