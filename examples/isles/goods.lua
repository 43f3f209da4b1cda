local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Goods, and bundles of them: tables from a good to how many.
local goods = {}

---@alias Bundle table<string, integer>

goods.ALL = { "timber", "clay", "wool", "grain", "stone" }
goods.NAMES = { timber = text("timber"), clay = text("clay"), wool = text("wool"), grain = text("grain"), stone = text("stone") }

---@type table<string, Bundle>
goods.PRICES = {
  road = { timber = 1, clay = 1 },
  town = { timber = 1, clay = 1, wool = 1, grain = 1 },
  city = { grain = 2, stone = 3 },
}

---@type fun(bundle: Bundle): integer
function goods.count(bundle)
  local total = 0
  for _, count in pairs(bundle) do total = total + count end
  return total
end

--- What a player still needs for a bundle.
---@type fun(p: Islander, bundle: Bundle): Bundle
function goods.lacking(p, bundle)
  local lacking = {}
  for good, count in pairs(bundle) do lacking[good] = count > p.goods[good] and count - p.goods[good] or nil end
  return lacking
end

---@type fun(p: Islander, bundle: Bundle): boolean
function goods.holds(p, bundle)
  for good, count in pairs(bundle) do
    if count > p.goods[good] then return false end
  end
  return true
end

---@type fun(p: Islander, bundle: Bundle, sign: integer)
local function add(p, bundle, sign)
  for good, count in pairs(bundle) do p.goods[good] = p.goods[good] + sign * count end
  p.shown.goods = goods.count(p.goods)
  p.private.hand = p.private.hand or lists.map(goods.ALL, function(good) return { id = good, name = goods.NAMES[good] } end)
  for _, card in ipairs(p.private.hand) do card.count = p.goods[card.id] end
end

--- Moves a bundle from one player to another. Nil is the bank, which never runs out.
---@type fun(bundle: Bundle, from: Islander?, to: Islander?)
function goods.move(bundle, from, to)
  if from then add(from, bundle, -1) end
  if to then add(to, bundle, 1) end
end

--- "2 wool, 1 clay", or briefly "2 wool, clay".
---@type fun(bundle: Bundle, briefly?: boolean): Text
function goods.prose(bundle, briefly)
  local amounts = {}
  for _, good in ipairs(goods.ALL) do
    local count, name = bundle[good] or 0, goods.NAMES[good]
    if count > 0 then amounts[#amounts + 1] = briefly and count == 1 and name or text("{n} {good}", { n = count, good = name }) end
  end
  return text("{list}", { list = amounts })
end

--- Each is made once, since every turn offers them.
---@type table<string, ShapePart>
local fields = {}

--- The shape of a bundle that is at most another.
---@type fun(most: Bundle): ShapePart[]
function goods.fields(most)
  return lists.map(goods.ALL, function(good)
    local id = good .. most[good]
    fields[id] = fields[id] or { key = good, label = goods.NAMES[good], number = { min = 0, max = most[good] }, default = 0 }
    return fields[id]
  end)
end

--- A bundle with so many of every good.
---@type fun(count: integer): Bundle
function goods.each(count)
  local bundle = {}
  for _, good in ipairs(goods.ALL) do bundle[good] = count end
  return bundle
end

return goods
