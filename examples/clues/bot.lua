local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local words = require("words")

local bot = {}

---@type table<string, table<string, true>>? Read when a bot first needs it.
local themes

local function known_themes()
  if themes then return themes end
  themes = {}
  for _, line in ipairs(words.lines("data/themes.txt")) do
    local name, members = line:match("^(.-)%s*:(.*)")
    themes[name] = {}
    for word in moonhall.upper(members):gmatch("%S+") do themes[name][word] = true end
  end
  return themes
end

--- What it costs a clue to fit a card of each kind but the team's own.
local RISK = { red = 1.5, blue = 1.5, blank = 0.8, trap = 9 }
--- And to have been given before.
local REPEAT = 2

--- The clue that fits most of the team's words, and fewest others. A weak bot aims at fewer.
---@param team string
---@param open WordCard[]
---@param kinds table<WordCard, string>
---@param level integer
---@param given table<string, integer> How often the team has had each clue. Another may help more.
---@return { word: string, count: integer }
function bot.clue(team, open, kinds, level, given)
  local clues = {}
  for name, members in pairs(known_themes()) do
    local own, risk = 0, 0
    for _, card in ipairs(open) do
      if members[card.word] then
        if kinds[card] == team then own = own + 1 else risk = risk + RISK[kinds[card]] end
      end
    end
    own = math.min(own, level + 1)
    if own > 0 then clues[#clues + 1] = { word = name, count = own, worth = own - risk - REPEAT * (given[name] or 0) } end
  end
  clues = lists.filter(clues, function(clue) return words.allowed(clue.word, open) end)
  return lists.random(lists.best(clues, function(clue) return clue.worth end)) or { word = "anything", count = 1 }
end

--- How well a word fits a clue: as one of its theme, or less so by the themes that they share.
local function fit(clue, word)
  local theme = known_themes()[moonhall.lower(clue)] or known_themes()[moonhall.lower(clue):gsub("s$", "")]
  if theme then return theme[word] and 1 or 0 end
  local shared = 0
  for _, members in pairs(known_themes()) do
    if members[clue] and members[word] then shared = shared + 1 end
  end
  return shared
end

--- A guess from what everyone sees, or nil to stop.
---@param clue Clue
---@param open WordCard[]
---@param found integer The words that this clue has led to so far.
---@return WordCard?
function bot.guess(clue, open, found)
  local card = lists.random(lists.best(open, function(card) return fit(clue.word, card.word) end))
  if card and (found == 0 or found < clue.count and fit(clue.word, card.word) > 0) then return card end
end

return bot
