local test = require("moonhall.test")

--- Seat 1 plays these columns of row 1, and seat 2 scatters stones far below.
local function play_row(game, columns)
  for i, x in ipairs(columns) do
    game:answer(1, { x = x, y = 1 })
    if i < #columns then game:answer(2, { x = 2 * i, y = 15 }) end
  end
end

test.case("five in a row wins", function()
  local game = test.start()
  play_row(game, { 1, 2, 3, 4, 5 })
  test.equal(game:result().winners, { 1 })
end)

test.case("five with a gap do not, and six do", function()
  local game = test.start()
  play_row(game, { 1, 2, 3, 5, 6, 4 })
  test.equal(game:result().winners, { 1 })
end)

test.case("a taken cell is refused, and the player tries again", function()
  local game = test.start()
  game:answer(1, { x = 8, y = 8 })
  test.refused(function() game:answer(2, { x = 8, y = 8 }) end, "taken")
  game:answer(2, { x = 9, y = 8 })
  test.has(game:public(), { turn = 1, last = { x = 9, y = 8 } })
end)

test.case("running out of time loses", function()
  local game = test.start()
  game:advance(60)
  test.equal(game:result().winners, { 2 })
end)

test.case("a player may resign out of turn", function()
  local game = test.start()
  game:act(2, "resign")
  test.equal(game:result().winners, { 1 })
end)

test.case("a full board is a draw", function()
  local cells = { {}, {} }
  for y = 1, 15 do
    for x = 1, 15 do table.insert(cells[math.floor((x + 2 * y + 1) / 2) % 2 + 1], { x = x, y = y }) end
  end
  table.sort(cells, function(a, b) return #a > #b end)
  local game = test.start()
  for move = 0, 224 do game:answer(move % 2 + 1, table.remove(cells[move % 2 + 1])) end
  test.equal(game:result().winners, {})
end)
