package lib_test

import (
	"fmt"
	"testing"
)

// nim is a pile from which each of `players` takes one to three stones, and the last stone wins.
// With two players, the one who leaves a multiple of four wins.
const nim = `local search, moonhall = require("moonhall.search"), require("moonhall") local players = 2 ` +
	`local function takes(pile) return { unpack({ 1, 2, 3 }, 1, math.min(3, pile.stones)) } end ` +
	`local function last_wins(pile, who) if pile.stones > 0 then return 0 end ` +
	`return pile.turn == who % players + 1 and math.huge or -math.huge end ` +
	`local copying = { moves = takes, score = last_wins, ` +
	`play = function(pile, n) return { stones = pile.stones - n, turn = pile.turn % players + 1 } end } ` +
	`local undoing = { moves = takes, score = last_wins, ` +
	`play = function(pile, n) pile.stones, pile.turn = pile.stones - n, pile.turn % players + 1 end, ` +
	`undo = function(pile, n) pile.stones, pile.turn = pile.stones + n, (pile.turn - 2) % players + 1 end } `

// thinking is a script whose code runs in a bot, and notes the list that it returns.
func thinking(name, lua, notes string) script {
	return script{name: name, notes: notes, inputs: `{"seat":1,"bot":true}`, lua: nim + fmt.Sprintf(
		`local function think() %s end note((a:ask({ name = "think", text = {}, bot = function() `+
			`return table.concat(lists.map(think(), tostring), " ") end })))`, lua)}
}

func TestBothSearches(t *testing.T) {
	for _, method := range []string{"alphabeta", "monte_carlo"} {
		for _, model := range []string{"copying", "undoing"} {
			with := func(lua string) string {
				return fmt.Sprintf("local find, model = search.%s, %s %s", method, model, lua)
			}
			t.Run(method+"/"+model, func(t *testing.T) {
				runScripts(t, []script{
					thinking("finds the winning move", with(`
						return lists.map({ 5, 6, 7, 9 }, function(n) return (find(model, { stones = n, turn = 1 }, { budget = 0.03 })) end)`), "1 2 3 1"),
					thinking("has no move when the game is over", with(`return { find(model, { stones = 0, turn = 1 }) == nil }`), "true"),
					thinking("stops at its share, and leaves the state as it was", with(`
						local pile = { stones = 501, turn = 2 }
						find(model, pile, { budget = 0.02 })
						return { ("%.2f"):format(moonhall.budget()), pile.stones, pile.turn }`), "0.98 501 2"),
					thinking("answers with next to no allowance", with(`
						while moonhall.budget() > 0.001 do string.rep("x", 100000) end
						return { find(model, { stones = 501, turn = 1 }) ~= nil }`), "true"),
					thinking("keeps enough back for a slow model", with(`
						local play = model.play
						model.play = function(...) string.rep("x", 8e6) string.rep("x", 8e6) return play(...) end
						return { find(model, { stones = 501, turn = 1 }) ~= nil }`), "true"),
				})
			})
		}
	}
}

// Each tree is random, with three players and turns that may repeat.
const againstMinimax = `
	local function grow(depth)
	  local node = { turn = math.random(3), value = math.random(-50, 50) }
	  for i = 1, depth > 0 and math.random(0, 4) or 0 do node[i] = grow(depth - 1) end
	  return node
	end
	local function minimax(node, me)
	  if #node == 0 then return node.value end
	  return (node.turn == me and math.max or math.min)(unpack(lists.map(node, function(child) return minimax(child, me) end)))
	end
	local model = {
	  moves = function(node) return node end, play = function(_, child) return child end, score = function(node) return node.value end,
	}
	local wrong = 0
	for _ = 1, 200 do
	  local root = { turn = 1, grow(4), grow(4), grow(4) }
	  local move, found = search.alphabeta(model, root)
	  if found.score ~= minimax(root, 1) or minimax(move, 1) ~= found.score then wrong = wrong + 1 end
	end
	return { wrong }`

