local test = require("moonhall.test")

--- One hand for three, with blinds of 10 and 20. Seat 1 holds aces, 2 kings and 3 queens.
local function start()
  return test.start({
    players = 3, options = { hands = 1 },
    shuffles = { { "As", "Ah", "Ks", "Kh", "Qs", "Qh", "2c", "7d", "9c", "3d", "4s" } },
  })
end

test.case("the blinds are posted, and the next seat acts", function()
  local game = start()
  test.has(game:public(), { button = 3, turn = 3 })
  test.has(game:public().seats, { { chips = 990, bet = 10 }, { chips = 980, bet = 20 }, { bet = 0 } })
  test.equal(game:private(2).cards, { "Ks", "Kh" })
  test.has(game:ask(3).one_of, { { key = "fold" }, { label = "Call 20" }, { number = { min = 40, max = 1000 } } })
  test.refused(function() game:answer(3, { key = "raise", value = 39 }) end)
end)

test.case("a hand that is won without a showdown is never shown", function()
  local game = start()
  game:answer(3, { key = "raise", value = 60 })
  game:answer(1, { key = "fold" })
  game:timeout(2)
  test.has(game:result(), { winners = { 3 }, stacks = { 990, 980, 1030 } })
  test.equal({ game:public().phase, game:public().seats[3].badges }, { "Game over", { "Wins pot" } })
  test.lacks(game:frames(1), "Qs")
end)

test.case("a showdown shows those who stayed in, and the best hand wins", function()
  local game = start()
  game:answer(3, { key = "raise", value = 1000 })
  game:answer(1, { key = "fold" })
  game:answer(2, { key = "call" })
  test.has(game:log(), "Player 2 shows K♠ K♥: a pair.")
  test.has(game:log(), "Player 2 wins the pot of 2010.")
  test.equal(game:result().stacks, { 990, 2010, 0 })
  test.lacks(game:frames(2), "As")
end)

test.case("bots play a full table to the end", function()
  local game = test.start({ players = 9 })
  game:play_out()
  local chips = 0
  for _, stack in ipairs(game:result().stacks) do chips = chips + stack end
  test.equal(chips, 9000)
end)

test.case("whoever is out of chips is free to go", function()
  local game = test.start({
    players = 3, options = { hands = 2 },
    shuffles = { { "As", "Ah", "Ks", "Kh", "Qs", "Qh", "2c", "7d", "9c", "3d", "4s" } },
  })
  game:answer(3, { key = "raise", value = 1000 })
  game:answer(1, { key = "fold" })
  game:answer(2, { key = "call" })
  test.has(game:frames(3), { released = true })
  test.lacks(game:frames(1), "released")
end)
