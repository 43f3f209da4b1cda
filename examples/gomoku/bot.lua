local search = require("moonhall.search")

--- The bot thinks in lines: each run of five cells in which someone might still win.
local bot = {}

local SIZE = 15
local LEVELS = { { depth = 1, budget = 0.01 }, { depth = 3, budget = 0.02 }, { budget = 1 } }
--- How many of the most promising cells are looked at in each position.
local BREADTH = 7

--- Cells are numbered row by row, so a direction is a difference between numbers.
local STEPS = { 1, SIZE, SIZE + 1, SIZE - 1 }
--- A line's code is 1 if it is empty, 2 to 6 for seat 1's stones, and 7 to 11 for seat 2's.
--- By seat, this is its code after one more stone: false once both seats are in it.
local AFTER = { { 2, 3, 4, 5, 6, false, false, false, false, false }, { 7, false, false, false, false, false, 8, 9, 10, 11 } }

--- Returns a number for each code, by the seat that moves, from those for 1 to 5 stones of its own and of the other's.
---@type fun(own: number[], other: number[]): table<integer|false, number>[]
local function by_code(own, other)
  local first, second = { 0, [false] = 0 }, { 0, [false] = 0 }
  for stones = 1, 5 do first[1 + stones], second[1 + stones] = own[stones], other[stones] end
  for stones = 1, 5 do first[6 + stones], second[6 + stones] = other[stones], own[stones] end
  return { first, second }
end

local FOUR = 1e5
--- What a line is worth, and the urge to extend or to block it.
local WORTH = by_code({ 2, 14, 120, 1e6, math.huge }, { -1, -10, -60, -400, -math.huge })
local URGE = by_code({ 3, 20, 200, 1e7, 0 }, { 2, 14, 110, FOUR, 0 })

--- Most positions are only scored, so the lists are made when the search asks for moves.
---@class Lines
---@field turn integer
---@field before Lines The position before the last stone, which is on `cell`.
---@field cell integer
---@field codes (integer|false)[][] By direction and first cell; false where nobody can make five.
---@field urges number[][] By the seat that moves and by cell: how much a stone there would do.
---@field worth number[] By the seat that moves.

--- Notes that a line's code has changed.
---@type fun(state: Lines, first: integer, step: integer, was: integer, code: integer|false)
local function weigh(state, first, step, was, code)
  local worth, black, white = state.worth, state.urges[1], state.urges[2]
  local for_black, for_white = URGE[1][code] - URGE[1][was], URGE[2][code] - URGE[2][was]
  worth[1], worth[2] = worth[1] + WORTH[1][code] - WORTH[1][was], worth[2] + WORTH[2][code] - WORTH[2][was]
  for cell = first, first + 4 * step, step do
    black[cell] = black[cell] + for_black
    white[cell] = white[cell] + for_white
  end
end

--- Puts a stone into the lines through its cell, and tells `changed` of each.
---@type fun(state: Lines, cell: integer, seat: integer, changed?: function)
local function mark(state, cell, seat, changed)
  local after = AFTER[seat]
  state.urges[1][cell], state.urges[2][cell] = -math.huge, -math.huge
  for direction, step in ipairs(STEPS) do
    local codes = state.codes[direction]
    for first = cell - 4 * step, cell, step do
      local was = codes[first]
      if was then
        codes[first] = after[was]
        if changed then changed(state, first, step, was, after[was]) end
      end
    end
  end
end

---@type fun(rows: any[][]): any[][]
local function copy(rows)
  local copies = {}
  for i, row in ipairs(rows) do copies[i] = { unpack(row) } end
  return copies
end

---@type SearchModel
local model = {
  moves = function(state)
    if not state.codes then
      state.codes, state.urges, state.worth = copy(state.before.codes), copy(state.before.urges), { unpack(state.before.worth) }
      mark(state, state.cell, state.before.turn, weigh)
    end
    if state.worth[state.turn] == -math.huge then return {} end
    local urges = state.urges[state.turn]
    local best = search.likeliest(urges, BREADTH)
    return best[1] and urges[best[1]] >= FOUR and { best[1] } or best -- a four leaves no choice
  end,
  play = function(state, cell) return { turn = 3 - state.turn, before = state, cell = cell } end,
  score = function(state, seat)
    local before, cell = state.before, state.cell
    local value, worth, after = before.worth[state.turn], WORTH[state.turn], AFTER[before.turn]
    for direction, step in ipairs(STEPS) do
      local codes = before.codes[direction]
      for first = cell - 4 * step, cell, step do
        local was = codes[first]
        if was then value = value + worth[after[was]] - worth[was] end
      end
    end
    return seat == state.turn and value or -value
  end,
}

--- An empty board's lists, which are quicker to copy than to work out.
local CALM, ACROSS, DOWN, FALLING, RISING = {}, {}, {}, {}, {}
for cell = 1, SIZE * SIZE do
  local x, fits_down = (cell - 1) % SIZE + 1, cell <= SIZE * (SIZE - 4) and 1
  CALM[cell], ACROSS[cell], DOWN[cell] = 0, x <= SIZE - 4 and 1, fits_down
  FALLING[cell], RISING[cell] = x <= SIZE - 4 and fits_down, x > 4 and fits_down
end

---@type fun(board: integer[][], seat: integer): Lines
local function read(board, seat)
  local state = { turn = seat, codes = copy({ ACROSS, DOWN, FALLING, RISING }), urges = copy({ CALM, CALM }), worth = { 0, 0 } }
  for y, row in ipairs(board) do
    for x = 1, SIZE do
      if row[x] > 0 then mark(state, (y - 1) * SIZE + x, row[x]) end
    end
  end
  for direction, codes in ipairs(state.codes) do
    for first, code in ipairs(codes) do
      if code and code > 1 then weigh(state, first, STEPS[direction], 1, code) end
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
