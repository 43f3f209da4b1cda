local moonhall = require("moonhall")

--- Chess clocks: each player has one store of time for all their moves. In a
--- daily room the store is one turn long, and is filled again after each answer.
local clocks = {}

---@class Clock
---@field left table<Player, number> Seconds, as of each player's last answer. It may be published.
---@field ends_at table<Player, number> The game time at which each running clock runs out. It may be published.
---@field private room Room
---@field private increment number
local Clock = {}
Clock.__index = Clock

---@param room Room
---@param seconds number What each player starts with.
---@param increment? number What each answer in time adds.
---@return Clock
function clocks.new(room, seconds, increment)
  local left = {}
  for _, p in ipairs(room.players) do left[p] = room.turn_seconds or seconds end
  return setmetatable({ room = room, left = left, ends_at = moonhall.map(), increment = increment or 0 }, Clock)
end

---@param spec AskSpec?
---@param seconds number
---@return AskSpec?
local function with_timeout(spec, seconds)
  if not spec then return nil end
  local timed = { default = false }
  for key, value in pairs(spec) do timed[key] = value end
  timed.timeout = seconds
  return timed
end

--- Asks `p` with their clock running. When it runs out, `how` is "timeout" and
--- the value is the spec's default, or false.
---@param p Player
---@param spec AskSpec | fun(p: Player): AskSpec? Its timeout is set by the clock.
---@param payer? Player Whose clock runs instead, such as a player who controls `p`.
---@return any value
---@return string how
function Clock:ask(p, spec, payer)
  payer = payer or p
  local seconds, began = self.left[payer], self.room:now()
  local timed = type(spec) == "function" and function() return with_timeout(spec(p), seconds) end
    or with_timeout(spec --[[@as AskSpec]], seconds)
  self.ends_at[payer] = began + seconds

  ---@param bonus number
  local function stop(bonus)
    self.ends_at[payer] = nil
    local left = math.max(0, self.left[payer] - (self.room:now() - began)) + bonus
    self.left[payer] = self.room.turn_seconds or math.floor(left * 1000 + 0.5) / 1000
  end
  local value, how = moonhall.on_cancel(function() return p:ask(timed) end, function() stop(0) end)
  if how == "timeout" then
    self.left[payer], self.ends_at[payer] = 0, nil
  else
    stop(self.increment)
  end
  return value, how
end

return clocks
