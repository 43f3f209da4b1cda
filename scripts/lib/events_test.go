package lib_test

import "testing"

// traced defines an event that notes each of its stages, and whose main stage
// runs the function in its data.
const traced = `local function traced(name) ` +
	`events.define(name, { main = function(e) note(name); if e.body then e.body(e) end end, cleanup = noting("~" .. name) }) ` +
	`events.on({ after = name, run = noting(name .. ">") }) end ` +
	`traced("turn") traced("cast") traced("hit") ` +
	`local function run(name, body) return events.run(name, { body = body }) end `

func TestEventStages(t *testing.T) {
	runScripts(t, []script{
		{name: "stages run in order and nest", lua: traced + `
			events.on({ before = "hit", run = noting("<hit") })
			events.on({ cleanup = "hit", run = noting("tidy") })
			run("turn", function(turn)
				run("hit", function(hit) note(hit.parent == turn, events.find() == hit, events.find("turn") == turn, events.find("cast")) end)
			end)
			note(events.find())`,
			notes: "turn <hit hit true true true nil hit> tidy ~hit turn> ~turn nil"},
		{name: "a trigger waits and changes the data", lua: `
			events.define("hit", { main = function(e) note(e.amount) end })
			events.on({ before = "hit", run = function(e) e.amount = e.amount - b:ask({ name = "block", number = { min = 0, max = 3 } }) end })
			local data = { amount = 5 }
			note(events.run("hit", data).amount, data.amount)`,
			inputs: `{"seat":2,"value":2}`, notes: "3 3 5"},
		{name: "cancelling skips all but clean-up", lua: traced + `
			events.on({ before = "hit", run = function(e) e:cancel(); note("goes on") end })
			events.on({ before = "hit", run = noting("too late") })
			note(run("hit").cancelled, #events.past("hit"))`,
			notes: "goes on ~hit true 0"},
		{name: "cancelling in the main stage skips the after stage", lua: traced + `
			run("hit", function(e) e:cancel() end)
			note(#events.past("hit"))`,
			notes: "hit ~hit 0"},
		{name: "past events are found within an ancestor", lua: traced + `
			local function hit(n) events.run("hit", { n = n }) end
			local function found(within) return table.concat(lists.map(events.past("hit", within), function(e) return e.n end), ",") end
			local first = run("turn", function() hit(1) end)
			local second = run("turn", function() run("cast", function() hit(2) end); hit(3) end)
			note(found(), found(first), found(second))`,
			notes: "turn hit hit> ~hit turn> ~turn turn cast hit hit> ~hit cast> ~cast hit hit> ~hit turn> ~turn 1,2,3 1 2,3"},
	})
}

func TestTriggerOrder(t *testing.T) {
	const setup = `events.define("e") local function on(label, owner, priority) ` +
		`return events.on({ before = "e", label = label, owner = owner, priority = priority, run = noting(label) }) end `
	runScripts(t, []script{
		{name: "priority, then the rules, then seats from the current player", lua: setup + `
			on("low", c, -1) on("a", a) on("b", b) on("d", d) on("c", c) on("rule1") on("rule2") on("high", b, 1)
			events.current = c
			events.run("e")`,
			notes: "high rule1 rule2 c d a b low"},
		{name: "a player orders their own ties", lua: setup + `
			on("x", b) on("y", b) on("z", b) on("a", a)
			events.run("e")`,
			inputs: `{"seat":2,"value":"z"},{"seat":2,"value":"y"}`, notes: "a z y x"},
		{name: "silence takes the oldest", lua: setup + `on("x", b) on("y", b) events.run("e") note(room:now())`,
			inputs: `{"advance":20}`, notes: "x y 20"},
		{name: "copies need no ordering", lua: setup + `on("x", b) on("x", b) events.run("e")`, notes: "x x"},
		{name: "eligibility is checked after each", lua: setup + `
			local flag = false
			events.on({ before = "e", priority = 9, when = function() return flag end, run = noting("enabled") })
			events.on({ before = "e", when = function() return not flag end, run = noting("disabled") })
			local doomed = on("removed")
			events.on({ before = "e", priority = 1, run = function() flag = true; events.off(doomed); on("added") end })
			events.run("e")`,
			notes: "enabled added"},
		{name: "and again after the owner has chosen", lua: setup + `
			local x = on("x", b) on("y", b)
			room:together(function() events.run("e") end, function() pause(a); events.off(x) end)`,
			inputs: `{"seat":1,"value":"go"},{"seat":2,"value":"x"}`, notes: "y"},
		{name: "once holds for a nested event too", lua: setup + `
			events.on({ after = "e", once = true, run = function() note("once"); events.run("e") end })
			events.run("e") events.run("e")`,
			notes: "once"},
	})
}

