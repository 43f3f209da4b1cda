-- The buildings. Each row is plain data, and the kind of its effect says what it does.
local text = require("moonhall").text

---@alias Good "wood"|"stone"|"cloth"|"coin"
---@alias Goods table<Good, integer>

---@class Plan
---@field id string Tells its copies apart.
---@field art string
---@field name Text
---@field rules Text
---@field price integer In coins, at the market.
---@field cost { good: Good, count: integer }[] To build it.
---@field points integer
---@field effect "bonus"|"income"|"worker"|"hoard"|"size"|"none"
---@field good Good?

local ROWS = {
  { art = "sawmill", name = "Sawmill", price = 1, wood = 1, stone = 1, points = 1, effect = "bonus", good = "wood" },
  { art = "crane", name = "Crane", price = 1, wood = 3, points = 1, effect = "bonus", good = "stone" },
  { art = "dyeworks", name = "Dye shop", price = 1, wood = 1, cloth = 1, points = 1, effect = "bonus", good = "cloth" },
  { art = "grove", name = "Grove", price = 1, stone = 2, points = 2, effect = "income", good = "wood" },
  { art = "kiln", name = "Kiln", price = 2, wood = 2, cloth = 1, points = 2, effect = "income", good = "stone" },
  { art = "inn", name = "Inn", price = 1, wood = 2, stone = 1, points = 2, effect = "income", good = "coin" },
  { art = "school", name = "School", price = 2, stone = 2, cloth = 2, points = 0, effect = "worker" },
  { art = "bank", name = "Bank", price = 2, stone = 2, cloth = 1, points = 2, effect = "hoard", good = "coin" },
  { art = "bazaar", name = "Bazaar", price = 2, wood = 3, stone = 1, points = 2, effect = "hoard", good = "cloth" },
  { art = "hall", name = "Guildhall", price = 3, wood = 3, cloth = 2, points = 1, effect = "size" },
  { art = "theatre", name = "Theatre", price = 2, wood = 2, cloth = 3, points = 5, effect = "none" },
  { art = "tower", name = "Tower", price = 3, wood = 2, stone = 4, points = 7, effect = "none" },
}

local COPIES = 3

local RULES = {
  bonus = "Gain 1 more {good} whenever you gather it.",
  income = "Gain 1 {good} as each round begins.",
  worker = "You have one more worker from the next round.",
  hoard = "At the end, 1 :star: for every 2 {good}.",
  size = "At the end, 1 :star: for each of your buildings.",
  none = "It stands there and is admired.",
}

local plans = {}

---@type Good[]
plans.GOODS = { "wood", "stone", "cloth", "coin" }

plans.ICONS = { wood = text(":wood:"), stone = text(":stone:"), cloth = text(":cloth:"), coin = text(":coin:") }

--- A fresh card for each copy of each row.
---@return Plan[]
function plans.all()
  local all = {}
  for _, row in ipairs(ROWS) do
    local cost = {}
    for _, good in ipairs(plans.GOODS) do
      if row[good] then cost[#cost + 1] = { good = good, count = row[good] } end
    end
    local name, rules = text(row.name), text(RULES[row.effect], { good = plans.ICONS[row.good] })
    for copy = 1, COPIES do
      all[#all + 1] = {
        id = row.art .. copy, art = row.art, name = name, rules = rules,
        price = row.price, cost = cost, points = row.points, effect = row.effect, good = row.good,
      }
    end
  end
  return all
end

return plans
