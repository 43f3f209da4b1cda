local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")

--- Who wins, and when.
local goals = {}

goals.option = {
  key = "goal", label = "The wolves must kill", default = "everyone",
  choices = { "everyone", "either", "villagers", "specials" },
  labels = { "Everyone", "All villagers or all special roles", "All villagers", "All special roles" },
}

---@class Verdict: Event
---@field team string? Who wins.
---@field reason string? Set if the game is over.

--- A group that was never dealt cannot be wiped out.
---@param group string
local function wiped_out(group)
  return #village.living(group) == 0 and lists.find(village.players, function(p) return p.role.group == group end)
end

--- A role with a goal of its own changes the verdict in an after trigger.
events.define("verdict", {
  ---@param verdict Verdict
  main = function(verdict)
    local goal, living, wolves = village.room.options.goal, #village.living(), #village.living("wolves")
    if living == 0 then
      verdict.reason = "Nobody is left alive."
    elseif wolves == 0 then
      verdict.team, verdict.reason = "village", "The last wolf is dead. The village wins!"
    elseif wolves == living then
      verdict.team, verdict.reason = "wolves", "Only wolves are left. The wolves win!"
    elseif (goal == "either" or goal == "villagers") and wiped_out("villagers") then
      verdict.team, verdict.reason = "wolves", "The last plain villager is dead. The wolves win!"
    elseif (goal == "either" or goal == "specials") and wiped_out("specials") then
      verdict.team, verdict.reason = "wolves", "The last special role is dead. The wolves win!"
    end
  end,
})

--- Reveals every role, and returns the game's result.
---@param team string? Nil for a draw.
---@param reason string|Text
---@return table
function goals.result(team, reason)
  local room, teams, members, labels = village.room, {}, {}, {}
  for _, p in ipairs(village.players) do
    p.shown.role, labels[p] = text(p.role.name), p.role.name
    if p.shown.alive then p.shown.status = nil end
    if not members[p.team] then
      members[p.team] = {}
      table.insert(teams, members[p.team])
    end
    table.insert(members[p.team], p)
  end
  room.public.phase = text("Game over")
  room:channel("all", { write = room.players })
  room:log(reason)
  return { winners = members[team] or {}, team = team, reason = reason, teams = teams, labels = labels }
end

--- Ends the game if it is decided.
function goals.check()
  local verdict = events.run("verdict") ---@type Verdict
  if verdict.reason then village.room:finish(goals.result(verdict.team, verdict.reason)) end
end

return goals
