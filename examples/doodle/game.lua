local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local titles = require("titles")
local text = moonhall.text

local FOR_FINDING, FOR_BEING_UNDERSTOOD, FOR_FOOLING = 1000, 500, 500

---@class Picture
---@field artist Player
---@field prompt string
---@field strokes Stroke[]

--- Asks several players at once, and shows everyone who is still thinking.
---@type fun(room: Room, players: Player[], seconds: number, spec: fun(p: Player): table): table<Player, any>
local function ask_each(room, players, seconds, spec)
  local public = room.public
  public.waiting, public.ends_at = { unpack(players) }, room:now() + seconds
  local function done(p, note)
    lists.remove(public.waiting, p)
    p.private.note, p.private.titles = text(note), nil
    room:send("answered")
  end
  local answers = room:ask_all(players, function(p)
    local own = spec(p)
    own.timeout, own.optional, own.public = seconds, true, true
    return own
  end, { on_answer = function(p) done(p, "Got it!") end, on_pass = function(p) done(p, "Maybe next time.") end })
  public.waiting, public.ends_at = nil, nil
  return answers
end

---@type fun(room: Room, prompts: Prompts): Picture[]
local function draw(room, prompts)
  room.public.phase, room.public.headline, room.public.detail = "draw", text("Draw!"), text("Everyone has a secret prompt.")
  for _, p in ipairs(room.players) do p.private.prompt, p.private.note = prompts:deal(), nil end
  room:send("phase")
  local drawings = ask_each(room, room.players, room.options.draw_seconds, function()
    return {
      name = "draw", prompt = "Draw it, with no letters", sketch = { strokes = 200 }, pass = { label = "Skip", confirm = "Go without a drawing?" },
      validate = function(strokes) return #strokes > 0, "Draw something first." end,
    }
  end)
  local pictures = {}
  local idle = lists.filter(room.players, function(p) return not drawings[p] end)
  if #idle > 0 then room:log("There is no drawing by {who}.", { who = idle }) end
  for p, strokes in pairs(drawings) do pictures[#pictures + 1] = { artist = p, prompt = p.private.prompt, strokes = strokes } end
  return room:shuffle(pictures)
end

---@type fun(room: Room, picture: Picture, guessers: Player[], prompts: Prompts): Title[]
local function collect_titles(room, picture, guessers, prompts)
  room.public.phase, room.public.headline, room.public.detail = "title", text("What is this?"), text("Write a title that will fool the others.")
  for _, p in ipairs(guessers) do p.private.note = text("Make up a title for the drawing.") end
  picture.artist.private.note = text("This one is yours. Keep a straight face!")
  room:send("phase")
  local lies = ask_each(room, guessers, room.options.title_seconds, function()
    return {
      name = "title", prompt = "Your false title", text = { max = titles.LONGEST },
      validate = function(lie) return titles.allowed(lie, picture.prompt) end,
      bot = function() return prompts:any() end,
    }
  end)
  return room:shuffle(titles.gather(picture.prompt, lies, prompts))
end

---@type fun(room: Room, offered: Title[], guessers: Player[])
local function vote(room, offered, guessers)
  room.public.phase, room.public.headline, room.public.detail = "vote", text("Which is the real title?"), nil
  room.public.titles = lists.map(offered, titles.shown)
  room:send("phase")
  local votes = ask_each(room, guessers, room.options.title_seconds, function(p)
    local others = lists.filter(offered, function(title) return not lists.index(title.authors, p) end)
    p.private.note, p.private.titles = nil, lists.map(others, titles.shown)
    return { name = "vote", prompt = "Pick the real title", choices = lists.map(others, function(title) return title.words end), labels = p.private.titles }
  end)
  for p, words in pairs(votes) do table.insert(lists.find(offered, function(title) return title.words == words end).voters, p) end
  room.public.titles = nil
end

---@type fun(room: Room, players: Player[], points: integer, note: string)
local function award(room, players, points, note)
  for _, p in ipairs(points > 0 and players or {}) do
    local score = room.public.scores[p.seat]
    score.points, score.gain = score.points + points, (score.gain or 0) + points
    p.private.note = text(note, { points = points })
  end
end

--- Shows who picked a title, and after a pause what it was.
---@type fun(room: Room, title: Title, artist: Player)
local function reveal(room, title, artist)
  local shown, pause = { title = titles.shown(title), color = "white" }, room.options.reveal_seconds
  shown.picked = #title.voters > 0 and text("Picked by {who}", { who = title.voters }) or text("Nobody picked it")
  room.public.shown = shown
  room:delay(pause / 2)
  if title.real then
    shown.color, shown.verdict = "green", text("The truth!")
    award(room, title.voters, FOR_FINDING, "You found it! +{points}")
    award(room, { artist }, FOR_BEING_UNDERSTOOD * #title.voters, "They saw what you meant! +{points}")
    room:log("{who} drew “{title}”.", { who = artist, title = title.words })
    if #title.voters > 0 then
      local facts = { who = title.voters, n = FOR_FINDING, artist = artist, m = FOR_BEING_UNDERSTOOD * #title.voters }
      room:log("{who} found it: +{n}, and +{m} for {artist}.", facts)
    end
  else
    shown.color, shown.verdict = "red", #title.authors > 0 and text("A lie by {who}", { who = title.authors }) or text("A decoy")
    for _, p in ipairs(title.voters) do p.private.note = text("You were fooled!") end
    award(room, title.authors, FOR_FOOLING * #title.voters, "Your lie worked! +{points}")
    if #title.authors > 0 then room:log("{who} fooled {voters}: +{n}.", { who = title.authors, voters = title.voters, n = FOR_FOOLING * #title.voters }) end
  end
  room:send(title.real and "truth" or "lie")
  room:delay(pause)
end

---@type fun(room: Room, picture: Picture, prompts: Prompts)
local function judge(room, picture, prompts)
  local public, guessers = room.public, lists.without(room.players, picture.artist)
  public.drawing = picture.strokes
  local offered = collect_titles(room, picture, guessers, prompts)
  vote(room, offered, guessers)
  public.phase, public.headline = "reveal", text("Drawn by {who}", { who = picture.artist })
  for _, p in ipairs(room.players) do p.private.note = text("The votes are in…") end
  for _, title in ipairs(offered) do
    if not title.real and #title.voters > 0 then reveal(room, title, picture.artist) end
  end
  reveal(room, assert(lists.find(offered, function(title) return title.real end)), picture.artist)
  for _, score in ipairs(public.scores) do score.gain = nil end
  public.shown, public.drawing = nil, nil
  room:delay(0) -- so that the next drawing is sent whole, and not as changes to this one
end

---@param room Room
local function play(room)
  local public, prompts, pictures = room.public, titles.prompts(room), {}
  public.scores = lists.map(room.players, function() return { points = 0 } end)
  room:on("join", function(p) room:log("{who} joins the game.", { who = p }) end)
  for round = 1, room.options.rounds do
    room:log("Round {round} of {rounds}.", { round = round, rounds = room.options.rounds })
    pictures = draw(room, prompts)
    for _, picture in ipairs(pictures) do judge(room, picture, prompts) end
  end

  public.phase, public.headline, public.detail = "gallery", text("The gallery"), nil
  public.gallery = lists.map(pictures, function(picture)
    return { strokes = picture.strokes, title = titles.shown({ words = picture.prompt }), artist = picture.artist }
  end)
  local function points(p) return public.scores[p.seat].points end
  local ranking = lists.ranked(room.players, points)
  for place, tied in ipairs(ranking) do
    for _, p in ipairs(tied) do p.private.note = text("You finish in place {place}.", { place = place }) end
  end
  return { winners = #ranking > 1 and ranking[1] or {}, ranking = ranking, reason = text("{n} points", { n = points(ranking[1][1]) }) }
end

return {
  title = "Doodle",
  description = "Draw a secret prompt, make up false titles for the others’ drawings, and find the real ones. Best on a TV, with a phone each.",
  players = { min = 3, max = 10 },
  late_join = true,
  options = {
    { key = "rounds", label = "Rounds", number = { min = 1, max = 3 }, default = 1 },
    { key = "draw_seconds", label = "Seconds to draw", number = { min = 5, max = 300, step = 5 }, default = 90 },
    { key = "title_seconds", label = "Seconds for a title or a vote", number = { min = 5, max = 300, step = 5 }, default = 45 },
    { key = "reveal_seconds", label = "Seconds for each reveal", number = { min = 0, max = 10 }, default = 3 },
    { key = "prompts", label = "Prompts", choices = { "en", "zh" }, labels = { "English", "中文" }, default = "en" },
  },
  layout = require("layout"),
  play = play,
}
