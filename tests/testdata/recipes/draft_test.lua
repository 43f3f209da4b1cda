local test = require("moonhall.test")

test.case("packs go to the left, and stay secret", function()
  local game = test.start({ players = 3, shuffles = { { "2c", "3c", "4c", "2d", "3d", "4d", "2h", "3h", "4h" } } })
  test.lacks(game:ask(1), "2d")
  for _, picks in ipairs({ { "2c", "2d", "2h" }, { "3h", "3c", "3d" }, { "4d", "4h", "4c" } }) do
    for seat, card in ipairs(picks) do game:answer(seat, card) end
  end
  test.equal(game:private(1).picked, { "2c", "3h", "4d" })
  test.equal(game:state(), "finished")
end)
