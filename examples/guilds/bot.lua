-- Scores each move by the points that it brings nearer. It reads only its own hand.
local lists = require("moonhall.lists")

local bot = {}

-- What an effect is worth for each round that is left.
local EACH_ROUND = { bonus = 0.35, income = 0.5, worker = 1.1 }

---@type fun(guild: Guild, plan: Plan, rounds_left: integer): number
local function value(guild, plan, rounds_left)
  return guild:worth(plan) + (EACH_ROUND[plan.effect] or 0) * rounds_left + (plan.effect == "size" and 1 + rounds_left / 2 or 0)
end

---@type fun(guild: Guild, hand: Plan[], place: Place, rounds_left: integer): number
local function gathering(guild, hand, place, rounds_left)
  local gain, best = guild:yield(place), 0
  for _, plan in ipairs(hand) do
    local lacks = guild:lacks(plan)
    if lacks > 0 then best = math.max(best, value(guild, plan, rounds_left) * math.min(gain, guild:lacks(plan, place.good)) / (lacks + 2)) end
  end
  local short_of_coins = place.good == "coin" and guild.goods.coin < 3 and rounds_left > 0
  return best + gain * (0.1 + guild:count("hoard", place.good) / 2 + (short_of_coins and 0.35 or 0))
end

---@class Offer
---@field gather Place[]
---@field buy Plan[]
---@field build Plan[]

---@type fun(guild: Guild, hand: Plan[], offer: Offer, rounds_left: integer, level: integer): table?
function bot.move(guild, hand, offer, rounds_left, level)
  local moves, noise = {}, ({ 4, 1, 0 })[level]
  local function add(key, choice, score) moves[#moves + 1] = { key = key, value = choice, score = score + noise * math.random() } end
  for _, place in ipairs(offer.gather) do add("gather", place, gathering(guild, hand, place, rounds_left)) end
  for _, plan in ipairs(offer.build) do add("build", plan, 1 + value(guild, plan, rounds_left)) end
  for _, plan in ipairs(offer.buy) do
    local turns_left = guild.workers - 1 + 3 * rounds_left - 2 * #hand
    local in_time = turns_left > guild:lacks(plan) / 2
    add("buy", plan, in_time and value(guild, plan, rounds_left - 1) / (1 + #hand + guild:lacks(plan) / 3) or 0)
  end
  return lists.best(moves, function(move) return move.score end)[1]
end

return bot
