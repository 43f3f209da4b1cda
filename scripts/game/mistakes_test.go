package game_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Each line is a mistake, then --> and what its error must say.
const mistakesInPlay = `
a.ask({ name = "q", choices = { 1 } }) --> call p:ask(...) with a colon
room.delay(1) --> call room:delay(...) with a colon
room:askall(room.players, {}) --> method 'askall' (a nil value); did you mean room:ask_all?
room:ask(a, {}) --> did you mean p:ask?
room:sleep(1) --> the room's methods are: ask_all, call, channel, delay
room:log("Go, " .. a) --> attempt to concatenate a player; write p.name
a:ask("Which?") --> the ask must be a table with keys such as name
a:ask({ "Which?", choices = { 1 } }) --> a value with no key; write key = value
a:ask({ choices = { 1 } }) --> needs name = "..."
a:ask({ name = "q" }) --> needs a shape, one of: choices, number
a:ask({ name = "q", choises = { 1 } }) --> unknown key "choises"; did you mean "choices"?
a:ask({ name = "q", choices = { 1 }, question = "?" }) --> the keys are: name, prompt
a:ask({ name = "q", choices = { 1 }, text = {} }) --> has both choices and text; keep one
a:ask({ name = "q", choices = {} }) --> offer some, or set optional = true
a:ask({ name = "q", choices = {}, pick = { min = 0 } }) --> offer some, or set optional = true
a:ask({ name = "q", choices = { 1 }, pick = { min = 2, max = 2 } }) --> too few choices
a:ask({ name = "q", choices = { 1 }, pick = { min = 2, max = 1 } }) --> max to be a whole number from 2
a:ask({ name = "q", choices = { 1 }, pick = 2 }) --> pick must be a table with keys such as min, max
a:ask({ name = "q", choices = a }) --> choices must be a list, in { }, not a player
a:ask({ name = "q", choices = { 1, nil, 3 } }) --> item 2 is nil
a:ask({ name = "q", choices = { 1, [50] = 2 } }) --> has the number 50 as a key
a:ask({ name = "q", choices = { x = 1 } }) --> has the string "x" as a key
a:ask({ name = "q", choices = { { use = print } } }) --> choices[1].use is a function
a:ask({ name = "q", choices = { 1, 2 }, labels = { "one" } }) --> 1 labels for 2 choices
a:ask({ name = "q", text = {}, hidden = true }) --> hidden, which only goes with choices
a:ask({ name = "q", choices = { 1 }, default = 2 }) --> a default, the number 2, that its shape does not allow
a:ask({ name = "q", number = { min = 1, max = 3 }, default = 4 }) --> must be a number from 1 to 3
a:ask({ name = "q", number = { min = 1 } }) --> needs max to be a finite number, not nil
a:ask({ name = "q", number = { min = 3, max = 1 } }) --> min 3 above max 1
a:ask({ name = "q", number = { min = 1, max = 3, step = 0 } }) --> needs step to be above 0
a:ask({ name = "q", cell = { width = 3, heigth = 3 } }) --> did you mean "height"?
a:ask({ name = "q", cell = { width = 3, height = 3, only = { { 1, 1 } } } }) --> only[1] to be { x =, y = }
a:ask({ name = "q", fields = { { key = "k" } } }) --> fields[1] needs a shape
a:ask({ name = "q", fields = { { key = "k", text = {}, default = false } } }) --> fields[1] has a default, false
a:ask({ name = "q", one_of = { { key = "k" }, { key = "k" } } }) --> one_of[2] repeats the key "k"
a:ask({ name = "q", one_of = { "fold" } }) --> one_of[1] must be a table with keys such as key
local s = { key = "k" }; s.fields = { s }; a:ask({ name = "q", fields = { s } }) --> nests shapes more than 8 deep
a:ask({ name = "q", choices = { 1 }, timeout = "20" }) --> timeout (false for none) must be a number of seconds
a:ask({ name = "q", choices = { 1 }, validate = true }) --> needs validate to be a function
a:ask({ name = "q", choices = { 1 }, optional = 1 }) --> needs optional to be true or false
return a:ask({ nam = "q" }) --> did you mean "name"?
room:ask_all(a, { name = "q", choices = { 1 } }) --> must be a list, in { }, not a player
room:ask_all({ 1 }, { name = "q", choices = { 1 } }) --> must be players, such as room.players[1]
room:ask_all({ a, a }, { name = "q", choices = { 1 } }) --> lists seat 1 twice; use room:together
room:ask_all({ a }, function() end) --> the ask must be a table
room:race({ a }, { name = "q", choices = { 1 } }, { holds = 1 }) --> did you mean "hold"?
room:race({ a }, { name = "q", choices = { 1 } }, { n = 0 }) --> a whole number from 1
room:together(1) --> wrap the code in function() ... end
room:first() --> at least one function
room:delay(-1) --> a number of seconds, 0 or more, not the number -1
room:delay(0 / 0) --> a number of seconds
room:wait(5) --> room:wait needs a name first
room:on("x", { label = "X" }) --> needs a function(p, value) last
room:on("x", { lable = "X" }, print) --> did you mean "label"?
room:channel("x", { read = { 1 } }) --> read must be players
room:channel("watchers", {}) --> choose another name
room:log("a", "b") --> log takes a string
room:shuffle(5) --> must be a list
a:control(2) --> needs a player, not the number 2
room:send("e", { 1, nil, 3 }) --> data[2] is a gap in a list; fill it with false
room:send("e", { [50] = 1 }) --> wrap it in require("moonhall").map(t)
room:send("e", { 1, n = 1 }) --> mixes list items with the key "n"
room:send("e", { [true] = 1 }) --> key it by strings or players
room:send("e", { [a] = 1, ["1"] = 2 }) --> two keys that are both sent as "1"
room:send("e", { [a] = 1, ["1"] = 2 }) --> two keys that are both sent as
room:send("e", { room }) --> data[1] is the room
room.public.x = { y = { 0 / 0 } }; room:delay(1) --> room.public.x.y[1] is
room.public.x = 1 / 0; room:delay(1) --> look for a division by zero
room.public.me = room.public; room:delay(1) --> room.public.me leads back to a table that holds it
a.private = 5; room:delay(1) --> room.players[1].private is the number 5, but must stay a table
setmetatable(a, nil) --> protected metatable
room:finish(a) --> the game's result is a player; write { winners = { player } }
room:finish({ winner = a }) --> has winner but no winners
room:finish({ winners = { 1 } }) --> winners must be players
return { a } --> the game's result is a list; write { winners = { player } }
room.public.f = print; return --> room.public.f is a function
pcall(moonhall.fail, "on purpose") --> on purpose
`

