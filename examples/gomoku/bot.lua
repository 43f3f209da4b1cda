local search = require("moonhall.search")

--- The bot thinks in lines: each run of five cells in which someone might still win.
local bot = {}

local SIZE = 15
local LEVELS = { { depth = 1, budget = 0.01 }, { depth = 3, budget = 0.03 }, { budget = 1 } }
--- How many of the most promising cells are looked at in each position.
local BREADTH = 7

--- Cells are numbered row by row, so a direction is a difference between numbers.
local STEPS = { 1, SIZE, SIZE + 1, SIZE - 1 }
--- A line's code is 1, plus this for each stone of a seat in it.
local STONE = { 1, 6 }
--- By the stones in a line that the other seat has not spoilt: its worth to the
--- seat that moves and to the one that waits, and the urge to extend or to block it.
local MOVING, WAITING = { 2, 14, 120, 1e6 }, { 1, 10, 60, 400 }
local EXTEND, BLOCK = { 3, 20, 200, 1e7 }, { 2, 14, 110, 1e5 }

---@class Lines
---@field turn integer
---@field taken boolean[] By cell.
---@field codes (integer|false)[][] By direction and first cell; false where five do not fit.
---@field begun integer[][] By direction, the first cells of the lines that hold a stone.
---@field count integer[] How many lines have each code.

--- Puts a stone on a cell, or takes the last one off for a `change` below 0.
---@type fun(state: Lines, cell: integer, change: integer)
local function mark(state, cell, change)
  local count = state.count
  state.taken[cell] = change > 0
  for direction = 1, 4 do
    local codes, begun, step = state.codes[direction], state.begun[direction], STEPS[direction]
    for first = cell - 4 * step, cell, step do
      local code = codes[first]
      if code then
        codes[first], count[code], count[code + change] = code + change, count[code] - 1, count[code + change] + 1
        if code == 1 then begun[#begun + 1] = first elseif code + change == 1 then begun[#begun] = nil end
      end
    end
  end
end

--- For each cell, how much a stone there would do for the seat that moves.
---@type fun(state: Lines): number[]
local function urges(state)
  local by_code, by_cell = {}, {}
  for code = 1, #state.count do by_code[code] = false end
  for stones = 1, 4 do
    by_code[1 + stones * STONE[state.turn]], by_code[1 + stones * STONE[3 - state.turn]] = EXTEND[stones], BLOCK[stones]
  end
  for cell = 1, SIZE * SIZE do by_cell[cell] = 0 end
  for direction = 1, 4 do
    local codes, step = state.codes[direction], STEPS[direction]
    for _, first in ipairs(state.begun[direction]) do
      local urge = by_code[codes[first]]
      if urge then
        for cell = first, first + 4 * step, step do by_cell[cell] = by_cell[cell] + urge end
      end
    end
  end
  return by_cell
end

---@type SearchModel
local model = {
  moves = function(state)
    if state.count[1 + 5 * STONE[3 - state.turn]] > 0 then return {} end
    local urge, taken, best, least = urges(state), state.taken, {}, 0
    for cell = 1, SIZE * SIZE do
      if urge[cell] > least and not taken[cell] then
        local place = #best + 1
        while place > 1 and urge[best[place - 1]] < urge[cell] do best[place], place = best[place - 1], place - 1 end
        best[place] = cell
        best[BREADTH + 1] = nil
        least = best[BREADTH] and urge[best[BREADTH]] or 0
      end
    end
    return best[1] and urge[best[1]] >= BLOCK[4] and { best[1] } or best -- a four leaves no choice
  end,
  play = function(state, cell)
    mark(state, cell, STONE[state.turn])
    state.turn = 3 - state.turn
  end,
  undo = function(state, cell)
    state.turn = 3 - state.turn
    mark(state, cell, -STONE[state.turn])
  end,
  score = function(state, seat)
    local count, moving, waiting, value = state.count, STONE[state.turn], STONE[3 - state.turn], 0
    for stones = 1, 4 do
      value = value + MOVING[stones] * count[1 + stones * moving] - WAITING[stones] * count[1 + stones * waiting]
    end
    if count[1 + 5 * waiting] > 0 then value = -math.huge end
    return seat == state.turn and value or -value
  end,
}

--- An empty board's lists, which are quicker to copy than to work out.
local FREE, ACROSS, DOWN, FALLING, RISING = {}, {}, {}, {}, {}
for cell = 1, SIZE * SIZE do
  local x, fits_down = (cell - 1) % SIZE + 1, cell <= SIZE * (SIZE - 4) and 1
  FREE[cell], ACROSS[cell], DOWN[cell] = false, x <= SIZE - 4 and 1, fits_down
  FALLING[cell], RISING[cell] = x <= SIZE - 4 and fits_down, x > 4 and fits_down
end

---@type fun(board: integer[][], seat: integer): Lines
local function read(board, seat)
  local codes = { { unpack(ACROSS) }, { unpack(DOWN) }, { unpack(FALLING) }, { unpack(RISING) } }
  local state = { turn = seat, taken = { unpack(FREE) }, codes = codes, begun = { {}, {}, {}, {} }, count = {} }
  for code = 1, 1 + 5 * STONE[2] do state.count[code] = 0 end
  for y, row in ipairs(board) do
    for x = 1, SIZE do
      if row[x] > 0 then mark(state, (y - 1) * SIZE + x, STONE[row[x]]) end
    end
  end
  return state
end

---@param board integer[][]
---@param p Player
---@return Cell
function bot.choose(board, p)
  local cell = search.alphabeta(model, read(board, p.seat), LEVELS[p.bot_level])
  -- With no line to play for, as on an empty board, any cell will do. Moonhall picks another if this one is taken.
  if not cell then return { x = math.random(6, 10), y = math.random(6, 10) } end
  return { x = (cell - 1) % SIZE + 1, y = math.floor((cell - 1) / SIZE) + 1 }
end

return bot
