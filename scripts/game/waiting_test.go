package game_test

import (
	"strings"
	"testing"
)

const answerSeven = `{"seat":1,"value":7}`

// waits are expressions that give 7, each after one move.
var waits = map[string]struct{ code, move string }{
	"ask":      {`(a:ask(spec))`, answerSeven},
	"ask_all":  {`room:ask_all({ a }, spec)[a]`, answerSeven},
	"race":     {`select(2, room:race({ a, b }, spec))[a]`, answerSeven},
	"together": {`room:together(function() return a:ask(spec) end)`, answerSeven},
	"first":    {`(select(2, room:first(function() return a:ask(spec) end, function() b:ask(spec) end)))`, answerSeven},
	"delay":    {`room:delay(1) or 7`, `{"timer":true}`},
	"wait":     {`(room:wait("bell"))`, `{"wake":"bell","value":7}`},
	"call":     {`(room:call("host"))`, `{"call":"host","value":7}`},
}

// places are function bodies that call wait once, and return what it gave.
var places = map[string]string{
	"pcall":    `return (select(2, pcall(wait)))`,
	"xpcall":   `return (select(2, xpcall(wait, print)))`,
	"rethrown": `return select(2, pcall(function() error({ wait() }) end))[1]`,
	"iterator": `for n in wait do return n end`,
	"__index":  `return setmetatable({}, { __index = wait }).x`,
	"__add":    `return setmetatable({}, { __add = wait }) + 1`,
	"__concat": `return setmetatable({}, { __concat = wait }) .. "x"`,
	"__call":   `return setmetatable({}, { __call = wait })()`,
	"__lt":     `local n; local t = setmetatable({}, { __lt = function() n = wait() end }); local _ = t < t; return n`,
	"sort":     `local n; table.sort({ 1, 2 }, function(x, y) n = n or wait(); return x < y end); return n`,
	"gsub":     `return tonumber((("x"):gsub(".", wait)))`,
	"require":  `package.preload.m = wait; return require("m")`,
	"coroutine": `local co = coroutine.wrap(function() coroutine.yield(3); coroutine.yield(wait() - 3) end)
		return co() + co()`,
	"nested coroutines": `return coroutine.wrap(function() return (select(2, coroutine.resume(coroutine.create(wait)))) end)()`,
}

func TestEveryWaitingCallWorksEverywhere(t *testing.T) {
	for place, body := range places {
		for name, wait := range waits {
			t.Run(name+" in "+place, func(t *testing.T) {
				source := strings.NewReplacer("WAIT", wait.code, "PLACE", body).Replace(`
local spec = { name = "q", choices = { 7 } }
local function wait() return WAIT end
local function place() PLACE end
room.public.first = place()
package.loaded.m = nil
room:first(place, function() room:wait("cancel") end)
room.public.cancelled = true
package.loaded.m = nil
place()`)
				tb := beginByHand(t, source)
				tb.wantPublic(`{}`)
				tb.must(wait.move)
				tb.wantPublic(`{"first":7}`)
				// It is left waiting, so that closing the game must unwind it too.
				tb.must(`{"wake":"cancel"}`)
				tb.wantPublic(`{"cancelled":true,"first":7}`)
				tb.checkReplay()
			})
		}
	}
}
