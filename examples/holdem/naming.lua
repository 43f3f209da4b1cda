local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Cards and hands in words.
local naming = {}

local SUITS = { c = "♣", d = "♦", h = "♥", s = "♠" }
local FIGURES = { [11] = "J", [12] = "Q", [13] = "K", [14] = "A" }
local CLASSES = {
  "High card {a}", "Pair of {a}s", "Two pair, {a}s and {b}s", "Three {a}s", "Straight to {a}",
  "Flush, {all}", "Full house, {a}s over {b}s", "Four {a}s", "Straight flush to {a}",
}

---@param rank integer
local function figure(rank) return FIGURES[rank] or tostring(rank) end

---@param cards string[]
---@return string
function naming.cards(cards) return (table.concat(cards, " "):gsub("T", "10"):gsub("[cdhs]", SUITS)) end

--- Such as "Two pair, Ks and 7s".
---@param hand PokerHand
---@return Text
function naming.hand(hand)
  local figures = lists.map(hand.ranks, figure)
  return text(CLASSES[hand.class], { a = figures[1], b = figures[2], all = table.concat(figures, " ") })
end

--- With its kickers, so that two hands read alike only if they tie.
---@param hand PokerHand
---@return Text
function naming.in_full(hand)
  if #hand.kickers == 0 then return naming.hand(hand) end
  local kickers = table.concat(lists.map(hand.kickers, figure), " ")
  return text("{hand}, {n|kicker|kickers} {kickers}", { hand = naming.hand(hand), n = #hand.kickers, kickers = kickers })
end

return naming
