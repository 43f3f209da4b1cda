local cast = require("cast")
local day = require("day")
local deaths = require("deaths")
local goals = require("goals")
local night = require("night")
local sheriff = require("sheriff")
local text = require("moonhall").text
local village = require("village")

--- With nobody playing, the nights and days would go on for ever.
local QUIET_DAYS = 3

---@param room Room
local function play(room)
  village.found(room)
  cast.deal()
  room:delay(5) -- to read one's role

  local number, quiet_days = 0, 0
  while quiet_days < QUIET_DAYS do
    local population = #village.living()
    number = number + 1
    night.play(number)
    deaths.mourn({ last_words = number == 1 })
    if number == 1 and room.options.sheriff then sheriff.elect() end
    day.play(number)
    deaths.mourn({ last_words = true })
    quiet_days = #village.living() == population and quiet_days + 1 or 0
  end
  return goals.result(nil, text("Nobody has died for {n} days, and the village makes its peace.", { n = QUIET_DAYS }))
end

---@type fun(key: string, label: string, default: number): table
local function seconds(key, label, default)
  return { key = key, label = label, number = { min = 5, max = 900 }, default = default }
end

return {
  title = "Werewolf",
  description = "Wolves hide among the villagers. Vote them out by day before they eat you by night.",
  players = { min = 6, max = 12 },
  options = {
    cast.option,
    goals.option,
    { key = "sheriff", label = "Elect a sheriff", choices = { false, true }, labels = { "No", "Yes" }, default = false },
    seconds("night_time", "Seconds for each part of the night", 20),
    seconds("talk_time", "Seconds to discuss", 120),
    seconds("vote_time", "Seconds to vote or choose", 30),
    seconds("speech_time", "Seconds for a speech or last words", 30),
  },
  layout = require("layout"),
  play = play,
}
