local decks = require("moonhall.decks")
local kinds = require("kinds")
local laying = require("laying")
local lists = require("moonhall.lists")
local map = require("map")
local scoring = require("scoring")
local text = require("moonhall").text
local turns = require("moonhall.turns")

local FIRST_TILE, MARKERS, SCORE_SECONDS = "wall-lane", 6, 3

---@class Settler: Player
---@field shown { points: integer, markers: integer }
---@field earned table<Feature, integer>

---@type fun(room: Room, tile: Tile)
local function lay(room, tile)
  map.lay(tile)
  table.insert(room.public.tiles, laying.tile_item(tile.x, tile.y, tile.face))
end

--- What to mark as a region scores: its tiles, its markers, and a meadow's towns.
---@type fun(room: Room, region: Region): BoardItem[]
local function marks(room, region)
  local items = lists.map((scoring.tiles(region)), function(tile) return { x = tile.x, y = tile.y } end)
  for _, marker in ipairs(region.markers) do table.insert(items, room.public.markers[marker.id]) end
  for _, town in ipairs(region.feature == "meadow" and scoring.towns(region) or {}) do
    table.insert(items, { shape = "star", x = town.tile.x + town.part.x, y = town.tile.y + town.part.y, w = 0.35 })
  end
  return items
end

--- Pays a region's holders, and shows everyone why.
---@type fun(room: Room, region: Region)
local function score(room, region)
  local holders, points = scoring.holders(region), scoring.points(region)
  for _, p in ipairs(holders) do
    p.shown.points, p.earned[region.feature] = p.shown.points + points, p.earned[region.feature] + points
  end
  local facts, what = { feature = kinds.FEATURES[region.feature] }, text("a meadow")
  if region.feature ~= "meadow" then
    what = scoring.finished(region) and text("a finished {feature}", facts) or text("an unfinished {feature}", facts)
  end
  local sum = scoring.sum(region)
  room:log("{who}: {points} for {what} ({sum}).", { who = holders, points = points, what = what, sum = sum })
  room:send("score", { who = holders, points = points, what = what, sum = sum, marks = marks(room, region) })
end

---@type fun(room: Room, region: Region)
local function send_home(room, region)
  for _, marker in ipairs(region.markers) do
    marker.owner.shown.markers, room.public.markers[marker.id] = marker.owner.shown.markers + 1, nil
  end
  region.markers = {}
end

---@type fun(room: Room, p: Settler, tile: Tile)
local function make_move(room, p, tile)
  lay(room, tile)
  room.public.last = { id = "last", x = tile.x, y = tile.y, edge = p }
  local part = laying.ask_part(room, p, tile)
  if part then
    local id = tile.x .. "," .. tile.y
    table.insert(tile.regions[part].markers, { owner = p, id = id })
    p.shown.markers, room.public.markers[id] = p.shown.markers - 1, laying.marker_item(p, tile, part)
    room:log("{who} lays a tile, and claims its {feature}.", { who = p, feature = kinds.FEATURES[part.feature] })
  else
    room:log("{who} lays a tile.", { who = p })
  end
  for _, region in ipairs(map.regions(map.around(tile))) do
    if #region.markers > 0 and scoring.finished(region) then
      score(room, region)
      send_home(room, region)
    end
  end
end

---@type fun(room: Room): ScoreRow[]
local function score_sheet(room)
  local function earned(feature) return lists.map(room.players, function(p) return p.earned[feature] end) end
  return {
    { label = "Towns", points = earned("town") }, { label = "Lanes", points = earned("lane") },
    { label = "Mills", points = earned("mill") }, { label = "Meadows", points = earned("meadow") },
  }
end

---@param room Room
local function play(room)
  local public, box = room.public, { unpack(kinds.box) }
  public.tiles, public.markers, public.seats = {}, {}, {}
  for seat, p in ipairs(room.players) do
    p.shown, p.earned = { points = 0, markers = MARKERS }, { town = 0, lane = 0, mill = 0, meadow = 0 }
    public.seats[seat] = p.shown
  end
  lists.remove(box, FIRST_TILE)
  lay(room, map.try(0, 0, kinds.faces(FIRST_TILE)[1]))

  local deck, p = decks.new(room, box), room.players[1] --[[@as Settler]]
  for left = room.options.tiles - 1, 0, -1 do
    local name = deck:draw()
    local openings = map.openings(kinds.faces(name))
    public.turn, public.drawn, public.left = p, name, left
    public.sides = laying.describe(kinds.faces(name)[1])
    if #openings == 0 then
      room:log("A tile fits nowhere, and is put away.")
    else
      make_move(room, p, laying.ask_tile(room, p, openings))
      p = turns.after(room.players, p) --[[@as Settler]]
    end
  end

  public.turn, public.drawn, public.sides, public.last = nil, nil, nil, nil
  room:log("The tiles have run out. What is still held now scores.")
  room:delay(1)
  for _, region in ipairs(map.regions()) do
    if #region.markers > 0 then
      score(room, region)
      room:delay(SCORE_SECONDS)
    end
  end
  local ranking = lists.ranked(room.players, function(player) return player.shown.points end)
  local reason = text("{n} {n|point|points}", { n = ranking[1][1].shown.points })
  return { winners = ranking[1], ranking = ranking, reason = reason, score_sheet = score_sheet(room) }
end

return {
  title = "Tiles",
  description = "Lay out a countryside, and claim its towns, lanes, mills and meadows.",
  players = { min = 2, max = 5 },
  daily = true,
  options = { { key = "tiles", label = "Tiles to lay", number = { min = 5, max = #kinds.box - 1 }, default = #kinds.box - 1 } },
  layout = require("layout"),
  play = play,
}
