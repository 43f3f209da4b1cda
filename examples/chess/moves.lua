local positions = require("positions")

--- The legal moves of a position.
local moves = {}

local PAWN, KNIGHT, BISHOP = positions.PAWN, positions.KNIGHT, positions.BISHOP
local ROOK, QUEEN, KING = positions.ROOK, positions.QUEEN, positions.KING
local LINES, attacked = positions.LINES, positions.attacked

local STEPS = {
  [KNIGHT] = positions.JUMPS, [BISHOP] = { unpack(LINES, 5, 8) }, [ROOK] = { unpack(LINES, 1, 4) }, [QUEEN] = LINES, [KING] = LINES,
}
moves.STEPS = STEPS

---@type fun(list: integer[], board: any[], side: integer, from: integer, only_captures?: boolean)
local function add_piece_moves(list, board, side, from, only_captures)
  local kind = board[from] * side
  local steps, slides = STEPS[kind], kind ~= KNIGHT and kind ~= KING
  for i = 1, #steps do
    local step = steps[i]
    local to = from + step
    local found = board[to]
    while found == 0 do
      if not only_captures then list[#list + 1] = from * 100 + to end
      if not slides then break end
      to = to + step
      found = board[to]
    end
    if found and found * side < 0 then list[#list + 1] = from * 100 + to end
  end
end

---@type fun(list: integer[], from: integer, to: integer)
local function add_pawn_move(list, from, to)
  if to % 10 == 1 or to % 10 == 8 then
    for kind = QUEEN, KNIGHT, -1 do list[#list + 1] = kind * 10000 + from * 100 + to end
  else
    list[#list + 1] = from * 100 + to
  end
end

---@type fun(list: integer[], board: any[], side: integer, from: integer, only_captures?: boolean)
local function add_pawn_moves(list, board, side, from, only_captures)
  local ahead = from + side
  if (board[ahead - 10] or 0) * side < 0 then add_pawn_move(list, from, ahead - 10) end
  if (board[ahead + 10] or 0) * side < 0 then add_pawn_move(list, from, ahead + 10) end
  if board[ahead] ~= 0 then return end
  local rank = side == 1 and from % 10 or 9 - from % 10
  if rank == 7 or not only_captures then add_pawn_move(list, from, ahead) end
  if rank == 2 and not only_captures and board[ahead + side] == 0 then add_pawn_move(list, from, ahead + side) end
end

---@type fun(list: integer[], position: Position)
local function add_passant(list, position)
  local to = position.passant --[[@as integer]]
  for from = to - position.turn - 10, to - position.turn + 10, 20 do
    if positions.takes_passant(position, from, to) then list[#list + 1] = from * 100 + to end
  end
end

--- `step` leads from the king towards the rook, and `right` is White's letter for that wing.
---@type fun(list: integer[], position: Position, step: integer, right: string)
local function add_castling(list, position, step, right)
  local board, side, king = position.board, position.turn, position.king
  local clear = board[king + step] == 0 and board[king + 2 * step] == 0 and (step > 0 or board[king + 3 * step] == 0)
  if clear and position.castling:find(side == 1 and right or right:lower())
      and not attacked(board, king + step, -side) and not attacked(board, king + 2 * step, -side) then
    list[#list + 1] = king * 100 + king + 2 * step
  end
end

--- The squares of the pieces that alone shield their king.
---@type fun(board: any[], side: integer, king: integer): table<integer, boolean>
local function pinned_pieces(board, side, king)
  local pinned = {}
  for i = 1, 8 do
    local step = LINES[i]
    local shield = king + step
    while board[shield] == 0 do shield = shield + step end
    if (board[shield] or 0) * side > 0 then
      local behind = shield + step
      while board[behind] == 0 do behind = behind + step end
      local enemy = (board[behind] or 0) * -side
      if enemy == QUEEN or enemy == (i <= 4 and ROOK or BISHOP) then pinned[shield] = true end
    end
  end
  return pinned
end

--- Tries the moves of one piece, from `first` on in the list, and drops those that leave its king attacked.
---@type fun(list: integer[], first: integer, position: Position, from: integer)
local function drop_unsafe(list, first, position, from)
  local board, king = position.board, position.king
  local piece = board[from]
  for i = #list, first, -1 do
    local to = list[i] % 100
    local taken = board[to]
    board[from], board[to] = 0, piece
    if attacked(board, from == king and to or king, -position.turn) then table.remove(list, i) end
    board[from], board[to] = piece, taken
  end
end

---@param position Position
---@param only_captures? boolean Promotions count as captures.
---@return integer[]
function moves.legal(position, only_captures)
  local board, side, king, check = position.board, position.turn, position.king, position.check
  local list, pinned = {}, nil
  for file = 10, 80, 10 do
    for from = file + 1, file + 8 do
      if board[from] * side > 0 then
        local first, add = #list + 1, board[from] == PAWN * side and add_pawn_moves or add_piece_moves
        add(list, board, side, from, only_captures)
        if #list >= first then
          pinned = pinned or pinned_pieces(board, side, king)
          if check or from == king or pinned[from] then drop_unsafe(list, first, position, from) end
        end
      end
    end
  end
  if position.passant then add_passant(list, position) end
  if position.castling ~= "" and not check and not only_captures then
    add_castling(list, position, 10, "K")
    add_castling(list, position, -10, "Q")
  end
  return list
end

--- Whether the side to move is checkmated. Most checks are met by the king, so that is tried first.
---@type fun(position: Position): boolean
function moves.mated(position)
  if not position.check then return false end
  local board, side, king, list = position.board, position.turn, position.king, {}
  add_piece_moves(list, board, side, king)
  drop_unsafe(list, 1, position, king)
  return #list == 0 and #moves.legal(position) == 0
end

return moves
