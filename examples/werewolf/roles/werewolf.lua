local bots = require("bots")
local events = require("moonhall.events")
local village = require("village")
local votes = require("moonhall.votes")

--- Opens the pack's channel by night, and closes it by day.
---@param open boolean
local function let_pack_talk(open)
  local pack = village.living("wolves")
  village.room:channel("wolves", { read = pack, write = open and pack or {} })
end

---@param p Villager
local function setup(p)
  local pack = village.living("wolves")
  for _, wolf in ipairs(pack) do p.trust[wolf] = 1 end
  p.private.pack = pack
  village.tell(p, "The pack is {pack}.", { pack = village.prose(pack) })
  if p == pack[1] then
    events.on({ before = "night", run = function() let_pack_talk(true) end })
    events.on({ after = "night", run = function() let_pack_talk(false) end })
  end
end

---@type fun(p: Villager, night: Night)
local function hunt(p, night)
  local prey = village.ask_at_night(p, {
    name = "kill", prompt = "Whom does the pack hunt? Most votes wins; in a tie you go hungry.", choices = village.living(),
    bot = function()
      local friend_choice = votes.leaders(night.ballots)[1]
      if friend_choice and p.trust[friend_choice] ~= 1 then return friend_choice end
      return bots.suspect(p, village.living())
    end,
  })
  if not prey then return end
  night.ballots[p] = prey
  night.victim = votes.winner(night.ballots)
  for _, wolf in ipairs(village.living("wolves")) do wolf:log("{who} wants to hunt {whom}.", { who = p, whom = prey }) end
end

---@type Role
return {
  name = "Werewolf",
  about = "Each night your pack kills one player. By day, pass for a villager.",
  group = "wolves",
  setup = setup,
  night = { hour = village.MIDNIGHT, act = hunt },
}
