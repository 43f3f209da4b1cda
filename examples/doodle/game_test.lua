local lists = require("moonhall.lists")
local test = require("moonhall.test")

local LINE = { { color = "red", width = 14, points = { 0, 0, 500, 500 } } }

--- Only seat 1 draws, so there is one picture.
local function start(setup)
  local game = test.start(setup)
  game:answer(1, LINE)
  for _, seat in ipairs(game:asked()) do game:pass(seat) end
  return game, game:private(1).prompt
end

local function points(game) return lists.map(game:public().scores, function(score) return score.points end) end

local function offered(game, seat) return lists.map(game:ask(seat).choices, function(choice) return choice.key end) end

test.case("everyone has a prompt of their own, and must draw something", function()
  local game = test.start()
  assert(game:private(1).prompt ~= game:private(2).prompt)
  test.refused(function() game:answer(1, {}) end, "Draw something")
end)

test.case("the truth and a lie both score", function()
  local game, truth = start({ players = 4 })
  test.equal(game:public().drawing, LINE)
  test.equal(game:asked(), { 2, 3, 4 })
  for seat, lie in pairs({ [2] = "a hat", [3] = "a boat", [4] = "a road" }) do game:answer(seat, lie) end
  game:answer(2, truth)
  game:answer(3, "a hat")
  game:answer(4, "a hat")
  test.equal(points(game), { 500, 2000, 0, 0 })
  test.equal(game:log(), {
    "Round 1 of 1.", "There is no drawing by Player 2, Player 3, Player 4.", "Player 2 fooled Player 3, Player 4: +1000.",
    "Player 1 drew “" .. truth .. "”.", "Player 2 found it: +1000, and +500 for Player 1.",
  })
  test.equal(game:result().winners, { 2 })
  test.has(game:public().gallery[1], { artist = 1, title = truth })
end)

test.case("a lie is tidied, may not be the truth, and is not offered to its authors", function()
  local game, truth = start()
  test.refused(function() game:answer(2, " " .. truth:upper() .. "! ") end, "real title")
  test.refused(function() game:answer(2, " ... ") end, "a few words")
  game:answer(2, "  A  Hat. ")
  game:answer(3, "a hat")
  test.equal(#game:public().titles, 4)
  assert(lists.index(game:public().titles, "a hat"))
  test.equal({ #offered(game, 2), lists.index(offered(game, 3), "a hat") }, { 3 })
end)

test.case("a latecomer plays on in a bot's seat", function()
  local game = test.start({ bots = { 3 }, options = { prompts = "zh" } })
  game:join(3, "Zoë")
  game:answer(1, LINE)
  game:answer(2, LINE)
  game:advance(200)
  assert(lists.index(game:log(), "Zoë joins the game."))
end)

test.case("with no drawings it is a draw", function()
  local game = test.start()
  game:advance(90)
  test.equal(game:result().winners, {})
end)
