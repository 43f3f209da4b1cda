local bot = require("bot")
local building = require("building")
local goods = require("goods")
local island = require("island")
local lists = require("moonhall.lists")
local playing = require("playing")
local raider = require("raider")
local text = require("moonhall").text
local trading = require("trading")

--- After so many rounds the most points win, as everyone might be hemmed in.
local LAST_ROUND = 50

---@class Isles: Room
---@field players Islander[]

---@class Islander: Player
---@field goods Bundle
---@field harbors table<string, boolean>
---@field roads integer
---@field buildings integer One for each town, and two for each city.
---@field reach Corner[] Where its roads end.
---@field sources table<string, boolean> The goods of the lands by its towns.
---@field shown { points: integer, goods: integer, road: integer }

--- A free town anywhere, and a road from it. Returns its corner.
---@type fun(room: Isles, p: Islander): Corner
local function settle(room, p)
  local towns, roads = {}, {}
  for _, corner in pairs(island.corners) do
    if building.is_site(corner) then
      local town = building.item(p, "town", corner)
      towns[#towns + 1], roads[town] = town, lists.map(corner.edges, function(edge) return building.item(p, "road", edge) end)
    end
  end
  room.public.turn = p
  local town, road = unpack((p:ask({
    name = "settle", prompt = "Found a town", choices = towns,
    next = function(chosen) return { prompt = "Lay a road from it", choices = roads[chosen] } end,
    bot = function()
      local best = bot.site(p, towns)
      return { best, bot.site(p, roads[best]) }
    end,
  })))
  building.build(room, p, "town", town)
  building.build(room, p, "road", road)
  return building.place_of(town)
end

---@type fun(room: Isles, winner: Islander?): table
local function result(room, winner)
  local ranking = lists.ranked(room.players, function(p) return p == winner and math.huge or p.shown.points end)
  return { winners = ranking[1], ranking = ranking, reason = text("{n} points", { n = ranking[1][1].shown.points }) }
end

---@param room Isles
local function play(room)
  local public, players = room.public, room.players
  public.island, public.roads, public.towns, public.seats, public.rolls = island.make(room), {}, {}, {}, 0
  public.prices = {}
  for kind, price in pairs(goods.PRICES) do table.insert(public.prices, { piece = building.NAMES[kind], price = goods.prose(price, true) }) end
  raider.place(room, island.raided)
  for seat, p in ipairs(players) do
    p.goods, p.harbors, p.roads, p.shown = goods.each(0), {}, 0, { points = 0, road = 0 }
    p.buildings, p.reach, p.sources = 0, {}, {}
    public.seats[seat] = p.shown
    goods.move({}, nil, p)
    trading.show_rates(p)
  end

  for _, p in ipairs(players) do settle(room, p) end
  for seat = #players, 1, -1 do
    local p, crop = players[seat], goods.each(0)
    for _, land in ipairs(settle(room, p).lands) do
      if land.good then crop[land.good] = crop[land.good] + 1 end
    end
    goods.move(crop, nil, p)
    if goods.count(crop) > 0 then room:log("{who} starts with {goods}, from the lands by that town.", { who = p, goods = goods.prose(crop) }) end
  end
  building.forget_ghosts() -- most of the island is now out of reach

  for _ = 1, LAST_ROUND do
    for _, p in ipairs(players) do
      if playing.turn(room, p) then return result(room, p) end
    end
  end
  return result(room)
end

return {
  title = "Isles",
  description = "Settle an island, trade its goods, and keep the raider from your door.",
  players = { min = 3, max = 4 },
  daily = true,
  options = { { key = "points", label = "Points to win", number = { min = 3, max = 12 }, default = 8 } },
  layout = require("layout"),
  play = play,
}
