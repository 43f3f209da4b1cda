-- Where workers go.
local lists = require("moonhall.lists")
local plans = require("plans")
local text = require("moonhall").text

---@class Place
---@field id string
---@field name Text
---@field gives Text
---@field good Good?
---@field count integer
---@field workers Player[]
---@field capacity integer? How many workers it holds; any number if nil.
---@field spots (Player|"free")[] What is drawn for them.

local places = {}

--- Takes every worker back.
---@param all Place[]
function places.clear(all)
  for _, place in ipairs(all) do
    place.workers, place.spots = {}, {}
    for spot = 1, place.capacity or 0 do place.spots[spot] = "free" end
  end
end

---@param players integer
---@return Place[]
function places.new(players)
  local function gather(id, name, good, count, capacity)
    return { id = id, name = name, good = good, count = count, capacity = capacity, gives = text("+{n} {good}", { n = count, good = plans.ICONS[good] }) }
  end
  local capacity = players > 2 and 2 or 1
  local all = {
    gather("forest", text("Forest"), "wood", 3, capacity),
    gather("quarry", text("Quarry"), "stone", 2, capacity),
    gather("loom", text("Loom"), "cloth", 2, capacity),
    gather("mint", text("Mint"), "coin", 3, capacity),
    { id = "gate", name = text("Gate"), gives = text("+1 :wood: :flag:"), good = "wood", count = 1, capacity = 1 },
    gather("docks", text("Docks"), "coin", 1),
    { id = "market", name = text("Market"), gives = text("Buy"), count = 0, capacity = players },
    { id = "yard", name = text("Yard"), gives = text("Build"), count = 0, capacity = players },
  }
  places.clear(all)
  return all
end

---@type fun(all: Place[], id: string): Place
function places.named(all, id) return assert(lists.find(all, function(place) return place.id == id end)) end

---@type fun(place: Place): boolean
function places.has_room(place) return not place.capacity or #place.workers < place.capacity end

---@type fun(place: Place, p: Player)
function places.send(place, p)
  place.workers[#place.workers + 1] = p
  place.spots[math.min(#place.workers, place.capacity or 4)] = p
end

return places
