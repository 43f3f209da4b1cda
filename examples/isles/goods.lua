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
function goods.holds(p, bundle) return next(goods.lacking(p, bundle)) == nil end

--- Moves a bundle from one player to another. Nil is the bank, which never runs out.
---@type fun(bundle: Bundle, from: Islander?, to: Islander?)
function goods.move(bundle, from, to)
  for sign, p in pairs({ [-1] = from, [1] = to }) do
    for good, count in pairs(bundle) do p.goods[good] = p.goods[good] + sign * count end
    p.shown.goods = goods.count(p.goods)
    p.private.hand = lists.map(goods.ALL, function(good) return { id = good, name = goods.NAMES[good], count = p.goods[good] } end)
  end
end

--- "2 wool, 1 clay", or briefly "2 wool, clay".
---@type fun(bundle: Bundle, briefly?: boolean): Text
function goods.prose(bundle, briefly)
  local held = lists.filter(goods.ALL, function(good) return (bundle[good] or 0) > 0 end)
  local function amount(good)
    return briefly and bundle[good] == 1 and goods.NAMES[good] or text("{n} {good}", { n = bundle[good], good = goods.NAMES[good] })
  end
  return text("{list}", { list = lists.map(held, amount) })
end

--- The shape of a bundle that is at most another.
---@type fun(most: Bundle): ShapePart[]
function goods.fields(most)
  return lists.map(goods.ALL, function(good)
    return { key = good, label = goods.NAMES[good], number = { min = 0, max = most[good] }, default = 0 }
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
