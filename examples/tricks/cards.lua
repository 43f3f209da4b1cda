-- Cards are strings such as "Qh", which the page draws as playing cards.
local lists = require("moonhall.lists")

local cards = {}

local RANKS, SUITS = "23456789TJQKA", "shcd"

---@type fun(card: string): string
function cards.suit(card) return card:sub(2, 2) end

--- From 2 to 14.
---@type fun(card: string): integer
function cards.rank(card) return RANKS:find(card:sub(1, 1), 1, true) + 1 end

cards.SIGNS = { c = "♣", d = "♦", h = "♥", s = "♠" }

---@type fun(card: string): string
function cards.name(card) return card:sub(1, 1):gsub("T", "10") .. cards.SIGNS[cards.suit(card)] end

--- By suits of alternating colour, highest first.
---@param hand string[]
function cards.sort(hand)
  local function place(card) return SUITS:find(cards.suit(card)) * 100 - cards.rank(card) end
  table.sort(hand, function(a, b) return place(a) < place(b) end)
  return hand
end

---@type fun(hand: string[], suit: string?): string[]
function cards.of(hand, suit) return lists.filter(hand, function(card) return cards.suit(card) == suit end) end

--- Whoever can must follow the suit that was led.
---@type fun(hand: string[], led: string?): string[]
function cards.playable(hand, led)
  local following = cards.of(hand, led)
  return #following > 0 and following or { unpack(hand) }
end

--- The card of a trick with the most power takes it.
---@type fun(card: string, led: string, trumps: string): integer
function cards.power(card, led, trumps)
  local suit = cards.suit(card)
  return suit == trumps and 100 + cards.rank(card) or suit == led and cards.rank(card) or 0
end

return cards
