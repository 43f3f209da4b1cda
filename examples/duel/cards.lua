local lists = require("moonhall.lists")
local moonhall = require("moonhall")

--- The packs, and the deck that they make. A pack is a folder in packs/, whose
--- init.lua returns a list of cards and whose assets/ has their pictures.
local cards = {}

---@class Card
---@field name string|Text As a pack gives it, and as it is in play.
---@field kind "spell"|"response"|"relic"
---@field cost integer
---@field text string|Text
---@field copies? integer In a deck; 2 if left out.
---@field target? fun(p: Duelist): AskStage What a spell is aimed at. With nothing to aim at, it cannot be cast.
---@field effect? fun(p: Duelist, cast: Cast) What a spell or a response does.
---@field trigger? fun(p: Duelist, relic: Relic): Trigger What a relic does while it is in play.
---@field charges? integer What a relic starts with.
---@field damage? fun(p: Duelist): integer For bots: what it would deal.
---@field useful? fun(p: Duelist): boolean For bots: whether to cast it now; yes if left out.

---@class Pack
---@field title? string What the host picks it by.
---@field [integer] Card

local SORTS = { spell = "Spell", response = "Response", relic = "Relic" }

local names, packs = moonhall.list("packs"), {}
for _, name in ipairs(names) do packs[name] = require("packs." .. name) end

---@type ShapePart
cards.option = {
  key = "packs", label = "Packs of cards", choices = names, pick = { min = 1 }, default = names,
  labels = lists.map(names, function(name) return packs[name].title or name end),
}

--- Players are sent a card's face; its behaviour is in its metatable, which is never sent.
---@param card Card
---@return Card
local function face_of(card)
  local face = {
    name = moonhall.text(tostring(card.name)), text = moonhall.text(tostring(card.text)), cost = card.cost, kind = card.kind,
    picture = card.name, sort = moonhall.text(SORTS[card.kind]),
  }
  return setmetatable(face, { __index = card })
end

---@param chosen string[]
---@return Card[]
function cards.deck(chosen)
  local deck = {}
  for _, name in ipairs(chosen) do
    for _, card in ipairs(packs[name]) do
      local face = face_of(card)
      for _ = 1, card.copies or 2 do deck[#deck + 1] = face end
    end
  end
  return deck
end

return cards
