local building = require("building")
local goods = require("goods")
local island = require("island")
local lists = require("moonhall.lists")
local trading = require("trading")

--- A bot that saves for one thing at a time. It sees the board and its own goods.
local bot = {}

--- By level, how far a site may be misjudged.
local BLUR = { 12, 3, 0.1 }

--- How often a corner yields, with more for goods that the player has no source of.
---@type fun(p: Islander, corner: Corner): number
local function worth(p, corner)
  local total = (corner.harbor and 1 or 0) + BLUR[p.bot_level] * math.random()
  for _, land in ipairs(corner.lands) do total = total + island.odds(land) * (p.sources[land.good] and 1 or 1.4) end
  return total
end

--- The best site that lies within a few roads of a corner, less for each road.
---@type fun(p: Islander, corner: Corner, roads: integer): number
local function outlook(p, corner, roads)
  if corner.owner then return 0 end
  local best = building.is_site(corner) and worth(p, corner) or 0
  for i, edge in ipairs(corner.edges) do
    if roads > 0 and not edge.owner then best = math.max(best, 0.6 * outlook(p, corner.neighbors[i], roads - 1)) end
  end
  return best
end

--- The best of some ghosts of one kind.
---@type fun(p: Islander, items: BoardItem[]): BoardItem
function bot.site(p, items)
  return lists.random(lists.best(items, function(item)
    local place = building.place_of(item)
    if not place.ends then return worth(p, place) end
    local new_ends = lists.filter(place.ends, function(corner) return not corner.roads[p] end)
    return math.max(0, unpack(lists.map(new_ends, function(corner) return outlook(p, corner, 2) end)))
  end)) --[[@as BoardItem]]
end

--- What to build next: whatever is nearest, and a road only while there is no site for a town.
---@type fun(p: Islander): string
local function goal(p)
  local function possible(kind) return building.places(p, kind)[1] and kind end
  local kinds = { possible("city") }
  kinds[#kinds + 1] = possible("town") or possible("road")
  return lists.best(kinds, function(kind) return -goods.count(goods.lacking(p, goods.PRICES[kind])) - (kind == "road" and 1 or 0) end)[1] or "city"
end

---@type fun(hand: Bundle, price: Bundle): string
local function spare_good(hand, price)
  return lists.best(goods.ALL, function(good) return hand[good] > 0 and hand[good] - (price[good] or 0) or -math.huge end)[1]
end

---@param p Islander
---@param ghosts table<string, BoardItem[]> What can be paid for, by kind.
---@param may_offer boolean
---@return { key: string, value: any }
function bot.turn(p, ghosts, may_offer)
  local aim = goal(p)
  for _, kind in ipairs({ "city", "town", "road" }) do
    local wanted = kind ~= "road" or aim ~= "town"
    if wanted and ghosts[kind] and ghosts[kind][1] then return { key = kind, value = bot.site(p, ghosts[kind]) } end
  end
  local price = goods.PRICES[aim]
  local lacking, spare = goods.lacking(p, price), spare_good(p.goods, price)
  local needed, surplus = next(lacking), p.goods[spare] - (price[spare] or 0)
  if needed and surplus >= trading.rate(p, spare) then return { key = "bank", value = { spare, needed } } end
  if needed and goods.count(lacking) == 1 and surplus > 0 and may_offer and math.random(3) == 1 then
    local give, get = goods.each(0), goods.each(0)
    give[spare], get[needed] = math.min(2, surplus), 1
    return { key = "offer", value = { give = give, get = get } }
  end
  return { key = "end" }
end

--- Whether a trade brings its goal nearer, or else gives it more than it costs.
---@type fun(p: Islander, gets: Bundle, gives: Bundle): boolean
function bot.likes(p, gets, gives)
  local price, nearer, gain = goods.PRICES[goal(p)], 0, goods.count(gets) - goods.count(gives)
  for good, count in pairs(price) do
    nearer = nearer + math.min(count, p.goods[good] + gets[good] - gives[good]) - math.min(count, p.goods[good])
  end
  return goods.holds(p, gives) and (nearer > 0 and gain >= -1 or nearer == 0 and gain > 0)
end

---@type fun(p: Islander, count: integer): Bundle
function bot.discard(p, count)
  local price, hand, lost = goods.PRICES[goal(p)], goods.each(0), goods.each(0)
  for good in pairs(hand) do hand[good] = p.goods[good] end
  for _ = 1, count do
    local good = spare_good(hand, price)
    hand[good], lost[good] = hand[good] - 1, lost[good] + 1
  end
  return lost
end

--- The land whose loss most hurts those who lead.
---@type fun(p: Islander, ids: HexPlace[]): HexPlace
function bot.raid(p, ids)
  return lists.random(lists.best(ids, function(id)
    local harm = 0
    for _, corner in ipairs(island.lands[id].corners) do
      if corner.owner then harm = harm + corner.size * (corner.owner == p and -20 or corner.owner.shown.points) end
    end
    return harm * island.odds(island.lands[id])
  end)) --[[@as HexPlace]]
end

return bot
