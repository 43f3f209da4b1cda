-- Shuffling, sorting and counting cards.
local seed, deck, tally = 1, {}, {}
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end
for rank = 2, 14 do
  for suit in ("cdhs"):gmatch(".") do deck[#deck + 1] = { rank = rank, suit = suit } end
end
for _ = 1, 25000 do
  local hand, counts, flush = {}, {}, true
  for i = 1, 5 do
    local j = i - 1 + random(53 - i)
    deck[i], deck[j] = deck[j], deck[i]
    hand[i], counts[deck[i].rank] = deck[i], (counts[deck[i].rank] or 0) + 1
    flush = flush and deck[i].suit == deck[1].suit
  end
  table.sort(hand, function(a, b) return a.rank > b.rank end)
  local groups = {}
  for _, count in pairs(counts) do groups[#groups + 1] = count end
  table.sort(groups)
  local straight = #groups == 5 and hand[1].rank - hand[5].rank == 4
  local kind = table.concat(groups) .. (flush and "f" or "") .. (straight and "s" or "")
  tally[kind] = (tally[kind] or 0) + 1
end
print(tally["1112"], tally["23"], tally["11111s"])
