local lists = require("moonhall.lists")

--- The ranking of poker hands.
local ranks = {}

local ACE = 14
local NAMES = {
  "High card", "A pair", "Two pair", "Three of a kind", "A straight",
  "A flush", "A full house", "Four of a kind", "A straight flush",
}

--- A card's rank, from 2 to 14 for an ace.
---@param card string
---@return integer
function ranks.of(card) return ("23456789TJQKA"):find(card:sub(1, 1), 1, true) + 1 end

--- The ranks that are held at least `count` times, highest first.
---@type fun(counts: table<integer, integer>, count: integer): integer[]
local function held(counts, count)
  local found = {}
  for rank = ACE, 2, -1 do
    if (counts[rank] or 0) >= count then found[#found + 1] = rank end
  end
  return found
end

--- The top of the highest straight. An ace also counts as a one.
---@type fun(counts: table<integer, integer>): integer?
local function straight(counts)
  local run = 0
  for rank = ACE, 1, -1 do
    run = counts[rank == 1 and ACE or rank] and run + 1 or 0
    if run == 5 then return rank + 4 end
  end
  return nil
end

--- Returns the hand's place in NAMES, the ranks that make it, and how many kickers count.
---@type fun(counts: table<integer, integer>, flush: table<integer, integer>?): integer, integer[], integer
local function classify(counts, flush)
  local fours, threes, twos = held(counts, 4), held(counts, 3), held(counts, 2)
  if flush and straight(flush) then return 9, { straight(flush) }, 0 end
  if fours[1] then return 8, fours, 1 end
  if threes[1] and twos[2] then return 7, { threes[1], lists.without(twos, threes[1])[1] }, 0 end
  if flush then return 6, held(flush, 1), 0 end
  if straight(counts) then return 5, { straight(counts) }, 0 end
  if threes[1] then return 4, threes, 2 end
  if twos[2] then return 3, { twos[1], twos[2] }, 1 end
  if twos[1] then return 2, twos, 3 end
  return 1, {}, 5
end

--- Scores the best five of a player's cards and the board. A higher score wins.
---@param cards string[]
---@param board string[]
---@return integer score
---@return string name
---@return integer class From 1 for a high card to 9 for a straight flush.
function ranks.best(cards, board)
  local counts, suits, sizes, flush = {}, { c = {}, d = {}, h = {}, s = {} }, {}, nil
  for _, card in ipairs({ cards[1], cards[2], unpack(board) }) do
    local rank, suit = ranks.of(card), card:sub(2)
    counts[rank], suits[suit][rank], sizes[suit] = (counts[rank] or 0) + 1, 1, (sizes[suit] or 0) + 1
    if sizes[suit] == 5 then flush = suits[suit] end
  end
  local class, deciding, kickers = classify(counts, flush)
  local spare = lists.filter(held(counts, 1), function(rank) return not lists.index(deciding, rank) end)
  for i = 1, kickers do deciding[#deciding + 1] = spare[i] end
  local score = class
  for i = 1, 5 do score = score * (ACE + 1) + (deciding[i] or 0) end
  return score, NAMES[class], class
end

return ranks
