local test = require("moonhall.test")

test.case("a counter can be countered", function()
  local game = test.start({ shuffles = { { 2, 1 } } })
  game:answer(2, "Counter")
  game:answer(1, "Counter")
  test.equal(game:result().winners, { 1 })

  game = test.start({ shuffles = { { 0, 1 } } })
  game:answer(2, "Counter")
  test.equal(game:result().winners, { 2 })
end)

test.case("the caster cannot tell a pass from an empty hand", function()
  local empty, passing = test.start({ shuffles = { { 1, 0 } } }), test.start({ shuffles = { { 1, 2 } } })
  passing:pass(2)
  test.equal(passing:frames(1), empty:frames(1))
end)
