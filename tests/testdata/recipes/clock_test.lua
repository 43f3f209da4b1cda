local test = require("moonhall.test")

test.case("time is spent, gained and run out", function()
  local game = test.start()
  game:advance(10)
  game:answer(1, 3)
  game:answer(2, 3)
  test.equal(game:public().clocks, { 52, 62 })
  game:advance(52)
  test.equal(game:result(), { winners = { 2 }, reason = "time" })
end)

test.case("the last stone wins", function()
  local game = test.start()
  for turn, taken in ipairs({ 3, 3, 3, 1 }) do game:answer(2 - turn % 2, taken) end
  test.equal(game:result().winners, { 2 })
end)
