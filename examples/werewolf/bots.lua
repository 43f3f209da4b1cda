local lists = require("moonhall.lists")
local village = require("village")

--- How bots judge: by what their own role has learned, and what was said in public.
local bots = {}

local WEIGHTS = { suspect = 0.3, swear = 3 }
local BLUFF_CHANCE = 0.05

local rumour = {} ---@type table<Villager, number>

--- Lets the bots hear one player accuse another.
---@param accuser Villager
---@param claim "suspect"|"swear"
---@param accused Villager
function bots.hear(accuser, claim, accused)
  rumour[accused] = (rumour[accused] or 0) + WEIGHTS[claim]
  if claim == "swear" then accused.trust[accuser] = accused.trust[accuser] or -0.5 end
end

---@type fun(p: Villager, other: Villager): number
local function suspicion(p, other)
  return (rumour[other] or 0) - 20 * (p == other and 1 or p.trust[other] or 0) + math.random()
end

---@param p Villager
---@param candidates Villager[]
---@return Villager?
function bots.suspect(p, candidates)
  return lists.best(candidates, function(other) return suspicion(p, other) end)[1]
end

---@param p Villager
---@param candidates Villager[]
---@return Villager?
function bots.friend(p, candidates)
  return lists.best(candidates, function(other) return -suspicion(p, other) end)[1]
end

--- Swears to what the bot knows. A wolf sometimes swears to a lie.
---@param p Villager
---@return { key: string, value: Villager? }
function bots.take_stand(p)
  local suspect = bots.suspect(p, village.others(p))
  local sure = p.trust[suspect] == -1 or p.role.group == "wolves" and math.random() < BLUFF_CHANCE
  return { key = sure and "swear" or "suspect", value = suspect }
end

return bots
