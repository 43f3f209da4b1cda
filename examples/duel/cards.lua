--- The deck that each player gets. Players are sent a card's face; its
--- behaviour is in its metatable, which is never sent.

---@class Card
---@field name string
---@field cost integer
---@field text string
---@field kind? "spell"|"response"|"relic"
---@field copies? integer In a deck; 2 if left out.
---@field target? fun(p: Duelist): AskStage What a spell is aimed at. With nothing to aim at, it cannot be cast.
---@field effect? fun(p: Duelist, cast: Cast) What a spell or a response does.
---@field trigger? fun(p: Duelist, relic: Relic): Trigger What a relic does while it is in play.
---@field charges? integer What a relic starts with.
---@field damage? fun(p: Duelist): integer For bots: what it would deal.
---@field useful? fun(p: Duelist): boolean For bots: whether to cast it now; yes if left out.

local deck = {}

---@type fun(kind: string, cards: Card[])
local function add(kind, cards)
  for _, card in ipairs(cards) do
    local face = { name = card.name, cost = card.cost, text = card.text, kind = kind }
    setmetatable(face, { __index = card, __tostring = function() return card.name end })
    for _ = 1, card.copies or 2 do deck[#deck + 1] = face end
  end
end

add("spell", require("cards.spells"))
add("response", require("cards.responses"))
add("relic", require("cards.relics"))

return deck
