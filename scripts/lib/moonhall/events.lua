local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local triggers = require("moonhall.triggers")

--- Events that cards and roles can react to, change, cancel and interrupt.
--- Each room has its own copy of this module.
---@class Events
---@field current Player? Triggers of one priority fire in seat order from this player.
---@field order_timeout number|false Seconds that a player has to order their own triggers.
local events = { order_timeout = 20 }

--- An event also has the fields of the data that it was run with.
---@class Event
---@field name string
---@field parent Event? The event that it happens inside.
---@field stage Stage|"main"|"over"
---@field cancelled boolean
---@field interrupted boolean
---@field package history_start integer How many events had happened when it began.
local Event = {}
Event.__index = Event

---@class EventDefinition
---@field main? fun(event: any) What the event does, unless it is cancelled first.
---@field cleanup? fun(event: any) Runs last, however the event ends.

local OWN_FIELDS = { "name", "parent", "stage", "cancelled", "interrupted", "history_start", "cancel", "interrupt" }
local DEFINITION_KEYS = { main = "function", cleanup = "function" }
local TRIGGER_KEYS = {
  before = "string", after = "string", cleanup = "string", run = "function", when = "function",
  priority = "number", owner = "table", label = "string", once = "boolean",
}

--- Raised to leave the code of interrupted events. It is only ever read as a
--- message when there is no event around it to catch it.
local UNWIND = setmetatable({}, {
  __tostring = function() return "a handler cannot interrupt an event that waits; room:wake a branch to do it" end,
})

local definitions = {} ---@type table<string, EventDefinition>
local history = {} ---@type Event[]

