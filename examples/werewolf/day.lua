local ballot = require("ballot")
local bots = require("bots")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")

--- The discussion and the vote.
local day = {}

--- Each as it reads in the log, and at the seat, where it stays until the votes are counted.
local CLAIMS = {
  suspect = { "{who} suspects {whom}.", "Suspects {whom}" },
  swear = { "{who} swears that {whom} is a wolf!", "{whom} is a wolf!" },
}

--- People talk in the chat. The ask is how each says that they are done.
---@param room Room
local function discuss(room)
  for _, p in ipairs(village.living()) do p.shown.status = nil end
  room:ask_all(village.living(), function(p)
    return {
      name = "discuss", prompt = "Talk it over in the chat. When you are ready to vote, take a stand.",
      one_of = {
        { key = "suspect", label = "I suspect", choices = village.others(p) },
        { key = "swear", label = "I know a wolf", choices = village.others(p) },
        { key = "ready", label = "No comment" },
      },
      timeout = room.options.talk_time, default = false, public = true, bot = bots.take_stand,
    }
  end, {
    on_answer = function(p, stand)
      if stand and stand.value then
        local args = { who = p, whom = stand.value }
        room:log(CLAIMS[stand.key][1], args)
        p.shown.claim = text(CLAIMS[stand.key][2], args)
        bots.hear(p, stand.key, stand.value)
      else
        p.shown.status = text("Ready")
      end
    end,
  })
end

---@param number integer
function day.play(number)
  local room = village.room
  room.public.phase = text("Day {n}: discussion", { n = number })
  discuss(room)

  room.public.phase = text("Day {n}: vote", { n = number })
  local citizens = lists.filter(village.living(), function(p) return p.vote_weight > 0 end)
  local exile = ballot.hold({
    name = "vote", prompt = "Who must leave the village?", voters = citizens, candidates = citizens, bot = bots.suspect,
  })
  village.announce(exile and "The village votes {who} out." or "Nobody is driven out today.", { who = exile })
  if exile then village.kill(exile, "vote") end
  room:delay(5) -- to see who voted for whom
end

return day
