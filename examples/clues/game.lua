local Board = require("board")
local bot = require("bot")
local lists = require("moonhall.lists")
local words = require("words")

---@class Team
---@field id string
---@field name string
---@field players Player[]
---@field guides Player[] There is one.
---@field guessers Player[]
---@field score { id: string, name: string, left: integer, clues: string[], playing: boolean? } What everyone sees of it.

---@class Clue
---@field word string
---@field count integer

---@param players Player[]
---@return Team[]
local function teams_of(players)
  return lists.map({ "Red", "Blue" }, function(name)
    local own = lists.filter(players, function(p) return p.options.team == name:lower() end)
    local function with(role) return lists.filter(own, function(p) return p.options.role == role end) end
    return { id = name:lower(), name = name, players = own, guides = with("guide"), guessers = with("guesser") }
  end)
end

---@param players Player[]
local function check_seats(players)
  for _, team in ipairs(teams_of(players)) do
    if #team.guides ~= 1 then return false, team.name .. " needs exactly one guide." end
    if #team.guessers == 0 then return false, team.name .. " needs a guesser." end
  end
  return true
end

---@type fun(room: Room, board: Board, team: Team): Clue?
local function ask_clue(room, board, team)
  local guide, open = team.guides[1], board:open()
  room.public.turn, room.public.headline, room.public.detail = { guide }, team.name .. " to play", guide.name .. " is thinking of a clue"
  local clue = guide:ask({
    name = "clue", prompt = "Your clue for " .. team.name, timeout = room.options.seconds, default = false,
    fields = {
      { key = "word", label = "One word", text = { max = 20 } },
      { key = "count", label = "How many it fits", number = { min = 1, max = team.score.left }, default = 1 },
    },
    validate = function(given) return words.allowed(given.word, open) end,
    bot = function(p) return bot.clue(team.id, open, board.kinds, p.bot_level) end,
  })
  return clue and { word = clue.word:match("%S+"):upper(), count = clue.count } or nil
end

--- The first to pick speaks for the team. Bots leave that to the people, if it has any.
---@type fun(room: Room, board: Board, team: Team, clue: Clue, found: integer): Player?, Card?
local function ask_guess(room, board, team, clue, found)
  local people, open = lists.filter(team.guessers, function(p) return not p.bot and not p.away end), board:open()
  local asked, left = #people > 0 and people or team.guessers, clue.count + 1 - found
  room.public.turn, room.public.headline = asked, ("%s · %d"):format(clue.word, clue.count)
  room.public.detail = ("%s has %s"):format(team.name, left == 1 and "one more guess" or left .. " guesses")
  local guessers, picks = room:race(asked, {
    name = "guess", prompt = (found == 0 and "Pick a word for %s" or "Pick another for %s, or pass"):format(clue.word),
    choices = open, labels = lists.map(open, function(card) return card.word end), timeout = room.options.seconds,
    bot = function() return bot.guess(clue, open, found) end,
  })
  return guessers[1], picks[guessers[1]]
end

local VERDICTS = { red = "a red word", blue = "a blue word", blank = "nobody's", trap = "the trap" }

--- Plays a team's turn, and says whether they fell into the trap.
---@type fun(room: Room, board: Board, team: Team, rivals: Team): boolean
local function take_turn(room, board, team, rivals)
  local clue, found = ask_clue(room, board, team), 0
  if clue then
    room:log(("%s gives the clue %s for %d."):format(team.guides[1].name, clue.word, clue.count))
    table.insert(team.score.clues, ("%s %d"):format(clue.word, clue.count))
  end
  while clue and found <= clue.count and team.score.left > 0 do
    local guesser, card = ask_guess(room, board, team, clue, found)
    if not guesser or not card then break end
    local kind = board:turn_over(card)
    room:log(("%s picks %s: %s."):format(guesser.name, card.word, VERDICTS[kind]))
    if kind ~= team.id then return kind == "trap" end
    found = found + 1
  end
  if found == 0 then
    local gift = lists.random(board:open(rivals.id))
    board:turn_over(gift)
    room:log(("%s made no guess, so %s is given %s."):format(team.name, rivals.name, gift.word))
  end
  return false
end

---@param room Room
local function play(room)
  local teams, public = teams_of(room.players), room.public
  local team, rivals = unpack(room:shuffle({ teams[1], teams[2] }))
  local board = Board.new(room, team.id, rivals.id)
  public.cards, public.seats = board.cards, {}
  public.teams = lists.map(teams, function(each)
    each.score = board.scores[each.id]
    each.score.id, each.score.name, each.score.clues = each.id, each.name, {}
    return each.score
  end)
  for _, p in ipairs(room.players) do
    public.seats[p.seat] = p.options
    p.private.key = p.options.role == "guide" and board.key or nil
  end
  room:channel("all", { write = lists.filter(room.players, function(p) return not p.private.key end) })

  local winner, reason
  repeat
    team.score.playing, rivals.score.playing = true, nil
    if take_turn(room, board, team, rivals) then
      winner, reason = rivals, team.name .. " fell into the trap"
    else
      winner = lists.find(teams, function(other) return other.score.left == 0 end)
      reason = winner and winner.name .. " has found all its words"
    end
    team, rivals = rivals, team
  until winner

  board:show_key()
  public.turn, rivals.score.playing, public.headline, public.detail = nil, nil, winner.name .. " wins", reason
  local labels = {}
  for _, p in ipairs(room.players) do labels[p], p.private.key = p.options.team, nil end
  return { winners = winner.players, teams = { teams[1].players, teams[2].players }, labels = labels, reason = reason }
end

return {
  title = "Clues",
  description = "Two teams, 25 words and a secret key. Lead your side to its words with one-word clues, and keep clear of the trap.",
  players = { min = 4, max = 10 },
  daily = true,
  options = { { key = "seconds", label = "Seconds for a clue or a guess", number = { min = 15, max = 600, step = 15 }, default = 120 } },
  seat_options = {
    { key = "team", label = "Team", choices = { "red", "blue" }, labels = { "Red", "Blue" } },
    { key = "role", label = "Role", choices = { "guide", "guesser" }, labels = { "Guide", "Guesser" }, default = "guesser" },
  },
  check_seats = check_seats,
  layout = require("layout"),
  play = play,
}
