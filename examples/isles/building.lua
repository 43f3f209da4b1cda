local hexes = require("moonhall.hexes")
local island = require("island")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local trading = require("trading")

--- Where roads, towns and cities may go, and what they score.
local building = {}

building.NAMES = { road = text("road"), town = text("town"), city = text("city") }

local MOST_ROADS = 15
local LONG_ROAD, LONG_ROAD_POINTS = 5, 2

--- Whether a corner is empty, and so are those next to it.
---@type fun(corner: Corner): boolean
function building.is_site(corner)
  for _, other in ipairs(corner.neighbors) do
    if other.owner then return false end
  end
  return not corner.owner
end

--- A road cannot go on through another's town.
---@type fun(p: Islander, corner: Corner): any
local function leads_on(p, corner) return corner.owner == p or not corner.owner and corner.roads[p] end

--- The edges or corners where a player may build a "road", a "town" or a "city".
---@type fun(p: Islander, kind: string): any[]
function building.places(p, kind)
  local places = {}
  for _, corner in ipairs(p.reach) do
    if kind == "road" and p.roads < MOST_ROADS and leads_on(p, corner) then
      for _, edge in ipairs(corner.edges) do
        if not edge.owner and not lists.index(places, edge) then places[#places + 1] = edge end
      end
    elseif kind == "town" and building.is_site(corner) or kind == "city" and corner.owner == p and corner.size == 1 then
      places[#places + 1] = corner
    end
  end
  return places
end

---@type fun(kind: string, place: any, id: string): BoardItem
local function new_item(kind, place, id)
  if kind == "road" then
    return hexes.item(place.id, { id = id, w = 0.1, label = text("Road {place}", { place = place.name }) })
  end
  local where = { place = island.name(place) }
  if kind == "city" then
    return hexes.item(place.id, { id = id, shape = "city", w = 0.4, h = 0.4, label = text("City by {place}", where) })
  end
  return hexes.item(place.id, { id = id, shape = "house", label = text("Town by {place}", where) })
end

--- A ghost is offered turn after turn, so it is made once, and takes the colour of whoever is asked.
---@type table<string, table<any, BoardItem>>
local ghosts = { road = {}, town = {}, city = {} }

function building.forget_ghosts()
  for kind in pairs(ghosts) do ghosts[kind] = {} end
end

--- The board's item for a piece that is not yet built. As a choice it is the piece's ghost.
---@type fun(p: Islander, kind: string, place: any): BoardItem
function building.item(p, kind, place)
  local item = ghosts[kind][place] or new_item(kind, place, kind .. " " .. place.id)
  ghosts[kind][place], item.color = item, p
  return item
end

--- The edge or corner that an item stands on.
---@type fun(item: BoardItem): any
function building.place_of(item)
  local id = tostring(item.id):match("%S+$")
  return island.edges[id] or island.corners[id]
end

--- The most roads that a player can walk from a corner, each once.
---@type fun(p: Islander, corner: Corner, walked: table<Edge, boolean>): integer
local function walk(p, corner, walked)
  local longest = 0
  for i, edge in ipairs(corner.edges) do
    if edge.owner == p and not walked[edge] then
      local far = corner.neighbors[i]
      walked[edge] = true
      longest = math.max(longest, 1 + (leads_on(p, far) and walk(p, far, walked) or 0))
      walked[edge] = false
    end
  end
  return longest
end

---@param p Islander
local function measure_road(p)
  local walked = {}
  p.shown.road = 0
  for _, corner in ipairs(p.reach) do p.shown.road = math.max(p.shown.road, walk(p, corner, walked)) end
end

--- The longest road keeps its points until one other is longer than all the rest.
---@param room Isles
local function count_points(room)
  local public = room.public
  for _, p in ipairs(room.players) do p.shown.points = p.buildings end
  local longest, holder = lists.best(room.players, function(p) return p.shown.road end), public.longest
  if not lists.index(longest, holder) then holder = #longest == 1 and longest[1] or nil end
  if holder and holder.shown.road < LONG_ROAD then holder = nil end
  if holder and holder ~= public.longest then room:log("{who} has the longest road.", { who = holder }) end
  if holder then holder.shown.points = holder.shown.points + LONG_ROAD_POINTS end
  public.longest = holder
end

---@type fun(room: Isles, p: Islander, kind: string, item: BoardItem)
function building.build(room, p, kind, item)
  local place = building.place_of(item)
  place.owner = p
  if kind == "road" then
    p.roads, room.public.roads[place.id] = p.roads + 1, item
    for _, corner in ipairs(place.ends) do
      if not corner.roads[p] then corner.roads[p], p.reach[#p.reach + 1] = true, corner end
    end
    measure_road(p)
  else
    place.size, room.public.towns[place.id] = kind == "town" and 1 or 2, item
    p.buildings = p.buildings + 1
    for _, land in ipairs(place.lands) do p.sources[land.good or "none"] = true end
    for other in pairs(place.roads) do
      if other ~= p then measure_road(other) end -- it may be cut
    end
    if place.harbor then
      p.harbors[place.harbor] = true
      trading.show_rates(p)
    end
  end
  room:log("{who} builds a {piece}.", { who = p, piece = building.NAMES[kind] })
  count_points(room)
end

return building
