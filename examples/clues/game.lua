local Board = require("board")
local bot = require("bot")
local lists = require("moonhall.lists")
local lower = require("moonhall").lower
local text = require("moonhall").text
local words = require("words")

---@class ClueTeam
---@field id string
---@field name Text
---@field players Player[]
---@field guides Player[] There is one.
---@field guessers Player[]
---@field given table<string, integer> How often it has had each clue, in lower case.
---@field score { id: string, name: Text, left: integer, clue: string?, playing: boolean? } What everyone sees of it.

---@class Clue
---@field word string
---@field count integer

local NAMES = { red = text("Red"), blue = text("Blue"), guide = text("Guide"), guesser = text("Guesser") }

---@param players Player[]
---@return ClueTeam[]
local function teams_of(players)
  return lists.map({ "red", "blue" }, function(id)
    local own = lists.filter(players, function(p) return p.options.team == id end)
    local function with(role) return lists.filter(own, function(p) return p.options.role == role end) end
    return { id = id, name = NAMES[id], players = own, guides = with("guide"), guessers = with("guesser"), given = {} }
  end)
end

---@param players Player[]
local function check_seats(players)
  for _, team in ipairs(teams_of(players)) do
    if #team.guides ~= 1 then return false, text("{team} needs exactly one guide.", { team = team.name }) end
    if #team.guessers == 0 then return false, text("{team} needs a guesser.", { team = team.name }) end
  end
  return true
end

---@type fun(room: Room, board: WordBoard, team: ClueTeam): Clue?
local function ask_clue(room, board, team)
  local guide, open = team.guides[1], board:open()
  room.public.turn, room.public.headline = { guide }, text("{team} to play", { team = team.name })
  room.public.detail = text("{who} is thinking of a clue", { who = guide })
  local clue = guide:ask({
    name = "clue", prompt = text("Your clue for {team}", { team = team.name }), timeout = room.options.seconds, default = false,
    fields = {
      { key = "word", label = "One word", text = { max = 20 } },
      { key = "count", label = "How many it fits", number = { min = 1, max = team.score.left }, default = 1 },
    },
    validate = function(given) return words.allowed(given.word, open) end,
    bot = function(p) return bot.clue(team.id, open, board.kinds, p.bot_level, team.given) end,
  })
  return clue and { word = assert(words.single(clue.word)), count = clue.count } or nil
end

--- The first to pick speaks for the team. Bots leave that to the people, if it has any.
---@type fun(room: Room, board: WordBoard, team: ClueTeam, clue: Clue, found: integer): Player?, WordCard?
local function ask_guess(room, board, team, clue, found)
  local people, open = lists.filter(team.guessers, function(p) return not p.bot and not p.away end), board:open()
  local asked, left = #people > 0 and people or team.guessers, clue.count + 1 - found
  room.public.turn, room.public.headline = asked, ("%s · %d"):format(clue.word, clue.count)
  room.public.detail = text("{team} has {n} {n|guess|guesses} left", { team = team.name, n = left })
  local guessers, picks = room:race(asked, {
    name = "guess", prompt = found == 0 and text("Pick a word for {word}", { word = clue.word }) or "Pick another, or stop",
    pass = found == 0 and { confirm = "If your team makes no guess, the rivals get a word. Pass?" } or { label = "Stop guessing" },
    choices = open, labels = lists.map(open, function(card) return board.labels[card] end), timeout = room.options.seconds,
    public = true, bot = function() return bot.guess(clue, open, found) end,
  }, {
    on_pass = function(p, how)
      room.public.turn = lists.without(room.public.turn, p)
      if how == "passed" then room:log(found == 0 and "{who} passes." or "{who} stops guessing.", { who = p }) end
    end,
  })
  return guessers[1], picks[guessers[1]]
end

local VERDICTS = { red = text("a red word"), blue = text("a blue word"), blank = text("nobody's"), trap = text("the trap") }

--- Plays a team's turn, and says whether they fell into the trap.
---@type fun(room: Room, board: WordBoard, team: ClueTeam, rivals: ClueTeam): boolean
local function take_turn(room, board, team, rivals)
  local clue, found = ask_clue(room, board, team), 0
  if clue then
    room:log("{who} gives the clue {word} for {n}.", { who = team.guides[1], word = clue.word, n = clue.count })
    team.given[lower(clue.word)] = (team.given[lower(clue.word)] or 0) + 1
    team.score.clue = ("%s %d"):format(clue.word, clue.count)
  end
  while clue and found <= clue.count and team.score.left > 0 do
    local guesser, card = ask_guess(room, board, team, clue, found)
    if not guesser or not card then break end
    local kind = board:turn_over(card)
    room:log("{who} picks {word}: {verdict}.", { who = guesser, word = card.word, verdict = VERDICTS[kind] })
    if kind ~= team.id then return kind == "trap" end
    found = found + 1
  end
  if found == 0 then
    local gift = assert(lists.random(board:open(rivals.id)))
    board:turn_over(gift)
    room:log("{team} made no guess, so {rivals} is given {word}.", { team = team.name, rivals = rivals.name, word = gift.word })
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
    each.score.id, each.score.name = each.id, each.name
    return each.score
  end)
  for _, p in ipairs(room.players) do
    public.seats[p.seat] = { team = p.options.team, title = text("{team} {role}", { team = NAMES[p.options.team], role = NAMES[p.options.role] }) }
    p.private.title = text("You: {title}", { title = public.seats[p.seat].title })
    p.private.key = p.options.role == "guide" and board.key or nil
  end
  room:channel("all", { write = lists.filter(room.players, function(p) return not p.private.key end) })

  local winner, reason
  repeat
    team.score.playing, rivals.score.playing = true, nil
    if take_turn(room, board, team, rivals) then
      winner, reason = rivals, text("{team} fell into the trap", { team = team.name })
    else
      winner = lists.find(teams, function(other) return other.score.left == 0 end)
      reason = winner and text("{team} has found all its words", { team = winner.name })
    end
    team, rivals = rivals, team
  until winner
  ---@cast winner ClueTeam

  board:show_key()
  public.turn, rivals.score.playing, public.headline, public.detail = nil, nil, text("{team} wins", { team = winner.name }), reason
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
