-- What one player owns. All of it is public but their hand, which is kept apart.
local lists = require("moonhall.lists")

---@class Guild
---@field owner Player
---@field goods Goods
---@field town Plan[]
---@field workers integer Those not yet sent out this round.
---@field points integer
local Guild = {}
Guild.__index = Guild

Guild.PLOTS, Guild.HAND_SIZE = 8, 4

local WORKERS = 3

---@type fun(owner: Player, coins: integer): Guild
function Guild.new(owner, coins)
  return setmetatable({ owner = owner, goods = { wood = 1, stone = 0, cloth = 0, coin = coins }, town = {}, workers = 0, points = 0 }, Guild)
end

---@type fun(self: Guild, effect: string, good: Good?): integer
function Guild:count(effect, good)
  return #lists.filter(self.town, function(plan) return plan.effect == effect and plan.good == good end)
end

--- Calls the workers home, and returns the income.
---@return { good: Good, count: integer }[]
function Guild:begin_round()
  self.workers = WORKERS + self:count("worker")
  local income = {}
  for good in pairs(self.goods) do
    local count = self:count("income", good)
    self.goods[good] = self.goods[good] + count
    if count > 0 then income[#income + 1] = { good = good, count = count } end
  end
  return income
end

--- How many of a good a place gives this guild.
---@type fun(self: Guild, place: Place): integer
function Guild:yield(place) return place.count + self:count("bonus", place.good) end

--- How many goods are still missing for a plan.
---@type fun(self: Guild, plan: Plan, good: Good?): integer
function Guild:lacks(plan, good)
  local missing = 0
  for _, part in ipairs(plan.cost) do
    if not good or part.good == good then missing = missing + math.max(0, part.count - self.goods[part.good]) end
  end
  return missing
end

---@type fun(self: Guild, plan: Plan): boolean
function Guild:can_build(plan) return #self.town < Guild.PLOTS and self:lacks(plan) == 0 end

---@param plan Plan
function Guild:build(plan)
  for _, part in ipairs(plan.cost) do self.goods[part.good] = self.goods[part.good] - part.count end
  self.town[#self.town + 1] = plan
end

--- What a building would be worth if the game ended now.
---@type fun(self: Guild, plan: Plan): integer
function Guild:worth(plan)
  if plan.effect == "hoard" then return plan.points + math.floor(self.goods[plan.good] / 2) end
  return plan.points + (plan.effect == "size" and #self.town or 0)
end

function Guild:count_points()
  self.points = 0
  for _, plan in ipairs(self.town) do self.points = self.points + self:worth(plan) end
end

return Guild
