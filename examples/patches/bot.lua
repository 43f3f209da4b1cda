local Quilt = require("quilt")
local moonhall = require("moonhall")

local bot = {}

--- By level, how far chance may move the worth of a move.
local CARELESSNESS = { 14, 4, 0.1 }

--- What it is worth to cover each empty cell: most where it lies snug, by a button, or by its own fabric.
---@type fun(quilt: Quilt, free: Cell[], fabric: Fabric): number[][]
local function worth_of_cells(quilt, free, fabric)
  local worth, _, favorite = {}, quilt:largest_area()
  for _, c in ipairs(free) do
    local sum = fabric == favorite and 0.8 or 0
    for _, side in ipairs(Quilt.SIDES) do
      local x, y = c.x + side.x, c.y + side.y
      local held = quilt:at(x, y)
      if held == false then sum = sum - 0.3 else sum = sum + 1 end
      if held == "button" or quilt:fabric_at(x, y) == fabric then sum = sum + 0.5 end
    end
    worth[c.y] = worth[c.y] or {}
    worth[c.y][c.x] = sum
  end
  return worth
end

--- Weighs every way to sew on each patch, and returns the best.
---@type fun(quilt: Quilt, basket: Patch[], level: integer): [Patch, Placement]?
function bot.move(quilt, basket, level)
  local best, most = nil, -math.huge
  for _, patch in ipairs(basket) do
    local place = quilt:place_for(patch)
    local worth = worth_of_cells(quilt, place.free or {}, patch.fabric)
    for laid in moonhall.placements(place) do
      local sum = math.random() * CARELESSNESS[level]
      for _, c in ipairs(laid.cells) do sum = sum + worth[c.y][c.x] end
      if sum > most then best, most = { patch, laid }, sum end
    end
  end
  return best
end

return bot
