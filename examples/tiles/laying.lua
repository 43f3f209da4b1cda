local kinds = require("kinds")
local lists = require("moonhall.lists")
local map = require("map")
local strategy = require("strategy")
local text = require("moonhall").text

--- A turn's one ask: a place, the way that the tile lies there, and perhaps a marker. Each choice is a board's item.
local laying = {}

---@class Laying
---@field tile Tile
---@field part? Part Where the marker goes.
---@field answer any[]

--- A tile in words: the sides that are not meadow.
---@type fun(face: TileFace): Text[]|Text|string
function laying.describe(face)
  local sides = {}
  for side, name in ipairs(kinds.SIDES) do
    local feature = face.at[3 * side - 1].feature
    if feature ~= "meadow" then sides[#sides + 1] = text("{feature} {side}", { feature = kinds.FEATURES[feature], side = name }) end
  end
  return #sides > 0 and sides or kinds.FEATURES[face.parts[#face.parts].feature]
end

---@type fun(x: integer, y: integer, face: TileFace): BoardItem
function laying.tile_item(x, y, face)
  local label = text("{x},{y}: {sides}", { x = x, y = y, sides = laying.describe(face) })
  return { x = x, y = y, image = "tiles/" .. face.name .. ".svg", turn = face.turn, label = label }
end

--- The item for a marker. One in a meadow lies down.
---@type fun(p: Player, tile: Tile, part: Part): BoardItem
function laying.marker_item(p, tile, part)
  return {
    shape = "meeple", color = p, x = tile.x + part.x, y = tile.y + part.y, w = 0.3, turn = part.feature == "meadow" and 90 or nil,
    label = text("{feature} at {x},{y} {side}", { feature = kinds.FEATURES[part.feature], x = tile.x, y = tile.y, side = part.side }),
  }
end

--- The parts of a tile whose regions nobody holds.
---@type fun(p: Settler, tile: Tile): Part[]
local function free_parts(p, tile)
  return lists.filter(tile.face.parts, function(part) return p.shown.markers > 0 and #tile.regions[part].markers == 0 end)
end

---@param room Room
---@param p Settler
---@param openings { x: integer, y: integer, faces: TileFace[] }[]
---@return Laying
function laying.ask(room, p, openings)
  local places, stages, moves, meant = {}, {}, {}, {} -- stages and moves by the item that leads to them
  for _, at in ipairs(openings) do
    local place, turned = { x = at.x, y = at.y, w = 0.94, label = text("{x},{y}", { x = at.x, y = at.y }) }, {}
    for i, face in ipairs(at.faces) do
      local tile, markers = map.try(at.x, at.y, face), {}
      turned[i] = laying.tile_item(at.x, at.y, face)
      for j, part in ipairs(free_parts(p, tile)) do
        markers[j] = laying.marker_item(p, tile, part)
        meant[markers[j]] = { tile = tile, part = part, answer = { place, turned[i], { key = "marker", value = markers[j] } } }
        table.insert(moves, meant[markers[j]])
      end
      meant[turned[i]] = { tile = tile, answer = { place, turned[i], markers[1] and { key = "none" } } }
      table.insert(moves, meant[turned[i]])
      stages[turned[i]] = markers[1] and {
        prompt = "Place a marker?", one_of = { { key = "marker", label = "Marker", choices = markers }, { key = "none", label = "No marker" } },
      }
    end
    places[#places + 1] = place
    stages[place] = { prompt = "Turn it", choices = turned, next = function(_, item) return stages[item] end }
  end

  local answer = p:ask({
    name = "lay", prompt = "Lay your tile", choices = places, next = function(place) return stages[place] end, timeout = 90,
    bot = function() return strategy.choose(moves, p, #room.players - 1, room.public.left / #room.players).answer end,
  })
  return meant[answer[3] and answer[3].value or answer[2]]
end

return laying
