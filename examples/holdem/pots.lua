local lists = require("moonhall.lists")

--- Main pots, side pots and shares of them.
local pots = {}

---@class Pot
---@field chips integer
---@field contenders PokerPlayer[] Those who can win it.

--- Cuts what the players paid into layers, one at each amount that a contender
--- paid. The main pot comes first.
---@param players PokerPlayer[]
---@return Pot[]
function pots.divide(players)
  local layers, floor = {}, 0
  local contenders = lists.filter(players, function(p) return not p.folded end)
  while #contenders > 0 do
    local level = lists.best(contenders, function(p) return -p.paid end)[1].paid
    local deeper = lists.filter(contenders, function(p) return p.paid > level end)
    local chips = 0
    for _, p in ipairs(players) do chips = chips + math.max(0, math.min(p.paid, level) - floor) end
    layers[#layers + 1] = { chips = chips, contenders = contenders }
    contenders, floor = deeper, level
  end
  return layers
end

--- What one of several winners gets. The odd chips go to the first of them, one each.
---@param chips integer
---@param winners integer
---@param place integer
---@return integer
function pots.share(chips, winners, place)
  return math.floor(chips / winners) + (place <= chips % winners and 1 or 0)
end

return pots
