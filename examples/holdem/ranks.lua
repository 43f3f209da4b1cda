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

--- The ranks among these cards, or among those of one suit, highest first; and how many there are of each.
---@type fun(cards: string[], suit?: string): integer[], integer[]
local function tally(cards, suit)
  local held, counts = {}, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  for _, card in ipairs(cards) do
    local rank = RANKS[card:byte()]
    if not suit or card:sub(2) == suit then counts[rank] = counts[rank] + 1 end
  end
  for rank = ACE, 2, -1 do
    if counts[rank] > 0 then held[#held + 1] = rank end
  end
  return held, counts
end

--- The top of the highest straight. An ace also counts as a one.
---@type fun(held: integer[]): integer?
local function straight(held)
  for i = 1, #held - 4 do
    if held[i] - held[i + 4] == 4 then return held[i] end
  end
  return held[1] == ACE and held[#held - 3] == 5 and 5 or nil
end

--- Returns the hand's class, the ranks that make it, and how many kickers count.
---@type fun(held: integer[], counts: integer[], flush: integer[]?): integer, integer[], integer
local function classify(held, counts, flush)
  local twos, three = {}, nil
  for _, rank in ipairs(held) do
    if counts[rank] == 4 then return 8, { rank }, 1 end
    if counts[rank] == 3 and not three then three = rank elseif counts[rank] > 1 then twos[#twos + 1] = rank end
  end
  if flush and straight(flush) then return 9, { straight(flush) }, 0 end
  if three and twos[1] then return 7, { three, twos[1] }, 0 end
  if flush then return 6, { unpack(flush, 1, 5) }, 0 end
  if straight(held) then return 5, { straight(held) }, 0 end
  if three then return 4, { three }, 2 end
  if twos[2] then return 3, { twos[1], twos[2] }, 1 end
  if twos[1] then return 2, twos, 3 end
  return 1, { held[1] }, 4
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
  local held, counts = tally(all)
  local class, making, wanted = classify(held, counts, flush and tally(all, flush))
  local kickers, score = {}, class
  for _, rank in ipairs(held) do
    if #kickers < wanted and rank ~= making[1] and rank ~= making[2] then kickers[#kickers + 1] = rank end
  end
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
