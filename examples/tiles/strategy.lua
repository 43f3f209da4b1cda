local lists = require("moonhall.lists")
local map = require("map")
local scoring = require("scoring")

--- A bot that makes the move which most improves its prospects against the others'.
local strategy = {}

--- By level, how many ways to lay a tile it looks at, and by how many points it may misjudge one.
local LEVELS = { { looks = 8, blur = 1.5 }, { blur = 1.5 }, { blur = 0.1 } }

--- The ways that a bot does not overlook.
---@type fun(room: Room, p: Player, ways: any[]): any[]
function strategy.noticed(room, p, ways)
  local looks = LEVELS[p.bot_level].looks
  return looks and { unpack(room:shuffle(ways), 1, looks) } or ways
end

--- About what a region will have paid by the end.
---@type fun(region: Region, turns_left: number): number
local function prospect(region, turns_left)
  local points, hope = scoring.points(region), math.min(1, turns_left / 8)
  if scoring.finished(region) then return points + 2 * hope end -- a marker comes back
  if region.feature == "town" then return points + hope * (points + 2) * 0.8 ^ (region.open / 3) end
  if region.feature == "mill" then return points + hope * (9 - points) * 0.6 end
  return points + (region.feature == "lane" and hope or -4 * hope)
end

---@type fun(region: Region, p: Player, rivals: integer, turns_left: number): number
local function stake(region, p, rivals, turns_left)
  if not region.markers[1] then return 0 end
  local share = 0
  for _, holder in ipairs(scoring.holders(region)) do share = share + (holder == p and 1 or -1 / rivals) end
  return share == 0 and 0 or share * prospect(region, turns_left)
end

--- The best of the moves, each a tile and perhaps the part to put a marker on.
---@param moves Laying[]
---@param p Settler
---@param rivals integer
---@param turns_left number
---@return Laying
function strategy.choose(moves, p, rivals, turns_left)
  local gains = {}
  local function gain(tile)
    local total = 0
    for _, region in ipairs(map.regions({ tile })) do
      total = total + stake(region, p, rivals, turns_left)
      for _, old in ipairs(region.joins) do total = total - stake(old, p, rivals, turns_left) end
    end
    for _, near in ipairs(map.around(tile)) do
      local last = near.regions[near.face.parts[#near.face.parts]]
      if last.feature == "mill" and last.markers[1] then total = total + (last.markers[1].owner == p and 0.6 or -0.6 / rivals) end
    end
    return total
  end
  local marker_cost = math.min(1, turns_left / 6) * (1 + 4 / math.max(1, p.shown.markers))
  return lists.best(moves, function(move)
    gains[move.tile] = gains[move.tile] or gain(move.tile)
    local claimed = move.part and prospect(move.tile.regions[move.part], turns_left) - marker_cost or 0
    return gains[move.tile] + claimed + LEVELS[p.bot_level].blur * math.random()
  end)[1]
end

return strategy
