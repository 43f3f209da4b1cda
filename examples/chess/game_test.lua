local endings = require("endings")
local mating = require("mating")
local moves = require("moves")
local notation = require("notation")
local positions = require("positions")
local test = require("moonhall.test")

--- Plays moves such as "e2e4 e7e5", each by whoever is asked.
local function play(game, line)
  for from, to, piece in line:gmatch("(%a%d)(%a%d)(%a?)") do
    game:answer(game:asked()[1], { from, to, piece ~= "" and piece or nil })
  end
  return game
end

local function action_names(game, seat)
  local names = {}
  for i, action in ipairs(game:actions(seat)) do names[i] = action.name end
  table.sort(names)
  return names
end

test.case("a mate ends the game, and shows the check", function()
  local game = play(test.start(), "f2f3 e7e5 g2g4 d8h4")
  test.equal(game:result(), { winners = { 2 }, reason = "checkmate" })
  test.has(game:public(), { check = "e1", moves = { "1. f3 e5", "2. g4 Qh4#" }, last = { from = "d8", to = "h4" } })
end)

test.case("a pawn on the last rank must say what it becomes", function()
  local game = play(test.start(), "h2h4 g7g5 h4g5 g8f6 g5f6 f8g7 f6g7 a7a6")
  test.refused(function() play(game, "g7h8") end)
  play(game, "g7h8n")
  test.equal(game:public().board[1][8], "wN")
  test.equal(game:public().moves[5], "5. gxh8=N")
  test.equal(game:public().ahead, { 14, 0 })
end)

test.case("castling moves the rook, and en passant takes the pawn", function()
  local game = play(test.start(), "e2e4 a7a6 g1f3 a6a5 f1e2 a5a4 e1g1 b7b6 b2b4 a4b3")
  test.equal(game:public().board[8], { "wR", "wN", "wB", "wQ", "", "wR", "wK", "" })
  test.equal(game:public().board[5], { "", "", "", "", "wP", "", "", "" })
  test.has(game:public().moves, "4. O-O b6")
  test.has(game:public().moves, "5. b4 axb3")
end)

