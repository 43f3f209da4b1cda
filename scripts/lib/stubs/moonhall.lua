---@meta moonhall

local moonhall = {}

--- Marks a table to be sent as a JSON object, even when it is empty or keyed by numbers.
---@generic T: table
---@param t? T A new table if left out.
---@return T
function moonhall.map(t) end

--- Runs `body`. If `room:first` cancels the branch while `body` waits, `cleanup` runs.
---@param body function
---@param cleanup function It cannot wait.
---@return any ... What `body` returns.
function moonhall.on_cancel(body, cleanup) end

--- A table that belongs to the running branch. A field that it lacks is read from
--- the branch that started it.
---@return table
function moonhall.branch() end

--- Fails the game with an error that no `pcall` can catch.
---@param problem any
function moonhall.fail(problem) end

--- In a `bot`, the share of its allowance that is left, from 1 to 0. Elsewhere in the rules it is 1.
---@return number
function moonhall.budget() end

return moonhall