func TestAlphaBeta(t *testing.T) {
	runScripts(t, []script{
		thinking("agrees with plain minimax", againstMinimax, "0"),
		thinking("stops at its depth, or once it sees the end", `
			local _, shallow = search.alphabeta(copying, { stones = 30, turn = 1 }, { depth = 3 })
			local _, lost = search.alphabeta(copying, { stones = 8, turn = 1 })
			return { shallow.depth, shallow.score == 0, lost.depth, lost.score }`, "3 true 4 -inf"),
		thinking("follows urgent moves past its depth", `
			local bait, safe = { turn = 2, value = 5, { turn = 1, value = -9 } }, { turn = 2, value = 1 }
			local function all(node) return node end
			local model = { moves = all, play = function(_, child) return child end, score = function(node) return node.value end }
			local greedy = search.alphabeta(model, { turn = 1, bait, safe }, { depth = 1 })
			model.urgent = all
			return { greedy == bait, search.alphabeta(model, { turn = 1, bait, safe }, { depth = 1 }) == safe }`, "true true"),
	})
}

func TestMonteCarlo(t *testing.T) {
	runScripts(t, []script{
		thinking("lets each of three play for themselves", `
			local function won(who) return { turn = 1, winner = who } end
			-- Player 2 would not give the game to 3, but might if all were against 1.
			local trusting = { turn = 2, won({ true, true }), won({ false, false, true }) }
			local model = {
			  moves = function(node) return node end, play = function(_, child) return child end,
			  score = function(node, who) return not node.winner and 0 or node.winner[who] and 1 or -1 end,
			}
			local move, found = search.monte_carlo(model, { turn = 1, { turn = 2 }, trusting }, { budget = 0.01 })
			return { move == trusting, found.score > 0.9, found.games > 100 }`, "true true true"),
		thinking("stays within memory on its whole allowance", `
			local model = { score = function() return 0 end, play = function() return { turn = 1 } end }
			function model.moves() return { {}, {}, {}, {}, {}, {}, {}, {}, {}, {} } end
			local _, found = search.monte_carlo(model, { turn = 1 }, { depth = 1 })
			return { found.games > 5000 }`, "true"),
	})
}

func TestTheLikeliestComeFirst(t *testing.T) {
	runScripts(t, []script{thinking("in order", `
		local weights, found = { 3, 0, 9, -1, 3, 0 / 0, 5, 3 }, {}
		for i, count in ipairs({ 0, 1, 3, 4, math.huge, 0 / 0 }) do
			found[i] = "<" .. table.concat(search.likeliest(weights, count), ",") .. ">"
		end
		return found`, "<> <3> <3,7,1> <3,7,1,5> <3,7,1,5,8> <>")})
}

func TestASearchNamesMistakes(t *testing.T) {
	for call, message := range map[string]string{
		`search.alphabeta({ moves = takes }, { turn = 1 })`:                                  "the model needs a function play",
		`search.likeliest({ 1, 2 })`:                                                         "a list of numbers and a count",
		`search.likeliest({ 1, "2" }, 1)`:                                                    "this one holds a string",
		`search.monte_carlo(copying, { stones = 5 })`:                                        "whose turn says who moves",
		`search.alphabeta(copying, { stones = 5, turn = 1 }, { seconds = 1 })`:               "takes depth and budget, not seconds",
		`search.alphabeta(copying, { stones = 5, turn = 1 }, { depth = 0 })`:                 "depth must be a number above 0",
		`undoing.undo = nil search.alphabeta(undoing, { stones = 5, turn = 1 })`:             "must return the next state",
		`copying.score = function() end search.alphabeta(copying, { stones = 5, turn = 1 })`: "must return a number, not nil",
	} {
		runScripts(t, []script{thinking(message, fmt.Sprintf(
			`local _, problem = pcall(function() %s end) return { problem:find(%q, 1, true) ~= nil or problem }`, call, message), "true")})
	}
}

func TestASearchOutsideABotNeedsADepth(t *testing.T) {
	runScripts(t, []script{{
		name: "outside", notes: "2", failure: "outside a bot there is no budget", lua: nim + `
		note((search.alphabeta(copying, { stones = 6, turn = 1 }, { depth = 4 })))
		search.monte_carlo(copying, { stones = 6, turn = 1 })`,
	}})
}
