local bot = require("bot")
local goods = require("goods")
local hexes = require("moonhall.hexes")
local island = require("island")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- What a roll of 7 brings.
local raider = {}

local SAFE_HAND = 7

--- Puts the raider on a land, which yields nothing while it stays.
---@type fun(room: Isles, land: Land)
function raider.place(room, land)
  local x, y = hexes.position(land.id)
  island.raided = land
  room.public.raider = {
    id = "raider", shape = "pawn", color = "black", x = x - 0.28, y = y - 0.04, w = 0.38, label = text("Raider on {land}", { land = land.name }),
  }
end

--- Those who hold too much give up half, all at once.
---@param room Isles
local function discard(room)
  local rich = lists.filter(room.players, function(p) return p.shown.goods > SAFE_HAND end)
  local lost = room:ask_all(rich, function(p)
    local half = math.floor(p.shown.goods / 2)
    return {
      name = "discard", public = true, prompt = text("The raider comes. Give up {n} goods.", { n = half }), fields = goods.fields(p.goods),
      validate = function(bundle) return goods.count(bundle) == half, text("That is {count}, not {n}.", { count = goods.count(bundle), n = half }) end,
      bot = function() return bot.discard(p, half) end,
    }
  end)
  for p, bundle in pairs(lost) do
    goods.move(bundle, p, nil)
    room:log("{who} gives up {goods}.", { who = p, goods = goods.prose(bundle) })
  end
end

---@type fun(p: Islander, land: Land): Islander[]
local function victims(p, land)
  local found = {}
  for _, corner in ipairs(land.corners) do
    local owner = corner.owner
    if owner and owner ~= p and owner.shown.goods > 0 and not lists.index(found, owner) then found[#found + 1] = owner end
  end
  return found
end

---@type fun(room: Isles, p: Islander, victim: Islander)
local function rob(room, p, victim)
  local held = {}
  for good, count in pairs(victim.goods) do
    for _ = 1, count do held[#held + 1] = good end
  end
  local good = lists.random(held)
  goods.move({ [good] = 1 }, victim, p)
  room:log("{who} robs {victim}.", { who = p, victim = victim })
  p:log("You take 1 {good}.", { good = goods.NAMES[good] })
  victim:log("You lose 1 {good}.", { good = goods.NAMES[good] })
end

---@type fun(room: Isles, p: Islander)
function raider.strike(room, p)
  discard(room)
  local lands = lists.without(island.ids, island.raided.id)
  local raid = p:ask({
    name = "raid", public = true, prompt = "Send the raider to a land", choices = lands,
    next = function(id)
      local found = victims(p, island.lands[id])
      return found[1] and { prompt = "Rob whom?", choices = found }
    end,
    bot = function()
      local id = bot.raid(p, lands)
      return { id, lists.best(victims(p, island.lands[id]), function(victim) return victim.shown.points end)[1] }
    end,
  })
  raider.place(room, island.lands[raid[1]])
  room:log("{who} sends the raider to {land}.", { who = p, land = island.raided.name })
  if raid[2] then rob(room, p, raid[2]) end
end

return raider
