local kinds = require("kinds")
local lists = require("moonhall.lists")
local map = require("map")
local strategy = require("strategy")
local text = require("moonhall").text

--- A turn's asks: a place with the way that the tile lies there, and then perhaps a marker. Each choice is a board's item.
local laying = {}

---@class Laying
---@field tile Tile
---@field part? Part Where the marker goes.
---@field answer? any[] To the ask `lay`.

--- By face, as every turn offers each face in many places.
local described = {}

--- A tile in words: the sides that are not meadow.
---@type fun(face: TileFace): Text[]|Text|string
function laying.describe(face)
  if described[face] then return described[face] end
  local sides = {}
  for side, name in ipairs(kinds.SIDES) do
    local feature = face.at[3 * side - 1].feature
    if feature ~= "meadow" then sides[#sides + 1] = text("{feature} {side}", { feature = kinds.FEATURES[feature], side = name }) end
  end
  described[face] = #sides > 0 and sides or kinds.FEATURES[face.parts[#face.parts].feature]
  return described[face]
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

--- What a player could do with a tile: claim nothing, or one of its free parts.
---@type fun(p: Settler, tile: Tile, answer: any): Laying[]
local function moves_with(p, tile, answer)
  local moves = { { tile = tile, answer = answer } }
  for _, part in ipairs(free_parts(p, tile)) do moves[#moves + 1] = { tile = tile, part = part, answer = answer } end
  return moves
end

---@type fun(room: Room, p: Settler, moves: Laying[]): Laying
local function best(room, p, moves) return strategy.choose(moves, p, #room.players - 1, room.public.left / #room.players) end

---@param room Room
---@param p Settler
---@param openings { x: integer, y: integer, faces: TileFace[] }[]
---@return Tile
function laying.ask_tile(room, p, openings)
  local places, turned, faces = {}, {}, {} -- turned and faces by the item that leads to them
  for i, at in ipairs(openings) do
    local place = { x = at.x, y = at.y, w = 0.94, label = text("{x},{y}", { x = at.x, y = at.y }) }
    places[i], turned[place] = place, {}
    for j, face in ipairs(at.faces) do
      local item = laying.tile_item(at.x, at.y, face)
      turned[place][j], faces[item] = item, face
    end
  end
  local function tile_of(item) return map.try(item.x, item.y, faces[item]) end
  local answer = p:ask({
    name = "lay", prompt = "Lay your tile", choices = places, timeout = 90, undo = true,
    next = function(place) return { prompt = "Turn it", choices = turned[place] } end,
    bot = function()
      local ways, moves = {}, {}
      for _, place in ipairs(places) do
        for _, item in ipairs(turned[place]) do ways[#ways + 1] = { place, item } end
      end
      for _, way in ipairs(strategy.noticed(room, p, ways)) do
        for _, move in ipairs(moves_with(p, tile_of(way[2]), way)) do moves[#moves + 1] = move end
      end
      return best(room, p, moves).answer
    end,
  })
  return tile_of(answer[2])
end

--- An ask of its own, so that the tile stays where it was confirmed if time runs out here.
---@type fun(room: Room, p: Settler, tile: Tile): Part?
function laying.ask_part(room, p, tile)
  local parts = free_parts(p, tile)
  local markers = lists.map(parts, function(part) return laying.marker_item(p, tile, part) end)
  local marker = p:ask({
    name = "claim", public = true, prompt = "Place a marker?", choices = markers, pass = { label = "No marker" }, timeout = 45,
    bot = function() return markers[lists.index(parts, best(room, p, moves_with(p, tile)).part)] end,
  })
  return parts[lists.index(markers, marker)]
end

return laying
