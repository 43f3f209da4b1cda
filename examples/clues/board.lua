local lists = require("moonhall.lists")
local moonhall = require("moonhall")

--- What everyone sees of a word. It gets a kind, a colour and a picture when it is turned over.
---@class WordCard
---@field word string
---@field kind? string
---@field color? string
---@field picture? string

--- The 25 words. The key stays here, and only the guides get a copy.
---@class WordBoard
---@field cards WordCard[]
---@field key WordCard[] The cards as a guide sees them.
---@field kinds table<WordCard, string> "red", "blue", "blank" or "trap".
---@field labels table<WordCard, Text>
---@field scores table<string, table> The words that each team has yet to find.
local Board = {}
Board.__index = Board

local COLORS = { red = "red", blue = "blue", blank = "tan", trap = "black" }
local SIZE, WORDS = 25, moonhall.words("data/words.txt")

--- The team that begins has one word more.
---@param room Room
---@param first string
---@param second string
---@return WordBoard
function Board.new(room, first, second)
  local board = setmetatable({ cards = {}, key = {}, kinds = {}, labels = {}, scores = { [first] = { left = 9 }, [second] = { left = 8 } } }, Board)
  local kinds, all = {}, {}
  for i = 1, SIZE do kinds[i] = i <= 9 and first or i <= 17 and second or i < SIZE and "blank" or "trap" end
  for i = 1, WORDS:size() do all[i] = WORDS:at(i) end
  local drawn = room:shuffle(all)
  assert(#drawn >= SIZE, "data/words.txt needs at least 25 words")
  for i, kind in ipairs(room:shuffle(kinds)) do
    local card = { word = moonhall.upper(drawn[i]) }
    board.cards[i], board.key[i], board.kinds[card] = card, { word = card.word, kind = kind, color = COLORS[kind] }, kind
    board.labels[card] = moonhall.text("{word}", { word = card.word })
  end
  return board
end

---@param kind? string Only those of this kind.
---@return WordCard[]
function Board:open(kind)
  return lists.filter(self.cards, function(card) return not card.kind and (not kind or self.kinds[card] == kind) end)
end

---@param card WordCard
---@return string kind
function Board:turn_over(card)
  local kind = self.kinds[card]
  card.kind, card.color, card.picture = kind, COLORS[kind], kind .. ".svg"
  self.key[lists.index(self.cards, card)] = { word = "✓", color = "#55526b", picture = card.picture, kind = "found" }
  if self.scores[kind] then self.scores[kind].left = self.scores[kind].left - 1 end
  return kind
end

--- Shows everyone the rest of the key.
function Board:show_key()
  for _, card in ipairs(self:open()) do card.kind, card.color = self.kinds[card], COLORS[self.kinds[card]] end
end

return Board
