--- Turn order round a table.
local turns = {}

--- The players in seat order, beginning with `first`.
---@generic P
---@param players P[]
---@param first P
---@return P[]
function turns.from(players, first)
  local start = 1
  for i, p in ipairs(players) do
    if p == first then start = i end
  end
  local order = {}
  for i = 1, #players do order[i] = players[(start + i - 2) % #players + 1] end
  return order
end

return turns