// eachCase runs a subtest for each line of the form "code --> expected".
func eachCase(t *testing.T, list string, check func(t *testing.T, code, message string)) {
	for line := range strings.Lines(strings.TrimSpace(list)) {
		code, message, _ := strings.Cut(strings.TrimSpace(line), " --> ")
		t.Run(code, func(t *testing.T) { check(t, code, message) })
	}
}

func TestAMistakeIsAnErrorAtItsLineThatNamesTheMend(t *testing.T) {
	eachCase(t, mistakesInPlay, func(t *testing.T, code, message string) {
		begin(t, "room:delay(0)\n"+code).wantFailure(3, message)
	})
}

func TestAViewThatAHandlerSpoilsIsBlamedOnTheHandler(t *testing.T) {
	begin(t, `room:on("x", function() room.public.f = print end)
room:wait("ever")`, `{"seat":1,"act":"x"}`).wantFailure(2, "room.public.f is a function")
}

func TestCallbacksCannotWait(t *testing.T) {
	eachCase(t, `
room:on("x", wait); room:wait("ever") --> a handler cannot wait, but calls room:delay
a:ask({ name = "q", choices = { 1 }, validate = wait }) --> validate cannot wait
a:ask({ name = "q", choices = { 1 }, bot = wait }) --> bot cannot wait
a:ask({ name = "q", choices = { 1 }, bot = function() coroutine.wrap(wait)() end }) --> bot cannot wait
room:ask_all({ a }, { name = "q", choices = { 1 } }, { on_answer = wait }) --> on_answer cannot wait
room:ask_all({ a }, wait) --> a function that makes an ask cannot wait
room:first(function() moonhall.on_cancel(wait, wait) end, print) --> the clean-up of a cancelled branch cannot wait
`, func(t *testing.T, code, message string) {
		tb := begin(t, "local function wait() room:delay(1) end\n"+code)
		_ = tb.play(`{"seat":1,"act":"x"}`)
		_ = tb.play(`{"seat":1,"bot":true}`)
		tb.wantFailure(2, message)
	})
}

