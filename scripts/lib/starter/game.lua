local lists = require("moonhall.lists")

--- Who played the highest card that nobody else did.
---@param played table<Player, integer>
---@return Player?
local function highest_alone(played)
  local count, best = {}, nil
  for _, card in pairs(played) do count[card] = (count[card] or 0) + 1 end
  for p, card in pairs(played) do
    if count[card] == 1 and (not best or card > played[best]) then best = p end
  end
  return best
end

---@param room Room
local function play(room)
  local points = {}
  room.public.points = points -- everyone sees room.public
  for _, p in ipairs(room.players) do
    points[p] = 0
    p.private.hand = {} -- only p sees p.private
    for card = 1, room.options.cards do p.private.hand[card] = card end
  end

  for round = 1, room.options.cards do
    room.public.round = round
    -- The rules wait here until all have answered, or their time is up.
    local played = room:ask_all(room.players, function(p)
      return { name = "card", prompt = "Play a card", choices = p.private.hand, timeout = 30 }
    end)
    room.public.played = played
    for p, card in pairs(played) do lists.remove(p.private.hand, card) end

    local taker = highest_alone(played)
    if taker then
      points[taker] = points[taker] + round
      room:log(("%s takes round %d with a %d."):format(taker.name, round, played[taker]))
    else
      room:log(("Nobody takes round %d."):format(round))
    end
    room:delay(2)
  end

  return { winners = lists.best(room.players, function(p) return points[p] end) }
end

---@type Game
return {
  title = "Starter",
  description = "All play a card at once, and the highest that nobody matched takes the round. Round 3 is worth 3 points.",
  players = { min = 2, max = 6 },
  options = { { key = "cards", label = "Cards in a hand", number = { min = 2, max = 12 }, default = 5 } },
  play = play,
}
