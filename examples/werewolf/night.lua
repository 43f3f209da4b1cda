local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")

--- A night that gives nothing away: which hours it has follows from the roles
--- that were dealt, alive or not, and each hour lasts its full time.
local night = {}

local HOURS = {
  [village.DUSK] = "Night {n}: dusk", [village.MIDNIGHT] = "Night {n}: midnight", [village.SMALL_HOURS] = "Night {n}: the small hours",
}

---@type fun(tonight: Night, hour: integer)
local function play_hour(tonight, hour)
  local room = village.room
  local due = lists.filter(village.players, function(p)
    local action = p.role.night
    return action and action.hour == hour and (tonight.number == 1 or not action.first_night_only)
  end)
  if #due == 0 then return end

  room.public.phase = text(HOURS[hour], { n = tonight.number })
  room.public.ends_at = room:now() + room.options.night_time
  local actions = lists.map(due, function(p)
    return function()
      if p.shown.alive then p.role.night.act(p, tonight) end
      room:wait("morning") -- back to sleep, so that only the clock ends the hour
    end
  end)
  room:first(function() room:delay(room.options.night_time) end, unpack(actions))
  room.public.ends_at = nil
end

events.define("night", {
  ---@param tonight Night
  main = function(tonight)
    for hour in ipairs(HOURS) do play_hour(tonight, hour) end
    for _, p in ipairs(village.living()) do
      local cause = tonight.doomed[p] or p == tonight.victim and not tonight.safe[p] and "wolves"
      if cause then village.kill(p, cause) end
    end
  end,
})

--- Plays a night, and announces its dead in seat order and without causes.
---@param number integer
function night.play(number)
  local room = village.room
  room.public.time, room.public.day = "night", number
  for _, p in ipairs(village.living()) do p.shown.status = nil end
  room:channel("all", { write = {} })
  room:log("Night {n} falls. Those who have a task at night are woken in secret.", { n = number })
  room:send("nightfall")

  events.run("night", { number = number, ballots = {}, safe = {}, doomed = {} })

  room.public.time, room.public.phase = "day", text("Day {n}: dawn", { n = number })
  local dead = lists.map(village.dying, function(death) return death.player end)
  if #dead == 0 then
    village.announce("The sun rises. Nobody died in the night.")
  else
    village.announce("The sun rises. {dead} died in the night.", { dead = village.prose(dead) })
  end
  room:delay(3)
end

return night
