local lists = require("moonhall.lists")
local map = require("map")

--- What regions are worth, and to whom.
local scoring = {}

--- A meadow never is: its markers stay to the end.
---@param region Region
---@return boolean
function scoring.finished(region)
  if region.feature == "mill" then return #map.around(region.pieces[1].tile) == 9 end
  return region.feature ~= "meadow" and region.open == 0
end

---@type fun(meadow: Region): integer
local function finished_towns(meadow)
  local count, seen = 0, {}
  for _, piece in ipairs(meadow.pieces) do
    for _, part in ipairs(piece.part.towns) do
      local town = piece.tile.regions[part]
      if town.open == 0 and not seen[town] then count, seen[town] = count + 1, true end
    end
  end
  return count
end

---@param region Region
---@return integer
function scoring.points(region)
  if region.feature == "mill" then return #map.around(region.pieces[1].tile) end
  if region.feature == "meadow" then return 3 * finished_towns(region) end
  local points, seen = 0, {}
  for _, piece in ipairs(region.pieces) do
    points = points + (seen[piece.tile] and 0 or 1) + (piece.part.market and 1 or 0)
    seen[piece.tile] = true
  end
  return region.feature == "town" and region.open == 0 and 2 * points or points
end

--- Those with the most markers in a region. Each gets all its points.
---@param region Region
---@return any[]
function scoring.holders(region)
  local owners, count = {}, {}
  for _, marker in ipairs(region.markers) do
    if not count[marker.owner] then owners[#owners + 1] = marker.owner end
    count[marker.owner] = (count[marker.owner] or 0) + 1
  end
  return lists.best(owners, function(owner) return count[owner] end)
end

return scoring
