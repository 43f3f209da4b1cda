local SIZE = 15
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

--- Counts the stones like the one at `cell` that follow it in one direction.
---@type fun(board: integer[][], cell: Cell, dx: integer, dy: integer): integer
local function run(board, cell, dx, dy)
  local x, y, count = cell.x + dx, cell.y + dy, 0
  while board[y] and board[y][x] == board[cell.y][cell.x] do
    x, y, count = x + dx, y + dy, count + 1
  end
  return count
end

---@type fun(board: integer[][], cell: Cell): boolean
local function makes_five(board, cell)
  for _, d in ipairs(DIRECTIONS) do
    if run(board, cell, d[1], d[2]) + 1 + run(board, cell, -d[1], -d[2]) >= 5 then return true end
  end
  return false
end

---@param room Room
local function play(room)
  local board = {} -- board[y][x] is a seat, or 0 where there is no stone
  for y = 1, SIZE do
    board[y] = {}
    for x = 1, SIZE do board[y][x] = 0 end
  end
  room.public.board = board

  local function lose(p, reason) room:finish({ winners = { room.players[3 - p.seat] }, reason = reason }) end
  room:on("resign", { label = "Resign" }, function(p) lose(p, "resigned") end)

  local move = {
    name = "move", prompt = "Place a stone", cell = { width = SIZE, height = SIZE }, default = false,
    validate = function(cell) return board[cell.y][cell.x] == 0, "that cell is taken" end,
  }
  local p, other = room.players[1], room.players[2]
  for _ = 1, SIZE * SIZE do
    room.public.turn = p
    local cell = p:ask(move)
    if not cell then lose(p, "ran out of time") end
    board[cell.y][cell.x], room.public.last = p.seat, cell
    if makes_five(board, cell) then return { winners = { p }, reason = "five in a row" } end
    p, other = other, p
  end
  return { reason = "the board is full" }
end

return { title = "Gomoku", description = "Five in a row wins.", players = 2, layout = require("layout"), play = play }
