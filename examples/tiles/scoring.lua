local lists = require("moonhall.lists")
local map = require("map")
local text = require("moonhall").text

--- What regions are worth, and to whom.
local scoring = {}

--- A meadow never is: its markers stay to the end.
---@param region Region
---@return boolean
function scoring.finished(region)
  if region.feature == "mill" then return #map.around(region.pieces[1].tile) == 9 end
  return region.feature ~= "meadow" and region.open == 0
end

--- A piece of each finished town that a meadow touches.
---@type fun(meadow: Region): { tile: Tile, part: Part }[]
function scoring.towns(meadow)
  local found, seen = {}, {}
  for _, piece in ipairs(meadow.pieces) do
    for _, part in ipairs(piece.part.towns) do
      local town = piece.tile.regions[part]
      if town.open == 0 and not seen[town] then found[#found + 1], seen[town] = { tile = piece.tile, part = part }, true end
    end
  end
  return found
end

--- The tiles that a region lies on, or that count for a mill, and its markets.
---@type fun(region: Region): Tile[], integer
function scoring.tiles(region)
  if region.feature == "mill" then return map.around(region.pieces[1].tile), 0 end
  local tiles, markets, seen = {}, 0, {}
  for _, piece in ipairs(region.pieces) do
    if not seen[piece.tile] then tiles[#tiles + 1], seen[piece.tile] = piece.tile, true end
    if piece.part.market then markets = markets + 1 end
  end
  return tiles, markets
end

--- What each thing that counts is worth.
---@type fun(region: Region): integer
local function rate(region) return region.feature == "meadow" and 3 or region.feature == "town" and region.open == 0 and 2 or 1 end

---@param region Region
---@return integer
function scoring.points(region)
  if region.feature == "meadow" then return rate(region) * #scoring.towns(region) end
  local tiles, markets = scoring.tiles(region)
  return rate(region) * (#tiles + markets)
end

--- How its points come about.
---@type fun(region: Region): Text
function scoring.sum(region)
  if region.feature == "meadow" then return text("{n} finished {n|town|towns} × {rate}", { n = #scoring.towns(region), rate = rate(region) }) end
  local tiles, markets = scoring.tiles(region)
  if markets == 0 then return text("{n} {n|tile|tiles} × {rate}", { n = #tiles, rate = rate(region) }) end
  return text("{n} {n|tile|tiles} × {rate} + {m} {m|market|markets} × {rate}", { n = #tiles, m = markets, rate = rate(region) })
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
