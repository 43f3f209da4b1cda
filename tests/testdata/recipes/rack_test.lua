local test = require("moonhall.test")

test.case("picks spell a word in their order, and the rack is filled again", function()
  local rack = {}
  for i, id in ipairs({ 5, 10, 3, 2, 1, 4, 9 }) do rack[i] = { id = id, letter = ("TTREASS"):sub(i, i) } end
  local game = test.start({ shuffles = { rack } })
  test.refused(function() game:answer(1, { 1, 2, 3 }) end, "not in the word list")
  game:answer(1, { 1, 3, 4, 5, 2 })
  test.equal(game:log(), { "Player 1 spells TREAT." })
  test.equal(#game:private(1).rack, 7)
  for _, seat in ipairs({ 2, 1, 2 }) do game:pass(seat) end
  test.equal(game:result().winners, { 1 })
end)

test.case("a bot finds words", function()
  local points = test.start({ bots = { 1, 2 } }):public().points
  test.equal(points[1] + points[2] > 0, true)
end)