func TestInterrupts(t *testing.T) {
	const endTurn = traced + `local function end_turn() events.find("turn"):interrupt() end `
	runScripts(t, []script{
		{name: "up to an ancestor, cleaning from the inside out", lua: endTurn + `
			events.on({ before = "hit", run = function() pause(a); end_turn(); note("unreachable") end })
			local turn = run("turn", function() run("cast", function() run("hit"); note("unreachable") end) end)
			note(turn.interrupted, events.find())`,
			inputs: `{"seat":1,"value":"go"}`, notes: "turn cast ~hit ~cast ~turn true nil"},
		{name: "and no further", lua: traced + `
			run("turn", function()
				run("cast", function(cast) run("hit", function() cast:interrupt() end) end)
				note("goes on")
			end)`,
			notes: "turn cast hit ~hit ~cast goes on turn> ~turn"},
		{name: "a pcall cannot undo one", lua: endTurn + `
			run("turn", function() pcall(run, "cast", end_turn); run("hit") end)`,
			notes: "turn cast ~cast ~turn"},
		{name: "a clean-up may wait and run events meanwhile", lua: endTurn + `
			events.on({ cleanup = "cast", run = function() pause(a); run("hit") end })
			run("turn", function() run("cast", end_turn) end)`,
			inputs: `{"seat":1,"value":"go"}`, notes: "turn cast hit hit> ~hit ~cast ~turn"},
		{name: "from a clean-up, which still finishes", lua: endTurn + `
			events.on({ cleanup = "cast", run = end_turn })
			events.on({ cleanup = "cast", run = noting("second") })
			run("turn", function() run("cast"); note("unreachable") end)`,
			notes: "turn cast cast> second ~cast ~turn"},
		{name: "from a branch, which cancels the others", lua: endTurn + `
			run("turn", function()
				room:together(
					function() run("cast", function() pause(a) end) end,
					function() run("hit", function() pause(b); end_turn() end) end)
			end)`,
			inputs: `{"seat":2,"value":"go"}`, notes: "turn cast hit ~hit ~cast ~turn"},
	})
}

func TestEventsInBranches(t *testing.T) {
	runScripts(t, []script{
		{name: "each branch has its own stack", lua: traced + `
			run("turn", function(turn)
				local function branch(name, p)
					return function() run(name, function(e) pause(p); note(events.find() == e, e.parent == turn) end) end
				end
				room:together(branch("cast", a), branch("hit", b))
				note(events.find() == turn)
			end)`,
			inputs: `{"seat":1,"value":"go"},{"seat":2,"value":"go"}`,
			notes:  "turn cast hit true true cast> ~cast true true hit> ~hit true turn> ~turn"},
		{name: "a cancelled branch cleans up without asking", lua: traced + `
			events.on({ cleanup = "hit", owner = a, label = "x", run = function(e) note("x", e.interrupted, events.find() == e) end })
			events.on({ cleanup = "hit", owner = a, label = "y", run = noting("y") })
			room:first(function() run("cast", function() run("hit", function() pause(a) end) end) end, function() pause(b) end)
			note(events.find())`,
			inputs: `{"seat":2,"value":"go"}`, notes: "cast hit x true true y ~hit ~cast nil"},
		{name: "a clean-up that is cancelled goes on with the rest", lua: traced + `
			events.on({ cleanup = "hit", run = function() note("waits"); pause(a) end })
			events.on({ cleanup = "hit", run = noting("rest") })
			room:first(function() run("hit") end, function() pause(b) end)`,
			inputs: `{"seat":2,"value":"go"}`, notes: "hit hit> waits rest ~hit"},
		{name: "a handler runs events inside play's", lua: traced + `
			room:on("poke", function() note(run("hit").parent.name) end)
			run("turn", function() pause(a); note(events.find().name) end)`,
			inputs: `{"seat":2,"act":"poke"},{"seat":1,"value":"go"}`, notes: "turn hit hit> ~hit turn turn turn> ~turn"},
		{name: "but cannot interrupt them", lua: traced + `
			room:on("stop", function() events.find("turn"):interrupt() end)
			run("turn", function() pause(a) end)`,
			inputs: `{"seat":2,"act":"stop"}`, notes: "turn", failure: "a handler cannot interrupt"},
	})
}

func TestEventMistakes(t *testing.T) {
	const setup = `events.define("e") `
	runScripts(t, []script{
		{name: "an error in a trigger fails the game, even under pcall", lua: setup + `events.on({ after = "e", run = function(e)
			return e.missing.field
			end })
			pcall(events.run, "e")
			note("carried on")`,
			failure: "game.lua:2: attempt to index field 'missing'"},
		{name: "with a traceback through the event", lua: setup + `events.on({ cleanup = "e", when = function() error("broken") end, run = print })

			events.run("e")`,
			failure: "\n\tgame.lua:3"},
		{name: "unknown event", lua: setup + `events.run("ee")`, failure: `game.lua:1: there is no event named "ee"`},
		{name: "unknown event in a trigger", lua: `events.on({ after = "ee", run = print })`, failure: `game.lua:1: there is no event named "ee"`},
		{name: "defined twice", lua: setup + setup, failure: `game.lua:1: the event "e" is already defined`},
		{name: "misspelt key", lua: setup + `events.on({ after = "e", run = print, prority = 1 })`, failure: `game.lua:1: the trigger has the unknown key "prority"`},
		{name: "wrong type", lua: `events.define("e", { main = 1 })`, failure: "game.lua:1: the event needs main to be a function, not a number"},
		{name: "two stages", lua: setup + `events.on({ before = "e", after = "e", run = print })`, failure: "exactly one of before, after and cleanup"},
		{name: "nothing to run", lua: setup + `events.on({ before = "e" })`, failure: "needs run ="},
		{name: "an owner without a label", lua: setup + `events.on({ before = "e", owner = a, run = print })`, failure: "needs a label"},
		{name: "an owner that is no player", lua: setup + `events.on({ before = "e", owner = {}, run = print })`, failure: "must be a player"},
		{name: "data that hides a field", lua: setup + `events.run("e", { name = "Spark" })`, failure: `game.lua:1: every event has its own "name"`},
		{name: "cancelling too late", lua: setup + `events.run("e"):cancel()`, failure: "game.lua:1: it is too late to cancel"},
		{name: "interrupting from outside", lua: setup + `events.run("e"):interrupt()`, failure: "game.lua:1: only code that runs inside"},
	})
}
