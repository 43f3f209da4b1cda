local lists = require("moonhall.lists")

--- The triggers of `moonhall.events`, and the order in which they fire. Rules
--- reach them through that module.
local triggers = {}

---@alias Stage "before"|"after"|"cleanup"

---@class Trigger
---@field before? string The event that it comes before. Give this, `after` or `cleanup`.
---@field after? string The event that it comes after.
---@field cleanup? string The event whose clean-up it joins.
---@field run fun(event: any) What it does. It may wait.
---@field when? fun(event: any): any Whether it applies. It is asked often, so it must change nothing.
---@field priority? number Higher goes first; 0 if left out.
---@field owner? Player Without one, it goes before the players' triggers of its priority.
---@field label? string Names it when its owner orders a tie. An owned trigger needs one.
---@field once? boolean Removes it as it fires.

local MAX_SEATS = 64

---@type table<Stage, table<string, Trigger[]>>
local listening = { before = {}, after = {}, cleanup = {} }

--- The list that holds, or would hold, a trigger.
---@param stage Stage
---@param name string
---@return Trigger[]
function triggers.list(stage, name)
  listening[stage][name] = listening[stage][name] or {}
  return listening[stage][name]
end

---@param trigger Trigger
function triggers.remove(trigger)
  for stage in pairs(listening) do
    if trigger[stage] then lists.remove(triggers.list(stage, trigger[stage]), trigger) end
  end
end

--- Lets the owner of triggers that tie say which goes first. Those with the
--- same label look alike, so the oldest stands for them all.
---@type fun(tied: Trigger[], timeout: number|false): Trigger
local function choose(tied, timeout)
  local labels, by_label = {}, {}
  for _, trigger in ipairs(tied) do
    if not by_label[trigger.label] then
      by_label[trigger.label] = trigger
      labels[#labels + 1] = trigger.label
    end
  end
  if #labels == 1 then return tied[1] end
  return by_label[tied[1].owner:ask({
    name = "order", prompt = "Which comes first?", choices = labels, labels = labels, default = labels[1], timeout = timeout,
  })]
end

--- Finds the trigger to fire next in an event's present stage.
---@param event Event
---@param fired table<Trigger, boolean> Those that have had their turn in this stage.
---@param current Player? Where seat order begins.
---@param timeout number|false|nil For the ask that orders a tie; nil takes the oldest without asking.
---@return Trigger?
function triggers.next(event, fired, current, timeout)
  local all = listening[event.stage][event.name]
  if not all then return nil end
  ---@param trigger Trigger
  local function eligible(trigger) return not fired[trigger] and (not trigger.when or trigger.when(event)) end

  local due = lists.filter(all, eligible)
  if #due == 0 then return nil end
  local urgent = lists.best(due, function(trigger) return trigger.priority or 0 end)
  local tied = lists.best(urgent, function(trigger)
    return trigger.owner and -((trigger.owner.seat - (current and current.seat or 1)) % MAX_SEATS) or 1
  end)
  if #tied < 2 or not tied[1].owner or timeout == nil then return tied[1] end

  local chosen = choose(tied, timeout)
  -- Another branch may have changed things while the owner was choosing.
  if lists.index(all, chosen) and eligible(chosen) then return chosen end
  return triggers.next(event, fired, current, timeout)
end

return triggers
