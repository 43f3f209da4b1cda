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

---@type table<string, string[]>
local themes_by_word = {}

---@type fun(word: string): string[]
local function themes_of(word)
  if themes_by_word[word] then return themes_by_word[word] end
  local names = {}
  for name, members in pairs(known_themes()) do
    if members[word] then names[#names + 1] = name end
  end
  themes_by_word[word] = names
  return names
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
  local own, risk = {}, {}
  for _, card in ipairs(open) do
    for _, name in ipairs(themes_of(card.word)) do
      if kinds[card] == team then own[name] = (own[name] or 0) + 1 else risk[name] = (risk[name] or 0) + RISK[kinds[card]] end
    end
  end
  local best, highest = {}, -math.huge
  for name, found in pairs(own) do
    local count = math.min(found, level + 1)
    local worth = count - (risk[name] or 0) - REPEAT * (given[name] or 0)
    if worth >= highest and words.allowed(name, open) then
      if worth > highest then best, highest = {}, worth end
      best[#best + 1] = { word = name, count = count }
    end
  end
  return lists.random(best) or { word = "anything", count = 1 }
end

--- Returns how well a card fits a clue: as one of its theme, or less so by the themes that they share.
---@type fun(clue: string): fun(card: WordCard): integer
local function fitting(clue)
  local name = moonhall.lower(clue)
  local theme = known_themes()[name] or known_themes()[name:gsub("s$", "")]
  return function(card)
    if theme then return theme[card.word] and 1 or 0 end
    return #lists.filter(themes_of(card.word), function(other) return known_themes()[other][clue] end)
  end
end

--- A guess from what everyone sees, or nil to stop.
---@param clue Clue
---@param open WordCard[]
---@param found integer The words that this clue has led to so far.
---@return WordCard?
function bot.guess(clue, open, found)
  local fit = fitting(clue.word)
  local card = lists.random(lists.best(open, fit))
  if card and (found == 0 or found < clue.count and fit(card) > 0) then return card end
end

return bot
