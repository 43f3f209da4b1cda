local test = require("moonhall.test")

test.case("a villager gets the same frames with a seer and without", function()
  local with = test.start({ shuffles = { { "villager", "wolf", "seer" } } })
  with:answer(2, 3)
  with:advance(7)
  with:answer(3, 2)
  test.equal(with:log(3), { "Player 2 is a wolf" })

  local without = test.start({ shuffles = { { "villager", "wolf", "villager" } } })
  without:answer(2, 3)
  test.equal(without:public(), { time = "day", victim = 3 })
  test.equal(with:frames(1), without:frames(1))
end)
