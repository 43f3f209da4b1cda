local bots = require("bots")
local lists = require("moonhall.lists")
local village = require("village")

local last_guarded ---@type Villager?

---@type fun(p: Villager, night: Night)
local function guard(p, night)
  local choices = lists.without(village.living(), last_guarded)
  last_guarded = nil -- a night off frees the choice, even if the hour ends during the ask
  last_guarded = village.ask_at_night(p, {
    name = "guard", prompt = "Whose door do you watch tonight?", choices = choices,
    bot = function() return bots.friend(p, choices) end,
  })
  if not last_guarded then return end
  night.safe[last_guarded] = true
  village.tell(p, "Night {n}: you guard {whom}.", { n = night.number, whom = last_guarded })
end

---@type Role
return {
  name = "Guard",
  about = "Each night you keep the wolves from one player, never the same one twice running.",
  group = "specials",
  night = { hour = village.MIDNIGHT, act = guard },
}
