local SIZE, text = 15, require("moonhall").text

--- Counts the stones like the one at x, y that follow it in one direction.
---@type fun(board: integer[][], x: integer, y: integer, dx: integer, dy: integer): integer
local function run(board, x, y, dx, dy)
  local count = 0
  while board[y + dy] and board[y + dy][x + dx] == board[y][x] do
    x, y, count = x + dx, y + dy, count + 1
  end
  return count
end

---@type fun(board: integer[][], x: integer, y: integer): boolean
local function makes_five(board, x, y)
  return run(board, x, y, 1, 0) + run(board, x, y, -1, 0) >= 4 -- across
      or run(board, x, y, 0, 1) + run(board, x, y, 0, -1) >= 4 -- down
      or run(board, x, y, 1, 1) + run(board, x, y, -1, -1) >= 4 -- and the two diagonals
      or run(board, x, y, 1, -1) + run(board, x, y, -1, 1) >= 4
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
  room:on("resign", { label = "Resign", confirm = "Resign this game?" }, function(p) lose(p, text("{who} resigned", { who = p })) end)

  local move = {
    name = "move", prompt = "Place a stone", cell = { width = SIZE, height = SIZE }, default = false,
    validate = function(cell) return board[cell.y][cell.x] == 0, "that cell is taken" end,
    bot = function(p) return require("bot").choose(board, p) end,
  }
  local p, other = room.players[1], room.players[2]
  for _ = 1, SIZE * SIZE do
    room.public.turn = p
    local cell = p:ask(move)
    if not cell then lose(p, text("{who} ran out of time", { who = p })) end
    board[cell.y][cell.x], room.public.last = p.seat, cell
    if makes_five(board, cell.x, cell.y) then return { winners = { p }, reason = "five in a row" } end
    p, other = other, p
  end
  return { reason = "the board is full" }
end

return { title = "Gomoku", description = "Five in a row wins.", players = 2, daily = true, layout = require("layout"), play = play }