func TestAMistakeInTheDefinitionIsFoundAtLoad(t *testing.T) {
	eachCase(t, `
return 5 --> what game.lua returns must be a table
return { players = 2 } --> needs play = function(room)
return { play = print } --> needs players = 2
return { play = print, players = { min = 3, max = 2 } } --> max to be a whole number from 3
return { play = print, players = 65 } --> the most is 64
return { play = print, players = 2, titel = "x" } --> did you mean "title"?
return { play = print, players = 2, options = { { key = "k", text = {} } } } --> the option "k" needs a default
return { play = print, players = 2, options = { { key = "k", number = { min = 1, max = 2 }, default = false } } } --> its shape does not allow
require("moonhall").fail("on purpose") --> on purpose
`, func(t *testing.T, code, message string) {
		_, err := compile("\n" + code)
		if mistake, ok := errors.AsType[*vm.Error](err); !ok || mistake.Line != 2 || !strings.Contains(mistake.Message, message) {
			t.Errorf("got %v, want game.lua:2: ...%s...", err, message)
		}
	})
}

func TestOptionsAreChecked(t *testing.T) {
	rules := load(t, `return { players = 1, play = print, options = { { key = "top", number = { min = 3, max = 9 }, default = 5 } } }`)
	eachCase(t, `
{"top":10} --> top: the answer must be a number from 3 to 9
{"tob":4} --> did you mean "top"?
[4] --> must be an object
`, func(t *testing.T, chosen, message string) {
		if _, err := rules.CheckOptions([]byte(chosen)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want ...%s...", err, message)
		}
	})
}

func TestACaughtMistakeLeavesNoAskOpen(t *testing.T) {
	tb := begin(t, `room.public.ok = pcall(room.ask_all, room, { a, b }, function(p) return { name = "q", choices = p == a and { 1 } or {} } end)
room:wait("ever")`)
	tb.wantPublic(`{"ok":false}`)
	if len(tb.Game.Asks()) > 0 {
		t.Error("asks are open:", tb.Game.Asks())
	}
}

func TestAMistakeInTheDefinitionIsBlamedOnItsOwnLine(t *testing.T) {
	const source = `local shared = { key = "size", number = { min = 1, max = 9 }, default = 5 }
local layout = {
  widgets = {
    { type = "text", text = "a" },
    { type = "cards", path = "public.hand",
      asks = { "play" },
      face = { title = "{card.name}" } },
  },
}
return {
  title = "x",
  players = {
    min = 2,
    max = 4,
  },
  options = {
    shared,
    { key = "top", default = 1,
      number = { min = 1, max = 3 } },
  },
  layout = layout,
  play = function() end,
}`
	for _, c := range []struct {
		old, changed string
		line         int
	}{
		{"title = \"x\"", "titel = \"x\"", 11}, {`"x"`, "5", 11}, {"max = 4", "max = 1", 14}, {"max = 4", "mx = 4", 14}, {"max = 4", "max = 99", 12},
		{"default = 5", "default = 10", 1}, {"default = 1,", "", 18}, {"max = 3", "max = 0", 19}, {"{ min = 1, max = 3 }", "3", 19},
		{"number = { min = 1, max = 3", "numbr = { min = 1, max = 3", 19}, {"play = function() end,", "", 10},
		{`text = "a"`, `txet = "a"`, 4}, {`"text"`, `"txt"`, 4}, {"public.hand", "pubic.hand", 5}, {`{ "play" }`, "{ 5 }", 6}, {`{ "play" }`, `"play"`, 6},
		{"{card.name}", "{crd.name}", 7}, {`{ title = "{card.name}" }`, "true", 7},
	} {
		_, err := compile(strings.Replace(source, c.old, c.changed, 1))
		if mistake, ok := errors.AsType[*vm.Error](err); !ok || mistake.Line != c.line {
			t.Errorf("with %s for %s: got %v, want line %d", c.changed, c.old, err, c.line)
		}
	}
}
