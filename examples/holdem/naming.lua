local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Cards and hands in words.
local naming = {}

local SUITS = { c = "♣", d = "♦", h = "♥", s = "♠" }
local FIGURES = { [11] = "J", [12] = "Q", [13] = "K", [14] = "A" }
local PLURALS = { [11] = text("jacks"), [12] = text("queens"), [13] = text("kings"), [14] = text("aces") }
local CLASSES = {
  "High card {top}", "Pair of {a}", "Two pair, {a} and {b}", "Three {a}", "Straight to {top}",
  "Flush, {all}", "Full house, {a} over {b}", "Four {a}", "Straight flush to {top}",
}
local FLUSH = 6

---@param rank integer
local function figure(rank) return FIGURES[rank] or tostring(rank) end

---@param rank integer
local function plural(rank) return PLURALS[rank] or text("{rank}s", { rank = rank }) end

---@param cards string[]
---@return string
function naming.cards(cards) return (table.concat(cards, " "):gsub("T", "10"):gsub("[cdhs]", SUITS)) end

--- Such as "Two pair, kings and 7s".
---@param hand PokerHand
---@return Text
function naming.hand(hand)
  local first, second = hand.ranks[1], hand.ranks[2]
  if hand.class == FLUSH then return text(CLASSES[FLUSH], { all = table.concat(lists.map(hand.ranks, figure), " ") }) end
  return text(CLASSES[hand.class], { top = figure(first), a = plural(first), b = second and plural(second) })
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
