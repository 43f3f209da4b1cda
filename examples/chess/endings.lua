local positions = require("positions")

--- The ways in which the board ends a game.
local endings = {}

local PAWN, KNIGHT, BISHOP, ROOK, QUEEN = positions.PAWN, positions.KNIGHT, positions.BISHOP, positions.ROOK, positions.QUEEN

---@type fun(a: Position, b: Position): boolean
local function same(a, b)
  local board, other, last = a.board, b.board, a.move % 100
  if board[last] ~= other[last] then return false end -- the quickest way to tell most apart
  for square = 11, 88 do
    if board[square] ~= other[square] then return false end
  end
  return a.castling == b.castling and a.passant == b.passant
end

--- How often a position has stood before, with the same side to move.
---@param position Position
---@return integer
function endings.repetitions(position)
  local count, earlier = 0, position.previous
  while earlier and earlier.previous do
    if same(position, earlier.previous) then count = count + 1 end
    earlier = earlier.previous.previous
  end
  return count
end

--- Whether a side has the pieces to give mate, however badly the other plays.
---@type fun(position: Position, side: integer): boolean
function endings.can_mate(position, side)
  local count, shades = {}, {} -- of each piece, with this side's as positive; the colours that bishops stand on
  for square, piece in ipairs(position.board) do
    if piece and piece ~= 0 then
      local own = piece * side
      if own == PAWN or own == ROOK or own == QUEEN then return true end
      count[own] = (count[own] or 0) + 1
      if own == BISHOP or own == -BISHOP then shades[(square + math.floor(square / 10)) % 2] = true end
    end
  end
  -- One knight, or bishops of one colour, need an enemy piece that hems its king in and cannot break the check.
  local hemmed = count[-PAWN] or count[-KNIGHT]
  if count[KNIGHT] then return (count[KNIGHT] > 1 or count[BISHOP] or hemmed or count[-BISHOP] or count[-ROOK]) ~= nil end
  return (count[BISHOP] and (hemmed or shades[0] and shades[1])) ~= nil
end

--- Why the game is over, or nil. Only checkmate has a winner.
---@type fun(position: Position, legal: integer[]): string?
function endings.reason(position, legal)
  if #legal == 0 then return position.check and "checkmate" or "stalemate" end
  if not endings.can_mate(position, 1) and not endings.can_mate(position, -1) then return "insufficient material" end
  if endings.repetitions(position) >= 2 then return "threefold repetition" end
  if position.quiet >= 100 then return "fifty moves" end
  return nil
end

return endings
