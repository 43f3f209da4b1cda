package lib_test

import "testing"

func TestLists(t *testing.T) {
	runScripts(t, []script{
		{name: "queries", lua: `
			local list, even = { 3, 4, 5, 4 }, function(n) return n % 2 == 0 end
			note(lists.prose(lists.filter(list, even)), lists.find(list, even), lists.index(list, 4), lists.index(list, 9))
			note(lists.prose(lists.without(list, 4)), lists.prose(lists.map(list, function(n) return -n end)))`,
			notes: "4 and 4 4 2 nil 3 and 5 -3, -4, -5 and -4"},
		{name: "remove takes one copy", lua: `
			local list = { 4, 5, 4 }
			note(lists.remove(list, 4), lists.remove(list, 9), lists.prose(list))`,
			notes: "true false 5 and 4"},
		{name: "best keeps ties", lua: `
			note(lists.prose(lists.best({ 1, -7, 3, 7 }, math.abs)), #lists.best({}, math.abs), #lists.best({ -math.huge }, tonumber))`,
			notes: "-7 and 7 0 1"},
		{name: "ranked groups ties", lua: `
			note(lists.prose(lists.map(lists.ranked({ 1, -7, 3, 7 }, math.abs), table.concat)), #lists.ranked({}, math.abs))`,
			notes: "-77, 3 and 1 0"},
		{name: "random reaches every item", lua: `
			local seen = {}
			for _ = 1, 50 do seen[lists.random({ 1, 2, 3 })] = true end
			note(#seen, lists.random({}))`,
			notes: "3 nil"},
		{name: "a missing function is named", lua: `
			for _, name in ipairs({ "filter", "map", "find", "best" }) do
				note((select(2, pcall(function() lists[name]({ 1 }) end)):match("#2 .*%((function) expected, got n")))
			end`,
			notes: "function function function function"},
		{name: "prose", lua: `note(lists.prose({}) == "", lists.prose({ a }))`, notes: "true Player 1"},
	})
}

func TestTurns(t *testing.T) {
	runScripts(t, []script{
		{name: "from", lua: `for _, p in ipairs(turns.from(room.players, c)) do note(p.seat) end`, notes: "3 4 1 2"},
		{name: "after and before wrap round", lua: `note(turns.after(room.players, d).seat, turns.before(room.players, a).seat)`, notes: "1 4"},
		{name: "the ineligible are skipped", lua: `
			local function only(wanted) return function(p) return p == wanted end end
			note(turns.after(room.players, c, only(b)).seat, turns.before(room.players, c, only(c)).seat, turns.after(room.players, c, only(nil)))`,
			notes: "2 3 nil"},
		{name: "a stranger is an error", lua: `turns.after({ a, b }, c)`, failure: "game.lua:1: Player 3 is not among the players"},
	})
}

func TestDecks(t *testing.T) {
	runScripts(t, []script{
		{name: "a shuffled copy is dealt from the top", lua: `
			local cards = decks.standard()
			local deck = decks.new(room, cards)
			local top, second = deck.cards[1], deck.cards[2]
			note(#cards, cards[1], cards[52], table.concat(deck.cards) == table.concat(cards))
			note(deck:draw() == top, deck:deal(2, { "held" })[2] == second, deck:size())`,
			notes: "52 2c As false true true 49"},
		{name: "a refill goes under what is left", lua: `
			local deck, hand = decks.new(room, { "x" }, { refill = true }), { "y", "y" }
			deck:discard_all(hand)
			note(#hand, table.concat(deck:peek(1)), #deck.discards)
			deck:put_on_top("w")
			note(table.concat(deck:peek(3)), deck:size(), #deck.discards)
			deck:discard("z")
			note(table.concat(deck:deal(9)), deck:draw())`,
			notes: "0 x 2 wxy 4 0 wxyyz nil"},
		{name: "a misspelt option", lua: `note((select(2, pcall(decks.new, room, {}, { refil = true })):match("a deck.*")))`,
			notes: "a deck takes the option refill, not refil"},
		{name: "running out", lua: `
			local deck = decks.new(room, { "x", "x" })
			note(#deck:deal(5), deck:draw(), deck:size())`,
			notes: "2 nil 0"},
		{name: "cards come back", lua: `
			local deck = decks.new(room, { "x" })
			local discards = deck.discards
			deck:put_under("y")
			deck:discard(deck:draw())
			note(deck.cards[1], discards[1])
			deck:reshuffle()
			table.sort(deck.cards)
			note(table.concat(deck.cards), #discards)`,
			notes: "y x xy 0"},
	})
}

func TestVotes(t *testing.T) {
	runScripts(t, []script{
		{name: "most votes first", lua: `
			local ballots = { [d] = "y", [a] = "x", [b] = "y", [c] = false }
			for _, tally in ipairs(votes.tally(ballots)) do note(tally.choice, tally.count, lists.prose(tally.voters)) end
			note(votes.winner(ballots))`,
			notes: "y 2 Player 2 and Player 4 x 1 Player 1 y"},
		{name: "a tie is in the voters' seat order", lua: `
			local ballots = { [c] = "x", [b] = "y" }
			note(lists.prose(votes.leaders(ballots)), votes.winner(ballots))`,
			notes: "y and x nil"},
		{name: "weights", lua: `
			local weights = { 1, 1.5, 0, 0 }
			local function weight(p) return weights[p.seat] end
			note(votes.winner({ [a] = "x", [b] = "y", [c] = "x" }, weight), #votes.leaders({ [d] = "x" }, weight))`,
			notes: "y 0"},
		{name: "no votes", lua: `note(#votes.tally({}), votes.winner({}))`, notes: "0 nil"},
	})
}

func TestClocks(t *testing.T) {
	const setup = `local clock, move = clocks.new(room, 10, 2), { name = "move", choices = { "go" } } `
	runScripts(t, []script{
		{name: "thinking costs time and answering adds some", lua: setup + `
			room.public.clocks = clock.left
			note(clock:ask(a, move))
			note(clock.left[a], clock.left[b], move.timeout)`,
			inputs: `{"advance":3.3},{"seat":1,"value":"go"}`, notes: "go answered 8.7 10 nil"},
		{name: "the flag falls when the store is spent", lua: setup + `
			clock:ask(a, move)
			note(clock:ask(a, move))
			note(room:now(), clock.left[a])`,
			inputs: `{"advance":9},{"seat":1,"value":"go"},{"advance":60}`, notes: "false timeout 12 0"},
		{name: "another may pay", lua: setup + `clock:ask(a, move, b) note(clock.left[a], clock.left[b])`,
			inputs: `{"advance":5},{"seat":1,"value":"go"}`, notes: "10 7"},
		{name: "a cancelled ask still costs its time", lua: setup + `
			room:first(function() clock:ask(a, move) end, function() room:delay(4) end)
			note(clock.left[a])`,
			inputs: `{"advance":4}`, notes: "6"},
	})
}

func TestFail(t *testing.T) {
	runScripts(t, []script{
		{name: "no pcall catches it", lua: `pcall(require("moonhall").fail, "broken") note("carried on")`, failure: "game.lua:1: broken"},
		{name: "nor one around a branch", lua: `pcall(room.together, room, function() require("moonhall").fail("broken") end) note("carried on")`,
			failure: "game.lua:1: broken"},
	})
}
