local endings = require("endings")
local moves = require("moves")
local positions = require("positions")

--- Whether a side could still give mate, however badly the other played. A win on time needs that.
local mating = {}

local PAWN, KING, STEPS = positions.PAWN, positions.KING, moves.STEPS

--- A game with more ways to go on than this is taken to have a mate among them.
local MOST_POSITIONS = 500

---@alias Squares table<integer, boolean>

--- Whether a pawn stands against an enemy pawn, or behind one of its own that does.
---@type fun(board: any[], square: integer): boolean
local function is_fixed(board, square)
  local pawn = board[square]
  if pawn ~= PAWN and pawn ~= -PAWN then return false end
  return board[square + pawn] == -pawn or board[square + pawn] == pawn and is_fixed(board, square + pawn)
end

--- Where a pawn can stand if nothing is ever taken; nil if it can be promoted.
---@type fun(board: any[], square: integer): Squares?
local function pawn_range(board, square)
  local side, range = board[square], {}
  repeat
    range[square], square = true, square + side
    if not board[square] then return nil end
  until board[square] == -side or is_fixed(board, square)
  return range
end

--- Where a piece can go among the fixed pawns, and which of them it can take.
---@type fun(board: any[], from: integer): Squares
local function piece_range(board, from)
  local side = board[from] > 0 and 1 or -1
  local kind, range, open = board[from] * side, { [from] = true }, { from }
  local function guards(square) return board[square] == -side and is_fixed(board, square) end
  for _, square in ipairs(open) do
    for _, step in ipairs(STEPS[kind]) do
      local to = square + step
      local barred = not board[to] or board[to] == side and is_fixed(board, to) or kind == KING and (guards(to + side - 10) or guards(to + side + 10))
      if not barred and not range[to] then range[to], open[#open + 1] = true, to end
    end
  end
  return range
end

---@type fun(a: Squares, b: Squares, shift?: integer): boolean
local function meet(a, b, shift)
  for square in pairs(a) do
    if b[square + (shift or 0)] then return true end
  end
  return false
end

--- Whether the pawns are locked for good, and keep all of a side's men from the other king.
---@type fun(position: Position, side: integer): boolean
local function is_walled_off(position, side)
  local board, men = position.board, {}
  if position.passant then return false end
  for square, piece in ipairs(board) do
    if piece and piece ~= 0 then
      local kind = math.abs(piece)
      local range = (kind == PAWN and pawn_range or piece_range)(board, square)
      if not range then return false end
      men[#men + 1] = { kind = kind, side = piece / kind, range = range }
    end
  end
  for _, man in ipairs(men) do
    for _, foe in ipairs(men) do
      local harms -- whether an attack on the foe would open the wall, or be a check that counts
      if foe.kind == KING then harms = man.side == side and man.kind ~= KING else harms = man.kind == PAWN or foe.kind == PAWN end
      if harms and man.side ~= foe.side then
        if man.kind ~= PAWN and meet(man.range, foe.range) then return false end
        if man.kind == PAWN and (meet(man.range, foe.range, man.side - 10) or meet(man.range, foe.range, man.side + 10)) then return false end
      end
    end
  end
  return true
end

--- Follows every line until it ends, or leaves the side without the means to mate.
---@type fun(position: Position, side: integer): boolean
function mating.is_possible(position, side)
  local reached = { position }
  for _, at in ipairs(reached) do
    local legal = moves.legal(at)
    local reason = endings.reason(at, legal)
    if reason == "checkmate" and at.turn ~= side then return true end
    if not reason and endings.can_mate(at, side) and not is_walled_off(at, side) then
      if #reached + #legal > MOST_POSITIONS then return true end
      for _, move in ipairs(legal) do reached[#reached + 1] = positions.play(at, move) end
    end
  end
  return false
end

return mating
