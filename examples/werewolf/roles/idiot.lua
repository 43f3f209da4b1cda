local events = require("moonhall.events")
local text = require("moonhall").text
local village = require("village")

---@param p Villager
local function setup(p)
  events.on({
    before = "death", once = true,
    when = function(death) return death.player == p and death.cause == "vote" end,
    run = function(death)
      death:cancel()
      p.vote_weight, p.shown.role = 0, text(p.role.name)
      for _, other in ipairs(village.living()) do
        if other.team == "village" then other.trust[p] = 1 end
      end
      village.announce("{who} is only the village idiot! They may stay, but take no more part in votes.", { who = p })
    end,
  })
end

---@type Role
return {
  name = "Idiot",
  about = "If the village votes you out, you show your role and live on without a vote.",
  group = "specials",
  setup = setup,
}
