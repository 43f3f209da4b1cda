local test = require("moonhall.test")

test.case("a card stays secret until all have played", function()
  local game = test.start({ players = 2 })
  game:answer(1, 5)
  test.equal(game:asked(), { 2 })
  test.equal(game:public().played, nil)
  game:answer(2, 3)
  test.equal(game:public().played, { 5, 3 })
  test.refused(function() game:answer(1, 5) end, "not one of the choices")
end)

test.case("matched cards cancel out, and later rounds are worth more", function()
  local game = test.start({ players = 3, options = { cards = 2 } })
  for seat, card in ipairs({ 2, 2, 1 }) do game:answer(seat, card) end
  test.equal(game:public().points, { 0, 0, 1 })
  game:advance(30) -- nobody answers, so each plays what a bot would
  test.equal(game:public().points, { 0, 0, 3 })
  test.equal(game:result().winners, { 3 })
end)

test.case("nobody takes a round in which all match", function()
  local game = test.start({ players = 2 })
  game:answer(1, 4)
  game:answer(2, 4)
  test.equal(game:log(), { "Nobody takes round 1." })
end)
