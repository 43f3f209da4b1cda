local lists = require("moonhall.lists")

--- The ranking of poker hands.
local ranks = {}

local ACE = 14
--- By the byte of a card's first letter.
local RANKS = {}
for rank = 2, ACE do RANKS[(" 23456789TJQKA"):byte(rank)] = rank end

---@class PokerHand
---@field score integer A higher one wins.
---@field class integer From 1 for a high card to 9 for a straight flush.
---@field ranks integer[] Those that make it, the weightiest first; of a straight, its top.
---@field kickers integer[]
---@field cards string[] All that it was chosen from.
---@field suit string? Of five or more of those.

--- A card's rank, from 2 to 14 for an ace.
---@param card string
---@return integer
function ranks.of(card) return RANKS[card:byte()] end

--- How many of these cards there are of each rank, or of those in one suit.
---@type fun(cards: string[], suit?: string): integer[]
local function tally(cards, suit)
  local counts = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  for _, card in ipairs(cards) do
    local rank = ranks.of(card)
    if not suit or card:sub(2) == suit then counts[rank] = counts[rank] + 1 end
  end
  return counts
end

--- The ranks that are held at least `count` times, highest first.
---@type fun(counts: integer[], count: integer): integer[]
local function held(counts, count)
  local found = {}
  for rank = ACE, 2, -1 do
    if counts[rank] >= count then found[#found + 1] = rank end
  end
  return found
end

--- The top of the highest straight. An ace also counts as a one.
---@type fun(counts: integer[]): integer?
local function straight(counts)
  local run = 0
  for rank = ACE, 1, -1 do
    run = counts[rank == 1 and ACE or rank] > 0 and run + 1 or 0
    if run == 5 then return rank + 4 end
  end
  return nil
end

--- Returns the hand's class, the ranks that make it, and how many kickers count.
---@type fun(counts: integer[], flush: integer[]?): integer, integer[], integer
local function classify(counts, flush)
  local twos = held(counts, 2)
  local threes = lists.filter(twos, function(rank) return counts[rank] >= 3 end)
  local fours = lists.filter(threes, function(rank) return counts[rank] == 4 end)
  if flush and straight(flush) then return 9, { straight(flush) }, 0 end
  if fours[1] then return 8, fours, 1 end
  if threes[1] and twos[2] then return 7, { threes[1], lists.without(twos, threes[1])[1] }, 0 end
  if flush then return 6, { unpack(held(flush, 1), 1, 5) }, 0 end
  if straight(counts) then return 5, { straight(counts) }, 0 end
  if threes[1] then return 4, threes, 2 end
  if twos[2] then return 3, { twos[1], twos[2] }, 1 end
  if twos[1] then return 2, twos, 3 end
  return 1, { held(counts, 1)[1] }, 4
end

--- The best hand that a player's cards make with the board.
---@param cards string[]
---@param board string[]
---@return PokerHand
function ranks.best(cards, board)
  local all, sizes, flush = { cards[1], cards[2], unpack(board) }, { c = 0, d = 0, h = 0, s = 0 }, nil
  for _, card in ipairs(all) do
    local suit = card:sub(2)
    sizes[suit] = sizes[suit] + 1
    if sizes[suit] == 5 then flush = suit end
  end
  local counts = tally(all)
  local class, making, wanted = classify(counts, flush and tally(all, flush))
  local spare = lists.filter(held(counts, 1), function(rank) return not lists.index(making, rank) end)
  local kickers, score = {}, class
  for i = 1, wanted do kickers[i] = spare[i] end
  for i = 1, 5 do score = score * (ACE + 1) + (making[i] or kickers[i - #making] or 0) end
  return { score = score, class = class, ranks = making, kickers = kickers, cards = all, suit = flush }
end

--- The five cards that count, the weightiest first.
---@param hand PokerHand
---@return string[]
function ranks.five(hand)
  local is_run, wanted, five = hand.class == 5 or hand.class == 9, { unpack(hand.ranks) }, {}
  for i = 2, is_run and 5 or 0 do wanted[i] = wanted[i - 1] == 2 and ACE or wanted[i - 1] - 1 end
  for _, rank in ipairs(hand.kickers) do wanted[#wanted + 1] = rank end
  for _, rank in ipairs(wanted) do
    local found = lists.filter(hand.cards, function(card)
      return ranks.of(card) == rank and (hand.class ~= 6 and hand.class ~= 9 or card:sub(2) == hand.suit)
    end)
    for i = 1, (is_run or lists.index(hand.kickers, rank)) and 1 or #found do five[#five + 1] = found[i] end
  end
  return { unpack(five, 1, 5) }
end

return ranks
