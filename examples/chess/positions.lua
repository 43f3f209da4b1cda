--- Positions, and what a move does to one. A position never changes once it is made.
---
--- Squares and moves are numbers, which cost far less than tables when a bot looks at
--- thousands. A square is its file and its rank as two digits, so e2 is 52. A move is
--- two squares, after the piece that a pawn becomes: e2-e4 is 5254, and e7-e8=Q is 55758.
local positions = {}

---@class Position
---@field board any[] By square: a kind of piece times its side, 0 if empty, false beyond the edge.
---@field turn integer The side to move: 1 for White, -1 for Black.
---@field king integer The square of that side's king.
---@field other_king integer
---@field check boolean
---@field castling string The rights that are left, out of "KQkq".
---@field passant? integer Where a pawn can take en passant.
---@field quiet integer Moves by either side since the last capture or pawn move.
---@field move? integer What led here.
---@field previous? Position Kept for as long as it could come again.

local PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = 1, 2, 3, 4, 5, 6
positions.PAWN, positions.KNIGHT, positions.BISHOP = PAWN, KNIGHT, BISHOP
positions.ROOK, positions.QUEEN, positions.KING = ROOK, QUEEN, KING

local JUMPS = { 12, 21, 19, 8, -12, -21, -19, -8 }
local LINES = { 1, 10, -1, -10, 11, 9, -11, -9 } -- a rook's four, then a bishop's
positions.JUMPS, positions.LINES = JUMPS, LINES

--- By 100 plus the way from one square to another: which of the lines, or of the jumps, could lead there.
local WAYS = {}
for way = 1, 177 do WAYS[way] = false end
for i = 1, 8 do
  WAYS[100 + JUMPS[i]] = i
  for steps = 1, 7 do WAYS[100 + steps * LINES[i]] = i end
end

--- The castling rights that end when a move leaves or reaches a square.
local RIGHTS = { [11] = "Q", [51] = "KQ", [81] = "K", [18] = "q", [58] = "kq", [88] = "k" }

local NAMES = {}
for square = 1, 88 do NAMES[square] = string.char(96 + math.floor(square / 10), 48 + square % 10) end

--- "e2" for 52.
---@type fun(square: integer): string
function positions.name(square) return NAMES[square] end

--- 52 for "e2".
---@type fun(name: string): integer
function positions.square(name) return 10 * (name:byte(1) - 96) + name:byte(2) - 48 end

---@param move integer
---@return integer from
---@return integer to
---@return integer promotion The kind of piece, or 0.
local function split(move)
  local to, squares = move % 100, move % 10000
  return (squares - to) / 100, to, (move - squares) / 10000
end
positions.split = split

--- Whether a piece of one side attacks a square. With `way`, only one line and one jump are looked at.
---@type fun(board: any[], square: integer, side: integer, way?: integer): boolean
local function attacked(board, square, side, way)
  local pawn, knight = PAWN * side, KNIGHT * side
  if board[square - side - 10] == pawn or board[square - side + 10] == pawn then return true end
  for i = way or 1, way or 8 do
    if board[square + JUMPS[i]] == knight then return true end
    local step = LINES[i]
    local at = square + step
    while board[at] == 0 do at = at + step end
    local kind = (board[at] or 0) * side
    if kind >= BISHOP and (kind == QUEEN or kind == (i <= 4 and ROOK or BISHOP) or kind == KING and at == square + step) then
      return true
    end
  end
  return false
end
positions.attacked = attacked

--- Whether the side to move can take en passant on a square, with the pawn on `from`.
---@type fun(position: Position, from: integer, to: integer): boolean
function positions.takes_passant(position, from, to)
  local side = position.turn
  if position.board[from] ~= PAWN * side then return false end
  local board = { unpack(position.board) }
  board[from], board[to], board[to - side] = 0, PAWN * side, 0
  return not attacked(board, position.king, -side)
end

--- Notes a square that a pawn has passed, but only if it can be taken there:
--- otherwise the position counts as a repetition of one without.
---@type fun(position: Position, square: integer)
local function offer_passant(position, square)
  local pawn = square - position.turn
  if positions.takes_passant(position, pawn - 10, square) or positions.takes_passant(position, pawn + 10, square) then
    position.passant = square
  end
end

--- Whether a side attacks a king that it did not before a piece moved.
---@type fun(board: any[], king: integer, side: integer, from: integer, to: integer): boolean
local function gives_check(board, king, side, from, to)
  local direct, opened = WAYS[100 + to - king], WAYS[100 + from - king]
  return direct and attacked(board, king, side, direct) or opened and attacked(board, king, side, opened)
end

--- The position after a legal move.
---@type fun(position: Position, move: integer): Position
function positions.play(position, move)
  local from, to, promotion = split(move)
  local board, side, king, castling = { unpack(position.board) }, position.turn, position.king, position.castling
  local kind, target = board[from] * side, position.other_king
  local quiet = (kind == PAWN or board[to] ~= 0) and 0 or position.quiet + 1

  board[from], board[to] = 0, (promotion > 0 and promotion or kind) * side
  local check = gives_check(board, target, side, from, to)
  if kind == PAWN and to == position.passant then
    board[to - side] = 0
    check = attacked(board, target, side)
  elseif kind == KING then
    king = to
    if to == from + 20 then board[to + 10], board[to - 10] = 0, ROOK * side end
    if to == from - 20 then board[to - 20], board[to + 10] = 0, ROOK * side end
    if to == from + 20 or to == from - 20 then check = attacked(board, target, side) end
  end
  if castling ~= "" and (RIGHTS[from] or RIGHTS[to]) then
    castling = castling:gsub("[" .. (RIGHTS[from] or "") .. (RIGHTS[to] or "") .. "]", "")
  end

  local after = {
    board = board, turn = -side, king = target, other_king = king, castling = castling, quiet = quiet,
    check = check, move = move, previous = quiet > 0 and position or nil,
  }
  if kind == PAWN and to == from + 2 * side then offer_passant(after, from + side) end
  return after
end

--- Reads a position in Forsyth-Edwards Notation.
---@param fen string
---@return Position
function positions.read(fen)
  local pieces, turn, castling, passant, quiet = fen:match("^(%S+) ([wb]) (%S+) (%S+) ?(%d*)")
  local board, kings, side = {}, {}, turn == "w" and 1 or -1
  for square = 1, 88 do board[square] = square > 10 and square % 10 >= 1 and square % 10 <= 8 and 0 end

  local square = 18
  for letter in pieces:gmatch(".") do
    local kind, owner = ("pnbrqk"):find(letter:lower(), 1, true), letter:match("%u") and 1 or -1
    if kind then board[square] = kind * owner end
    if kind == KING then kings[owner] = square end
    square = square + (letter == "/" and -81 or 10 * (tonumber(letter) or 1))
  end

  local position = {
    board = board, turn = side, king = kings[side], other_king = kings[-side], castling = castling:match("%a*"),
    quiet = tonumber(quiet) or 0, check = attacked(board, kings[side], -side),
  }
  if passant ~= "-" then offer_passant(position, positions.square(passant)) end
  return position
end

---@return Position
function positions.start()
  return positions.read("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")
end

return positions
