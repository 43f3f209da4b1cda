-- Eight seats play a card from a secret hand in turn, and draw another. The highest of each round scores.
local SEATS, HAND, ROUNDS = 8, 10, 8

---@param room Room
local function play(room)
  local deck, public = {}, room.public
  for card = 1, SEATS * (HAND + ROUNDS) do deck[card] = card end
  room:shuffle(deck)
  public.scores = {}
  for _, p in ipairs(room.players) do
    public.scores[p.seat], p.private.hand = 0, {}
    for slot = 1, HAND do p.private.hand[slot] = table.remove(deck) end
  end
  for _ = 1, ROUNDS do
    local played, best = {}, 1
    for seat, p in ipairs(room.players) do
      public.turn = p
      local hand = p.private.hand
      local card = p:ask({ name = "play", choices = hand })
      for slot = 1, HAND do
        if hand[slot] == card then hand[slot] = table.remove(deck) end
      end
      played[seat], public.played = card, played
      if card > played[best] then best = seat end
    end
    public.scores[best] = public.scores[best] + 1
  end
  local winner = 1
  for seat, score in ipairs(public.scores) do
    if score > public.scores[winner] then winner = seat end
  end
  return { winners = { room.players[winner] } }
end

return { title = "Cards", players = SEATS, play = play }
