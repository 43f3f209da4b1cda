local test = require("moonhall.test")

local DONE = { key = "done" }
local function lay(letter, x, y) return { key = "lay", value = { letter, { x = x, y = y } } } end

test.case("tiles lie on the board at once, and come back until they are words", function()
  local game = test.start()
  game:answer(1, lay("A", 1, 1))
  game:answer(1, lay("E", 2, 1))
  test.equal(game:public().board[1][2].letter, "E")
  test.refused(function() game:answer(1, DONE) end, "AE is not in the word list")
  game:undo(1)
  game:answer(1, lay("T", 2, 1))
  game:answer(1, DONE)
  game:answer(2, lay("E", 3, 1))
  game:answer(2, DONE)
  test.equal(game:result().winners, { 1 })
end)

test.case("tiles that are no word when time runs out are lost", function()
  local game = test.start()
  game:answer(1, lay("T", 1, 1))
  game:answer(1, lay("A", 1, 2))
  game:timeout(1)
  test.equal(game:public().board[1][1], { bonus = 2 })
  test.equal(game:asked(), { 2 })
end)

test.case("bots lay nothing", function() test.equal(test.start({ bots = { 1, 2 } }):result().winners, { 1, 2 }) end)
