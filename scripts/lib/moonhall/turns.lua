local lists = require("moonhall.lists")

--- Turn order round a table.
local turns = {}

---@type fun(players: any[], p: any): integer
local function place(players, p)
  return lists.index(players, p) or error(tostring(p) .. " is not among the players given", 3)
end

---@type fun(players: any[], start: integer, step: integer, eligible?: fun(p: any): any): any
local function walk(players, start, step, eligible)
  for distance = 1, #players do
    local p = players[(start - 1 + step * distance) % #players + 1]
    if not eligible or eligible(p) then return p end
  end
  return nil
end

--- The players in seat order, beginning with `first`.
---@generic P
---@param players P[]
---@param first P
---@return P[]
function turns.from(players, first)
  local start, order = place(players, first), {}
  for i = 1, #players do order[i] = players[(start + i - 2) % #players + 1] end
  return order
end

--- The next eligible player after `p`. That is `p` again if no other is
--- eligible, and nil if nobody is.
---@generic P
---@param players P[]
---@param p P
---@param eligible? fun(p: P): any
---@return P
function turns.after(players, p, eligible)
  return walk(players, place(players, p), 1, eligible)
end

--- Like `after`, the other way round the table.
---@generic P
---@param players P[]
---@param p P
---@param eligible? fun(p: P): any
---@return P
function turns.before(players, p, eligible)
  return walk(players, place(players, p), -1, eligible)
end

return turns