test.case("the third time that a position stands is a draw", function()
  local game = play(test.start(), "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
  test.equal(game:state(), "playing")
  test.equal(play(game, "f6g8"):result(), { winners = {}, reason = "threefold repetition" })
end)

test.case("a position with other rights is another position", function()
  local function repetitions(fen, line)
    local position = positions.read(fen)
    for from, to in line:gmatch("(%a%d)(%a%d)") do position = positions.play(position, notation.move({ from, to })) end
    return endings.repetitions(position)
  end
  test.equal(repetitions("4k3/8/8/8/8/8/8/4K2R w K -", "h1h2 e8e7 h2h1 e7e8"), 0, "castling")
  test.equal(repetitions("4k3/8/8/8/3p4/8/4P3/K7 w - -", "e2e4 e8e7 a1a2 e7e8 a2a1"), 0, "en passant")
  test.equal(repetitions("3k4/8/8/8/3p4/8/4P3/K2R4 w - -", "e2e4 d8d7 a1a2 d7d8 a2a1"), 1, "en passant by a pinned pawn")
end)

test.case("a move names as much of its square as it must", function()
  local position = positions.read("6k1/8/8/8/Q6Q/8/8/K6Q w - -")
  local function written(from) return notation.standard(position, notation.move({ from, "e4" }), moves.legal(position)) end
  test.equal({ written("a4"), written("h1"), written("h4") }, { "Qae4", "Q1e4", "Qh4e4" })
end)

test.case("each move adds the increment, and running out loses", function()
  local game = test.start({ options = { minutes = 1, increment = 2 } })
  game:advance(10)
  play(game, "e2e4")
  test.equal(game:public().clocks[1], 52)
  test.equal(game:public().ends_at, { [2] = 70 })
  game:advance(60)
  test.equal(game:result(), { winners = { 1 }, reason = "time ran out" })
end)

test.case("running out against a bare king is a draw", function()
  local game = play(test.start(), [[
    e2e4 d7d5 e4d5 d8d5 f1d3 d5a2 d3h7 a2b1 h7g8 b1c2 g8f7 e8f7 a1a7 c2c1 a7b7 h8h2 b7b8 h2g2 d1c1 g2g1
    h1g1 a8b8 c1c7 b8b2 c7c8 b2d2 c8f8 f7f8 g1g7 d2f2 g7e7 f8e7 e1d1 f2f3 d1d2 f3f4]])
  test.equal(game:public().board[7][4], "wK")
  play(game, "d2d3")
  game:timeout(2)
  test.equal(game:result(), { winners = {}, reason = "time ran out, against insufficient material" })
end)

test.case("running out is a draw if the only move takes the last piece", function()
  local game = play(test.start(), [[
    e2e4 d7d5 e4d5 d8d5 f1d3 d5a2 d3h7 a2b1 h7g8 b1c2 g8f7 e8f7 a1a7 c2c1 a7b7 h8h2 b7b8 h2g2 d1c1 g2g1
    h1g1 a8b8 c1c7 b8b2 c7c8 b2d2 c8f8 f7f8 g1g7 d2f2 g7e7 f8e7 e1d1 e7e6 d1c1 e6e5 c1b1 e5e4 b1a1 f2b2]])
  game:timeout(1)
  test.equal(game:result(), { winners = {}, reason = "time ran out, but no mate was possible" })
end)

test.case("no mate is possible after forced moves, or through a wall of pawns", function()
  for fen, by_side in pairs({
    ["8/8/5k2/8/8/6qK/8/8 w - -"] = { false, false }, -- the queen must be taken
    ["8/8/5k2/8/6q1/7K/8/8 w - -"] = { false, true }, -- it need not be
    ["7k/6pP/6P1/8/8/8/8/K7 w - -"] = { false, false }, -- any move is stalemate
    ["7k/8/8/8/8/8/R7/K7 w - - 99"] = { false, false }, -- the fiftieth move comes first
    ["7k/8/6K1/8/8/8/R7/8 w - - 99"] = { true, false },
    ["4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"] = { false, false },
    ["4k3/p7/8/p1p1p1p1/P1P1P1P1/8/4P3/4K3 b - -"] = { false, false }, -- spare pawns only run into it
    ["2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -"] = { false, false }, -- each bishop is behind its own pawns
    ["4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/3BK3 w - -"] = { true, true }, -- this one can take a pawn
    ["4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - -"] = { true, true }, -- the kings can walk round
    ["4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w - -"] = { true, true },
  }) do
    local position = positions.read(fen)
    test.equal({ mating.is_possible(position, 1), mating.is_possible(position, -1) }, by_side, fen)
  end
end)

test.case("a knight alone can mate only a king that has company", function()
  test.equal(endings.can_mate(positions.read("k7/p7/8/8/8/8/8/KN6 w - -"), 1), true)
  test.equal(endings.can_mate(positions.read("k7/q7/8/8/8/8/8/1K5N w - -"), 1), false)
end)

test.case("a player may resign out of turn", function()
  local game = test.start()
  game:act(2, "resign")
  test.equal(game:result(), { winners = { 1 }, reason = "resignation" })
end)

test.case("a draw offer outlasts its maker's move, and only the other can accept it", function()
  local game = test.start()
  game:act(1, "offer_draw")
  play(game, "e2e4")
  test.equal(action_names(game, 1), { "resign" })
  test.equal(action_names(game, 2), { "accept_draw", "decline_draw", "resign" })
  game:act(2, "accept_draw")
  test.equal(game:result(), { winners = {}, reason = "agreement" })
end)

test.case("a move declines an offer", function()
  local game = test.start()
  game:act(2, "offer_draw")
  play(game, "e2e4")
  test.refused(function() game:act(1, "accept_draw") end)
  test.equal(game:public().draw_offer, nil)
end)

test.case("a declined offer can be made again only after a move", function()
  local game = test.start()
  game:act(1, "offer_draw")
  game:act(2, "decline_draw")
  test.refused(function() game:act(1, "offer_draw") end)
  play(game, "e2e4"):act(1, "offer_draw")
  test.equal(game:public().draw_offer, 1)
end)

test.case("the bot gives a mate that it is offered", function()
  local game = play(test.start(), "f2f3 e7e5 g2g4")
  game:bot(2)
  test.equal(game:result().winners, { 2 })
end)
