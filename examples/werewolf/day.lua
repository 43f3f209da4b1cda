local ballot = require("ballot")
local bots = require("bots")
local lists = require("moonhall.lists")
local village = require("village")

--- The discussion and the vote.
local day = {}

local CLAIMS = { suspect = "%s suspects %s.", swear = "%s swears that %s is a wolf!" }

--- People talk in the chat. The ask is how each says that they are done.
---@param room Room
local function discuss(room)
  room:ask_all(village.living(), function(p)
    return {
      name = "discuss", prompt = "Talk it over in the chat. When you are ready to vote, take a stand.",
      one_of = {
        { key = "suspect", label = "I suspect", choices = village.others(p) },
        { key = "swear", label = "I know a wolf", choices = village.others(p) },
        { key = "ready", label = "No comment" },
      },
      timeout = room.options.talk_time, default = { key = "ready" }, bot = bots.take_stand,
    }
  end, {
    on_answer = function(p, stand)
      p.shown.status = "Ready"
      if stand.value then
        room:log(CLAIMS[stand.key]:format(p.name, stand.value.name))
        bots.hear(p, stand.key, stand.value)
      end
    end,
  })
end

---@param number integer
function day.play(number)
  local room = village.room
  room.public.phase = ("Day %d: discussion"):format(number)
  discuss(room)

  room.public.phase = ("Day %d: vote"):format(number)
  local citizens = lists.filter(village.living(), function(p) return p.vote_weight > 0 end)
  local exile = ballot.hold({
    name = "vote", prompt = "Who must leave the village?", voters = citizens, candidates = citizens, bot = bots.suspect,
  })
  room:log(exile and ("The village turns on %s."):format(exile.name) or "Nobody is driven out today.")
  if exile then village.kill(exile, "vote") end
  room:delay(3)
end

return day
