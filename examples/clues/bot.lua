local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local words = require("words")

local bot = {}

--- What the bots know: each clue, and the words that it brings to mind, in lower case.
--- Moonhall parses the file once for all rooms, so a bot need not keep it.
---@return table<string, string[]>
local function known_themes() return moonhall.json("data/themes.json") end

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
  local kind_of = {}
  for _, card in ipairs(open) do kind_of[moonhall.lower(card.word)] = kinds[card] end
  local best, highest = {}, -math.huge
  for name, members in pairs(known_themes()) do
    local found, risk = 0, 0
    for _, word in ipairs(members) do
      local kind = kind_of[word]
      if kind then
        if kind == team then found = found + 1 else risk = risk + RISK[kind] end
      end
    end
    local count = found > level and level + 1 or found
    local worth = count - risk - REPEAT * (given[name] or 0)
    if found > 0 and worth >= highest and words.allowed(name, open) then
      if worth > highest then best, highest = {}, worth end
      best[#best + 1] = { word = name, count = count }
    end
  end
  return lists.random(best) or { word = "anything", count = 1 }
end

--- Returns how well a card fits a clue: as one of its theme, or less so by the themes that they share.
---@type fun(clue: string): fun(card: WordCard): integer
local function fitting(clue)
  local name, themes, fit = moonhall.lower(clue), known_themes(), {}
  local theme = themes[name] or themes[name:gsub("s$", "")]
  for _, members in pairs(theme and { theme } or themes) do
    if theme or lists.index(members, name) then
      for _, word in ipairs(members) do fit[word] = (fit[word] or 0) + 1 end
    end
  end
  return function(card) return fit[moonhall.lower(card.word)] or 0 end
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
