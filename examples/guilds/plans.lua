-- The buildings. Each is a row of data/plans.csv, and the kind of its effect says what it does.
local moonhall = require("moonhall")
local text = moonhall.text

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
  for _, row in ipairs(moonhall.csv("data/plans.csv")) do
    local cost = {}
    for _, good in ipairs(plans.GOODS) do
      if row[good] then cost[#cost + 1] = { good = good, count = row[good] } end
    end
    local effect = row.effect or "none"
    local name, rules = text(row.name), text(assert(RULES[effect], "there is no effect " .. effect), { good = plans.ICONS[row.good] })
    for copy = 1, row.copies do
      all[#all + 1] = {
        id = row.art .. copy, art = row.art, name = name, rules = rules,
        price = row.price, cost = cost, points = row.points, effect = effect, good = row.good,
      }
    end
  end
  return all
end

return plans
