local bots = require("bots")
local lists = require("moonhall.lists")
local village = require("village")

---@type fun(p: Villager, night: Night)
local function inspect(p, night)
  local others = village.others(p)
  local target = village.ask_at_night(p, {
    name = "inspect", prompt = "Whose true nature do you seek?", choices = others,
    bot = function()
      return bots.suspect(p, lists.filter(others, function(other) return math.abs(p.trust[other] or 0) < 1 end))
    end,
  })
  if not target then return end
  local is_wolf = target.role.group == "wolves"
  p.trust[target] = is_wolf and -1 or 1
  village.tell(p, ("Night %d: %s is %s."):format(night.number, target.name, is_wolf and "a wolf" or "not a wolf"))
end

---@type Role
return {
  name = "Seer",
  about = "Each night you learn whether one player is a wolf.",
  group = "specials",
  night = { hour = village.MIDNIGHT, act = inspect },
}
