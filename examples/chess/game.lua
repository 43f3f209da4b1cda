local bot = require("bot")
local clocks = require("moonhall.clocks")
local draws = require("draws")
local endings = require("endings")
local lists = require("moonhall.lists")
local mating = require("mating")
local moves = require("moves")
local notation = require("notation")
local positions = require("positions")

---@type fun(side: integer): AskStage
local function promotion(side)
  local pieces = { "q", "r", "b", "n" }
  return {
    prompt = "Promote to", choices = pieces, labels = { "Queen", "Rook", "Bishop", "Knight" },
    images = lists.map(pieces, function(piece) return ("pieces/%s%s.svg"):format(side == 1 and "w" or "b", piece:upper()) end),
  }
end

--- The ask for a move: a piece, its square, and perhaps what it becomes.
---@type fun(position: Position, legal: integer[]): AskSpec
local function move_ask(position, legal)
  local pieces, targets, promotes = {}, {}, {}
  for _, move in ipairs(legal) do
    local square, target, becomes = positions.split(move)
    local from = positions.name(square)
    if not targets[from] then pieces[#pieces + 1], targets[from], promotes[from] = from, {}, becomes > 0 end
    if becomes == 0 or becomes == positions.QUEEN then table.insert(targets[from], positions.name(target)) end
  end
  return {
    name = "move", prompt = position.check and "You are in check" or "Your move", choices = pieces,
    next = function(from)
      return { prompt = "Where to?", choices = targets[from], next = promotes[from] and function() return promotion(position.turn) end or nil }
    end,
    bot = function(p) return notation.stages(bot.choose(position, p.bot_level)) end,
  }
end

---@param room Room
local function play(room)
  local public, position = room.public, positions.start()
  local clock = clocks.new(room, room.options.minutes * 60, room.options.increment)
  public.clocks, public.ends_at, public.moves = clock.left, clock.ends_at, {}

  local function opponent(p) return room.players[3 - p.seat] end
  room:on("resign", { label = "Resign", confirm = "Resign this game?" }, function(p)
    room:finish({ winners = { opponent(p) }, reason = "resignation" })
  end)
  local moved = draws.allow(room)

  local p = room.players[1]
  while true do
    local legal = moves.legal(position)
    if position.quiet == 0 then -- or nothing was taken or promoted
      local lead = notation.lead(position)
      public.ahead = { math.max(0, lead), math.max(0, -lead) }
    end
    public.board, public.check = notation.diagram(position), position.check and positions.name(position.king) or nil
    local reason = endings.reason(position, legal)
    if reason then return { winners = { reason == "checkmate" and opponent(p) or nil }, reason = reason } end

    public.turn = p
    local answer = clock:ask(p, move_ask(position, legal))
    if not answer then
      if not endings.can_mate(position, -position.turn) then return { reason = "time ran out, against insufficient material" } end
      if not mating.is_possible(position, -position.turn) then return { reason = "time ran out, but no mate was possible" } end
      return { winners = { opponent(p) }, reason = "time ran out" }
    end

    local move = notation.move(answer)
    local written, line = notation.standard(position, move, legal), #public.moves
    if p.seat == 1 then
      public.moves[line + 1] = ("%d. %s"):format(line + 1, written)
    else
      public.moves[line] = public.moves[line] .. " " .. written
    end
    moved(p)
    position, public.last, p = positions.play(position, move), { from = answer[1], to = answer[2] }, opponent(p)
  end
end

return {
  title = "Chess",
  description = "Checkmate the other king before your clock runs out.",
  players = 2,
  daily = true,
  options = {
    { key = "minutes", label = "Minutes on each clock, if live", number = { min = 1, max = 180 }, default = 10 },
    { key = "increment", label = "Seconds added a move, if live", number = { min = 0, max = 60 }, default = 5 },
  },
  layout = require("layout"),
  play = play,
}
