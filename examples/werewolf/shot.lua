local bots = require("bots")
local events = require("moonhall.events")
local village = require("village")

--- The parting shot of the hunter and the wolf king. It reads the same for
--- both, so the village cannot tell which it has lost.
local shot = {}

local LEAVES_TIME_TO_AIM = { wolves = true, vote = true, shot = true }

---@param p Villager
function shot.arm(p)
  local room = village.room
  events.on({
    after = "farewell",
    when = function(farewell) return farewell.player == p and LEAVES_TIME_TO_AIM[farewell.cause] end,
    run = function()
      village.announce("With a last breath, {who} takes aim.", { who = p })
      local target = p:ask({
        name = "shoot", prompt = "Whom do you take with you?", choices = village.living(), optional = true, public = true,
        timeout = room.options.vote_time, bot = function() return bots.suspect(p, village.living()) end,
      })
      village.announce(target and "{who} shoots {whom}." or "{who} lowers the gun.", { who = p, whom = target })
      if target then village.kill(target, "shot") end
    end,
  })
end

return shot
