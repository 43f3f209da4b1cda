local Quilt = require("quilt")
local lists = require("moonhall.lists")
local patches = require("patches")
local test = require("moonhall.test")

--- The first basket has these patches. The buttons are at 2,2, at 4,2 and at 6,2.
local function start(players, ids)
  return test.start({ players = players, rolls = { 1, 1, 1 }, shuffles = { lists.map(ids, function(id) return { id = id } end) } })
end

local BASKET = { "rose-elbow", "sea-tab", "sun-sock" }

--- The points of a quilt whose rows have the first letter of a fabric, o for a button and . for a gap.
local function points(rows)
  local owner = {} ---@type any
  local quilt, all = Quilt.new(owner, {}), patches.all()
  for y, row in ipairs(rows) do
    for x, mark in row:gmatch("()([^.])") do
      quilt.rows[y][x] = mark == "o" and "button" or lists.find(all, function(patch) return patch.id:sub(1, 1) == mark end)
    end
  end
  return quilt:view().points
end

test.case("a patch is sewn as it was turned and flipped", function()
  local game = start(1, BASKET)
  game:answer(1, { 3, { x = 1, y = 5, turn = 90, flip = true } })
  local rows = lists.map(game:public().quilts[1].rows, function(row)
    return table.concat(lists.map(row, function(cell) return cell and cell.name:sub(1, 1) or "." end))
  end)
  test.equal(rows, { ".......", ".B.B.B.", ".......", ".......", "S......", "S......", "SS....." })
  test.has(game:log(), "Player 1 scores 8 (Squares 4, Largest area 4).")
end)

test.case("a patch covers no button and no other patch", function()
  local game = start(1, { "rose-elbow", "sea-tab", "sun-sock", "fern-block" })
  test.refused(function() game:answer(1, { 2, { x = 1, y = 2 } }) end, "column 2, row 2")
  game:answer(1, { 2, { x = 1, y = 7 } })
  test.refused(function() game:answer(1, { 1, { x = 2, y = 6 } }) end, "column 2, row 7")
end)

test.case("all may take one patch, and see the others' only when all have sewn", function()
  local game = start(2, BASKET)
  game:answer(1, { 1, { x = 1, y = 1 } })
  test.equal(game:private(1).quilt.total, 10)
  test.equal(game:public().quilts[1].total, 0)
  test.equal(game:public().sewing, { 2 })
  game:answer(2, { 1, { x = 5, y = 5 } })
  test.equal(lists.map(game:public().quilts, function(quilt) return quilt.total end), { 10, 10 })
  test.equal(game:public().round, 2)
end)

test.case("a player with no room is not shown as sewing, and is not said to skip", function()
  local game, rounds = test.start({ seed = 1, players = 2 }), 0
  while game:state() == "playing" do
    if #game:asked() == 1 then
      test.equal(game:public().sewing, { 2 })
      rounds = rounds + 1
    else
      game:bot(1)
    end
    game:pass(2)
  end
  assert(rounds > 0)
  test.has(game:log(), "Player 1 has no room for any patch.")
  test.lacks(game:log(), "Player 1 skips.")
end)

test.case("a line is full with a button in it, and not with a gap", function()
  test.equal(points({ "rrrrrr.", "rosssss", "r", "r", "r", "r", "r" }).lines, 4)
end)

test.case("a button needs patches on its four sides, but not at its corners", function()
  test.equal(points({ ".r..sss", "rof.so.", ".s..sss" }).buttons, 4)
end)

test.case("the largest area is of one fabric, joined by sides", function()
  test.has(points({ "rr.ssss", "rrf...f", "..rr..s" }), { squares = 13, area = 4 })
  test.equal(points({ "......r", "rr....r" }).area, 2)
end)

test.case("a player alone who misses the goal loses", function()
  local game = start(1, BASKET)
  game:answer(1, { 2, { x = 1, y = 1 } })
  for _ = 2, 12 do game:pass(1) end
  test.has(game:result(), { losers = { 1 }, winners = {}, reason = "4 points, with a goal of 95" })
end)

test.case("a player alone who reaches the goal wins", function()
  local game = test.start({ seed = 1, bots = { 1 }, levels = { 3 } })
  assert(game:public().quilts[1].total >= 95)
  test.equal(game:result().winners, { 1 })
end)

test.case("the most points win, and the score sheet adds up to them", function()
  local game = test.start({ players = 2, bots = { 2 } })
  game:advance(12 * 90)
  test.equal(game:result().winners, { 2 })
  local sum = 0
  for _, row in ipairs(game:result().score_sheet) do sum = sum + row.points[2] end
  test.equal(sum, game:public().quilts[2].total)
end)
