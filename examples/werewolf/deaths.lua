local events = require("moonhall.events")
local goals = require("goals")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")

--- What follows a death. The dead keep their roles secret.
local deaths = {}

local BOT_LINES = { "You have made a terrible mistake.", "Avenge me!", "Watch the quiet ones.", "I was only a villager." }

--- The night's dead are not told who struck, or their last words could tell.
local FATES = { vote = "You were voted out.", shot = "You were shot.", grief = "You died of grief." }

---@param death Death
local function break_the_news(death)
  local p = death.player
  p.private.fate = text(FATES[death.cause] or "You died in the night.")
  p:log(p.private.fate)
  p:send("died")
end

--- Plays out the latest deaths and those that they bring, and ends the game if that decides it.
---@param customs { last_words: boolean }
function deaths.mourn(customs)
  local room, dead = village.room, {}
  while #village.dying > 0 do
    local death = table.remove(village.dying, 1)
    dead[#dead + 1] = death.player
    break_the_news(death)
    events.run("farewell", { player = death.player, cause = death.cause })
  end
  goals.check()

  room:channel("all", { write = village.living() })
  if customs.last_words and #dead > 0 then
    room.public.phase = text("Last words")
    village.hear(dead, "last_words", "Any last words?", BOT_LINES)
  end
  for _, p in ipairs(dead) do
    events.run("burial", { player = p })
    p:release()
  end
  -- Only now, or the dead could prompt the dying.
  room:channel("dead", { write = lists.filter(village.players, function(p) return not p.shown.alive end) })
end

return deaths
