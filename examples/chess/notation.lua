local lists = require("moonhall.lists")
local moves = require("moves")
local positions = require("positions")

--- Moves and boards as people write them.
local notation = {}

local LETTERS = { "p", "n", "b", "r", "q", "k" }
--- From Black's king to White's.
local PIECES = { "bK", "bQ", "bR", "bB", "bN", "bP", "", "wP", "wN", "wB", "wR", "wQ", "wK" }
local POINTS = { 1, 3, 3, 5, 9, 0 }

--- A move as its answer: { "e2", "e4" }, or { "e7", "e8", "q" }.
---@param move integer
---@return string[]
function notation.stages(move)
  local from, to, promotion = positions.split(move)
  return { positions.name(from), positions.name(to), LETTERS[promotion] }
end

--- The move that an answer names.
---@param stages string[]
---@return integer
function notation.move(stages)
  return (lists.index(LETTERS, stages[3]) or 0) * 10000 + positions.square(stages[1]) * 100 + positions.square(stages[2])
end

--- The board as the layout draws it: rows from the eighth rank down, of pieces such as "wK", or "".
---@param position Position
---@return string[][]
function notation.diagram(position)
  local rows, board = {}, position.board
  for rank = 8, 1, -1 do
    local row = {}
    for file = 1, 8 do row[file] = PIECES[7 + board[10 * file + rank]] end
    rows[#rows + 1] = row
  end
  return rows
end

--- By how many pawns' worth White is ahead, by the usual count.
---@param position Position
---@return integer
function notation.lead(position)
  local lead = 0
  for _, piece in ipairs(position.board) do
    if piece and piece ~= 0 then lead = lead + (piece > 0 and POINTS[piece] or -POINTS[-piece]) end
  end
  return lead
end

--- As much of a piece's square as tells it from others of its kind that could make the move.
---@type fun(board: any[], legal: integer[], from: integer, to: integer): string
local function origin(board, legal, from, to)
  local rivalled, on_file, on_rank = false, false, false
  for _, move in ipairs(legal) do
    local other, target = positions.split(move)
    if target == to and other ~= from and board[other] == board[from] then
      rivalled = true
      on_file = on_file or math.floor(other / 10) == math.floor(from / 10)
      on_rank = on_rank or other % 10 == from % 10
    end
  end
  local name = positions.name(from)
  if not rivalled then return "" end
  if not on_file then return name:sub(1, 1) end
  return on_rank and name or name:sub(2)
end

--- A move in standard algebraic notation, such as "Nbd2", "exd8=Q+" or "O-O".
---@type fun(position: Position, move: integer, legal: integer[]): string
function notation.standard(position, move, legal)
  local from, to, promotion = positions.split(move)
  local kind, text = math.abs(position.board[from]), positions.name(to)
  if kind == positions.KING and math.abs(to - from) == 20 then
    text = to > from and "O-O" or "O-O-O"
  elseif kind == positions.PAWN then
    if math.abs(to - from) > 2 then text = positions.name(from):sub(1, 1) .. "x" .. text end
    if promotion > 0 then text = text .. "=" .. LETTERS[promotion]:upper() end
  else
    text = LETTERS[kind]:upper() .. origin(position.board, legal, from, to) .. (position.board[to] ~= 0 and "x" or "") .. text
  end
  local after = positions.play(position, move)
  if not after.check then return text end
  return text .. (moves.mated(after) and "#" or "+")
end

return notation
