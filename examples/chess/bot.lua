local endings = require("endings")
local moves = require("moves")
local positions = require("positions")
local search = require("moonhall.search")

local bot = {}

local PAWN, KNIGHT, BISHOP, ROOK, KING = positions.PAWN, positions.KNIGHT, positions.BISHOP, positions.ROOK, positions.KING

--- A beginner looks only at its own move and the captures that answer it.
local LEVELS = { { depth = 1, budget = 0.02, beginner = true }, { budget = 0.1 }, { budget = 1 } }
--- A beginner also misjudges by up to so much, and is fond of checks.
local BLUR, CHECK = 60, 100

--- In hundredths of a pawn, by kind; an empty square's is 0.
local VALUES = { [0] = 0, 100, 310, 325, 500, 925, 0 }
--- How near the middle each file or rank is.
local CENTRAL = { 0, 1, 2, 3, 3, 2, 1, 0 }
--- How well a king is sheltered on each file.
local SHELTER = { 20, 30, 25, 0, 0, 0, 35, 20 }

--- What a piece on a square is worth to its side.
---@type fun(kind: integer, side: integer, square: integer, endgame: boolean): number
local function worth(kind, side, square, endgame)
  local rank = square % 10
  local file = (square - rank) / 10
  if side == -1 then rank = 9 - rank end
  local value, central = VALUES[kind], CENTRAL[file] + CENTRAL[rank]
  if kind == PAWN then return value + (endgame and 3 * rank * rank or CENTRAL[file] * CENTRAL[file] * (rank < 4 and rank or 4) + rank) end
  if kind == KNIGHT then return value + 9 * central end
  if kind == BISHOP then return value + 4 * central + (rank > 1 and 12 or 0) end
  if kind == ROOK then return value + 3 * CENTRAL[file] + (rank == 7 and 20 or 0) end
  if kind == KING then return endgame and 12 * central or SHELTER[file] - 25 * rank end
  return value + central
end

--- White's lead in material, and whether a side has so little left that the kings should come out.
---@type fun(board: any[]): number, boolean
local function survey(board)
  local white, black, pawns = 0, 0, 0
  for _, piece in ipairs(board) do
    if piece and piece ~= 0 then
      if piece > PAWN then white = white + VALUES[piece] elseif piece < -PAWN then black = black + VALUES[-piece] else pawns = pawns + piece end
    end
  end
  return white - black + pawns * VALUES[PAWN], math.min(white, black) < 1000
end

--- Puts the captures first: the greatest victims, and for each the least attackers.
---@type fun(position: Position, list: integer[]): integer[]
local function captures_first(position, list)
  local board, side, gains = position.board, position.turn, {}
  for i = 1, #list do
    local move, place = list[i], i
    local to = move % 100
    local gain = move > 10000 and move / 1000 or board[to] ~= 0 and (-10 * board[to] - board[(move - to) / 100]) * side or 0
    gains[i] = gain
    while place > 1 and gains[place - 1] < gain do
      list[place], gains[place], place = list[place - 1], gains[place - 1], place - 1
    end
    list[place], gains[place] = move, gain
  end
  return list
end

--- The captures that do not give a greater piece for a guarded lesser one.
---@type fun(position: Position): integer[]
local function sound_captures(position)
  local board, side, sound = position.board, position.turn, {}
  local captures = moves.legal(position, true)
  for i = 1, #captures do
    local from, to, promotion = positions.split(captures[i])
    local loss = VALUES[board[from] * side] - VALUES[math.abs(board[to])]
    if promotion == positions.QUEEN or promotion == 0 and (loss < 50 or not positions.attacked(board, to, -side)) then
      sound[#sound + 1] = captures[i]
    end
  end
  return captures_first(position, sound)
end

---@class Prospect: Position
---@field lead number White's.
---@field drawn? boolean

---@type fun(position: Prospect, move: integer, endgame: boolean): Prospect
local function play(position, move, endgame)
  local from, to = positions.split(move)
  local after, board, side = positions.play(position, move) --[[@as Prospect]], position.board, position.turn
  local gain = worth(after.board[to] * side, side, to, endgame) - worth(board[from] * side, side, from, endgame)
  local victim = to == position.passant and board[from] == PAWN * side and to - side or to
  if board[victim] ~= 0 then
    gain = gain + worth(board[victim] * -side, -side, victim, endgame)
    after.drawn = endgame and math.abs(position.lead + side * gain) < 450 and not endings.can_mate(after, side)
        and not endings.can_mate(after, -side)
  elseif after.quiet >= 4 then
    after.drawn = after.quiet >= 100 or endings.repetitions(after) > 0 -- what can be repeated once can be again
  end
  after.lead = position.lead + side * gain
  return after
end

--- How good a position is for White.
---@type fun(position: Prospect, over: boolean, endgame: boolean): number
local function judge(position, over, endgame)
  if moves.mated(position) then return -position.turn * math.huge end
  if over or position.drawn then return 0 end
  local lead, king, other = position.lead, position.king, position.other_king
  if not endgame or math.abs(lead) < 300 then return lead end
  -- The side that is winning needs its king for the mate.
  local apart = math.abs(king % 10 - other % 10) + math.abs(math.floor(king / 10) - math.floor(other / 10))
  return lead + (lead > 0 and -6 or 6) * apart
end

---@param position Position
---@param level integer
---@return integer move
function bot.choose(position, level)
  local style = LEVELS[level]
  local lead, endgame = survey(position.board)
  ---@type SearchModel
  local model = {
    moves = function(at) return at.drawn and {} or captures_first(at, moves.legal(at)) end,
    play = function(at, move) return play(at, move, endgame) end,
    score = function(at, side, over)
      local value = side * judge(at, over, endgame)
      if not style.beginner then return value end
      return value + math.random(-BLUR, BLUR) + (at.check and at.turn ~= side and CHECK or 0)
    end,
    urgent = function(at) return style.beginner and at.turn == position.turn and {} or sound_captures(at) end,
  }
  local root = setmetatable({ lead = lead }, { __index = position })
  return (search.alphabeta(model, root, { depth = style.depth, budget = style.budget }))
end

return bot
