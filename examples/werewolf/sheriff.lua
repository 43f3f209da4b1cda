local ballot = require("ballot")
local bots = require("bots")
local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")

--- The sheriff, whose vote counts for one and a half.
local sheriff = {}

---@param p Villager
local function appoint(p)
  local room = village.room
  p.vote_weight = p.vote_weight * 1.5
  table.insert(p.shown.badges, text("Sheriff"))
  village.announce("{who} now wears the sheriff's badge.", { who = p })

  events.on({
    before = "burial", once = true,
    when = function(burial) return burial.player == p end,
    run = function()
      lists.remove(p.shown.badges, text("Sheriff"))
      local heir = p:ask({
        name = "badge", prompt = "Who inherits your badge?", choices = village.living(), optional = true, public = true,
        timeout = room.options.vote_time, bot = function() return bots.friend(p, village.living()) end,
      })
      if heir then appoint(heir) else village.announce("The badge is buried with {who}.", { who = p }) end
    end,
  })
end

function sheriff.elect()
  local room = village.room
  room.public.phase = text("Sheriff's election")
  local stands = room:ask_all(village.living(), {
    name = "stand", prompt = "Will you stand for sheriff?", choices = { true, false }, labels = { "Stand", "Stay out" },
    timeout = room.options.vote_time, default = false, public = true, bot = function() return math.random() < 0.3 end,
  })
  local candidates = lists.filter(village.living(), function(p) return stands[p] end)
  local elected = candidates[1] ---@type Villager?
  if #candidates > 1 then
    room:log("The candidates for sheriff are {candidates}.", { candidates = village.prose(candidates) })
    village.hear(candidates, "campaign", "Why should you be sheriff?", { "I have nothing to hide.", "I can smell a wolf." })
    elected = ballot.hold({
      name = "elect", prompt = "Who shall be sheriff?", candidates = candidates, bot = bots.friend,
      voters = lists.filter(village.living(), function(p) return not stands[p] end),
    })
  end
  if elected then appoint(elected) else village.announce("The village does without a sheriff.") end
end

return sheriff