---@type fun(what: string, given: any, types: table<string, string>)
local function check_keys(what, given, types)
  if type(given) ~= "table" then error(("%s must be a table, not a %s"):format(what, type(given)), 3) end
  for key, value in pairs(given) do
    if not types[key] then
      local known = {}
      for name in pairs(types) do known[#known + 1] = name end
      error(("%s has the unknown key %q; its keys are %s"):format(what, tostring(key), lists.prose(known)), 3)
    elseif type(value) ~= types[key] then
      error(("%s needs %s to be a %s, not a %s"):format(what, key, types[key], type(value)), 3)
    end
  end
end

---@param name string
local function check_defined(name)
  if not definitions[name] then
    error(("there is no event named %q; check the spelling, or call events.define first"):format(tostring(name)), 3)
  end
end

--- Leaves the code of an event that has been interrupted. Checking the mark at
--- every turn means that a pcall in the rules cannot undo an interrupt.
---@param event Event?
local function unwind(event)
  if event and event.interrupted and event.stage ~= "cleanup" then error(UNWIND) end
end

--- Runs `body`, and returns false if an interrupt ended it. Any other error
--- fails the game there and then, since the event is left half done.
---@type fun(body: function): boolean
local function attempt(body)
  return (xpcall(body, function(problem)
    if problem ~= UNWIND then moonhall.fail(problem) end
  end))
end

--- Fires the triggers of the stage that an event is in, one at a time.
---@type fun(event: Event, fired: table<Trigger, boolean>, can_wait: boolean)
local function fire(event, fired, can_wait)
  local timeout = nil
  if can_wait then timeout = events.order_timeout end
  while event.stage == "cleanup" or not event.cancelled do
    local trigger = triggers.next(event, fired, events.current, timeout)
    if not trigger then return end
    fired[trigger] = true
    if trigger.once then triggers.remove(trigger) end
    trigger.run(event)
    unwind(event)
  end
end

---@param event Event
local function happen(event)
  fire(event, {}, true)
  if event.cancelled then return end
  event.stage, history[#history + 1] = "main", event
  local main = definitions[event.name].main
  if main then main(event) end
  unwind(event)
  event.stage = "after"
  fire(event, {}, true)
end

--- `done` holds the parts that have begun, so that a clean-up which is itself
--- interrupted or cancelled goes on with the rest.
---@type fun(event: Event, done: table, can_wait: boolean)
local function clean_up(event, done, can_wait)
  local branch, cleanup = moonhall.branch(), definitions[event.name].cleanup
  branch.event, event.stage = event, "cleanup"
  repeat
    local finished = attempt(function()
      fire(event, done, can_wait)
      if cleanup and not done[cleanup] then
        done[cleanup] = true
        cleanup(event)
      end
    end)
  until finished
  branch.event, event.stage = event.parent, "over"
end

--- Declares a kind of event.
---@param name string
---@param definition? EventDefinition
function events.define(name, definition)
  if definitions[name] then error(("the event %q is already defined"):format(name), 2) end
  check_keys("the event", definition or {}, DEFINITION_KEYS)
  definitions[name] = definition or {}
end

--- Runs an event inside the one under way, and returns it as the triggers left it.
---@param name string
---@param data? table Its fields are copied into the event.
---@return any event
function events.run(name, data)
  check_defined(name)
  local parent, done = moonhall.branch().event, {}
  unwind(parent)
  local event = {
    name = name, parent = parent, stage = "before", cancelled = false, interrupted = false, history_start = #history,
  }
  for key, value in pairs(data or {}) do
    if lists.index(OWN_FIELDS, key) then
      error(("every event has its own %q; rename that field of the data"):format(key), 2)
    end
    event[key] = value
  end
  moonhall.branch().event = setmetatable(event, Event)
  moonhall.on_cancel(function()
    attempt(function() happen(event) end)
    clean_up(event, done, true)
  end, function()
    event.interrupted = true
    clean_up(event, done, false)
  end)
  unwind(parent)
  return event
end

--- Adds a trigger, and returns it for `events.off`.
---@param trigger Trigger
---@return Trigger
function events.on(trigger)
  check_keys("the trigger", trigger, TRIGGER_KEYS)
  local stages = lists.filter({ "before", "after", "cleanup" }, function(stage) return trigger[stage] end)
  if #stages ~= 1 then error('the trigger needs exactly one of before, after and cleanup, such as after = "damage"', 2) end
  if not trigger.run then error("the trigger needs run = function(event) ... end", 2) end
  if trigger.owner and not trigger.owner.seat then error("the trigger's owner must be a player", 2) end
  if trigger.owner and not trigger.label then error("the trigger needs a label, by which its owner can order a tie", 2) end
  check_defined(trigger[stages[1]])
  table.insert(triggers.list(stages[1], trigger[stages[1]]), trigger)
  return trigger
end

--- Removes a trigger, if it is still there.
---@param trigger Trigger
function events.off(trigger) triggers.remove(trigger) end

--- The innermost event under way with this name, or with any if it is left out.
---@param name? string
---@return any event
function events.find(name)
  if name then check_defined(name) end
  local event = moonhall.branch().event
  while event and name and event.name ~= name do event = event.parent end
  return event
end

---@type fun(event: Event?, ancestor: Event): boolean
local function is_inside(event, ancestor)
  while event and event ~= ancestor do event = event.parent end
  return event ~= nil
end

--- The events of a name that reached their main stage uncancelled, oldest first.
---@param name string
---@param within? Event Keeps to those inside this event, such as `events.find("turn")`.
---@return any[]
function events.past(name, within)
  check_defined(name)
  local found = {}
  for i = within and within.history_start + 1 or 1, #history do
    local event = history[i]
    if event.name == name and not event.cancelled and (not within or is_inside(event.parent, within)) then
      found[#found + 1] = event
    end
  end
  return found
end

--- Skips the event's stages that have not begun, but for clean-up. The code
--- that calls it goes on.
function Event:cancel()
  if self.stage ~= "before" and self.stage ~= "main" then
    error(("it is too late to cancel this %q, which has happened; use a before trigger"):format(self.name), 2)
  end
  self.cancelled = true
end

--- Ends this event and all that are under way inside it, now. Their clean-ups
--- run from the inside out, and play goes on after its `events.run`.
function Event:interrupt()
  local event = moonhall.branch().event
  if not is_inside(event, self) then
    error(("only code that runs inside this %q can interrupt it"):format(self.name), 2)
  end
  while event ~= self.parent do
    event.interrupted, event = true, event.parent
  end
  error(UNWIND)
end

return events
