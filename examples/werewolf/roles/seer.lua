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
  table.insert(is_wolf and p.private.wolves or p.private.cleared, target)
  village.tell(p, is_wolf and "Night {n}: {whom} is a wolf." or "Night {n}: {whom} is not a wolf.", { n = night.number, whom = target })
end

---@type Role
return {
  name = "Seer",
  about = "Each night you learn whether one player is a wolf.",
  group = "specials",
  setup = function(p) p.private.wolves, p.private.cleared = {}, {} end,
  night = { hour = village.MIDNIGHT, act = inspect },
}
