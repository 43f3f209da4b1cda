local test = require("moonhall.test")

test.case("those who do not pick even the sides out, and a side wins together", function()
  local game = test.start({ players = 4, seat_options = { { side = "moon" }, { side = "moon" } } })
  test.has(game:channels(3), { { name = "all" }, { name = "sun" } })
  for seat, call in ipairs({ 1, 2, 3, 3 }) do game:answer(seat, call) end
  test.equal(game:result(), { winners = { 3, 4 }, teams = { { 3, 4 }, { 1, 2 } } })
end)

test.case("uneven sides cannot start", function()
  local started, problem = pcall(test.start, { players = 5 })
  test.equal(started, false)
  test.has(problem, "must be even")
end)
