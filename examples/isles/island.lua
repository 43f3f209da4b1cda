local goods = require("goods")
local hexes = require("moonhall.hexes")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- The map: its lands, the corners for towns and the edges for roads. Each room has its own copy of this file.
local island = {}

---@class Land
---@field id HexPlace
---@field good? string None in the dunes.
---@field number? integer
---@field name Text
---@field corners Corner[]

---@class Corner
---@field id HexPlace
---@field lands Land[]
---@field edges Edge[]
---@field neighbors Corner[]
---@field roads table<Islander, boolean> Who has a road that ends here.
---@field harbor? string The good that it takes two of, or "any" for three of anything.
---@field owner? Islander
---@field size? integer 1 for a town and 2 for a city: its points, and what it yields.

---@class Edge
---@field id HexPlace
---@field name Text
---@field ends Corner[]
---@field owner? Islander

local LOOKS = {
  timber = { color = "#2f7a45", icon = "tree" }, clay = { color = "#c2683c", icon = "brick" }, wool = { color = "#93c657", icon = "sheep" },
  grain = { color = "#e6bd42", icon = "wheat" }, stone = { color = "#8b92a3", icon = "mountain" },
}
local DUNES, SAND = { color = "#dcc58f" }, "#efdfb4"
local SIDES = { text("east"), text("south-east"), text("south-west"), text("west"), text("north-west"), text("north-east") }
local TIPS = { text("north"), SIDES[6], SIDES[2], text("south"), SIDES[3], SIDES[5] }

island.lands = {} ---@type table<HexPlace, Land>
island.ids = hexes.within(2)
island.fertile = {} ---@type Land[] All but the dunes.
island.corners = {} ---@type table<HexPlace, Corner>
island.edges = {} ---@type table<HexPlace, Edge>

--- In how many of 36 rolls a land yields.
---@type fun(land: Land?): integer
function island.odds(land) return land and land.number and 6 - math.abs(7 - land.number) or 0 end

--- Deals the numbers until no two of the likeliest lie side by side.
---@type fun(room: Isles, lands: Land[])
local function deal_numbers(room, lands)
  local function hot(id) return island.odds(island.lands[id]) == 5 end
  repeat
    local numbers = room:shuffle({ 2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12 })
    for i, land in ipairs(lands) do land.number = numbers[i] end
  until not lists.find(lands, function(land) return hot(land.id) and lists.find(hexes.neighbors(land.id), hot) end)
  for _, land in ipairs(lands) do land.name = text("{good} {number}", { good = goods.NAMES[land.good], number = land.number }) end
end

---@type fun(land: Land)
local function connect(land)
  for i, id in ipairs(hexes.corners(land.id)) do
    island.corners[id] = island.corners[id] or { id = id, lands = {}, edges = {}, neighbors = {}, roads = {} }
    land.corners[i] = island.corners[id]
    table.insert(island.corners[id].lands, land)
  end
  for side, id in ipairs(hexes.edges(land.id)) do
    if not island.edges[id] then
      local ends = lists.map(hexes.corners(id), function(corner) return island.corners[corner] end)
      island.edges[id] = { id = id, ends = ends, name = text("{side} of {land}", { side = SIDES[side], land = land.name }) }
      for i, corner in ipairs(ends) do
        table.insert(corner.edges, island.edges[id])
        table.insert(corner.neighbors, ends[3 - i])
      end
    end
  end
end

--- Puts a harbor in a hex of the sea, and adds its items to the scenery.
---@type fun(sea: HexPlace, good: string, scenery: table[])
local function add_harbor(sea, good, scenery)
  local shore = island.edges[lists.find(hexes.edges(sea), function(id) return island.edges[id] end)]
  local x, y = hexes.position(sea)
  for _, corner in ipairs(shore.ends) do
    local x2, y2 = hexes.position(corner.id)
    corner.harbor, scenery[#scenery + 1] = good, { shape = "line", x = x, y = y, x2 = x2, y2 = y2, w = 0.06, color = "#a9804f" }
  end
  local rate, look = LOOKS[good] and "2:1" or "3:1", LOOKS[good] or { color = "white", icon = "ship" }
  scenery[#scenery + 1] = { shape = "circle", x = x, y = y, w = 0.5, color = look.color, icon = look.icon, edge = SAND }
  scenery[#scenery + 1] = {
    x = x, y = y + (y < 0 and -0.24 or 0.24), h = 0.22, text = rate,
    label = text("Harbor {rate} {good}, {place}", { rate = rate, good = goods.NAMES[good] or text("any"), place = shore.name }),
  }
end

--- Lays out a new island, and returns the items that draw it.
---@param room Isles
---@return table[]
function island.make(room)
  local kinds, fertile, scenery = { "dunes" }, island.fertile, {}
  for good, count in pairs({ timber = 4, wool = 4, grain = 4, clay = 3, stone = 3 }) do
    for _ = 1, count do kinds[#kinds + 1] = good end
  end
  room:shuffle(kinds)
  for i, id in ipairs(island.ids) do
    local land = { id = id, good = LOOKS[kinds[i]] and kinds[i], name = text("the dunes"), corners = {} }
    island.lands[id], fertile[#fertile + 1] = land, land.good and land
    if not land.good then island.raided = land end
  end
  deal_numbers(room, fertile)
  for _, land in pairs(island.lands) do connect(land) end

  local harbors, sea = room:shuffle({ "any", "any", "any", "any", "timber", "clay", "wool", "grain", "stone" }), hexes.ring(3)
  for i, good in ipairs(harbors) do add_harbor(sea[2 * i], good, scenery) end
  for id in pairs(island.lands) do scenery[#scenery + 1] = hexes.item(id, { id = "beach " .. id, w = 1.14, color = SAND, edge = SAND }) end
  for id, land in pairs(island.lands) do
    local look = LOOKS[land.good] or DUNES
    scenery[#scenery + 1] = hexes.item(id, { w = 0.96, color = look.color, icon = look.icon, text = land.number, label = land.name })
  end
  return scenery
end

---@type fun(corner: Corner): Text|Text[]
function island.name(corner)
  local land = corner.lands[1]
  if #corner.lands == 1 then return text("the {side} tip of {land}", { side = TIPS[lists.index(land.corners, corner)], land = land.name }) end
  return lists.map(corner.lands, function(each) return each.name end)
end

return island
