local cards = require("cards")
local duel = require("duel")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local turn = require("turn")

local OPENING_HAND = 4

--- Both players choose at once. What they put back goes under their deck.
---@param room Room
local function mulligan(room)
  room.public.phase = text("Opening hands")
  local returned = room:ask_all(room.players, function(p)
    local hand = p.private.hand
    return {
      name = "mulligan", prompt = "Pick any cards to swap for new ones.", choices = hand, pick = { min = 0 },
      labels = duel.names(hand), timeout = 30, default = {},
      bot = function() return lists.filter(hand, function(card) return card.cost > 4 end) end,
    }
  end)
  for _, p in ipairs(duel.players) do
    for _, card in ipairs(returned[p]) do
      duel.take_from_hand(p, card)
      p.deck:put_under(card)
    end
    room:log(#returned[p] == 0 and "{who} keeps their hand." or "{who} swaps {n} {n|card|cards}.", { who = p, n = #returned[p] })
    duel.draw(p, #returned[p])
  end
end

---@param room Room
local function play(room)
  duel.begin(room, cards.deck(room.options.packs))
  room:on("resign", { label = "Resign", confirm = "Resign this duel?" }, function(p) duel.lose(p, "{who} resigns.") end)
  for _, p in ipairs(duel.players) do duel.draw(p, OPENING_HAND) end
  mulligan(room)

  -- Drawing from an empty deck hurts more each time, so every duel ends.
  local p = duel.players[1]
  for number = 1, math.huge do
    turn.play(p, number)
    p = p.foe
  end
end

return {
  title = "Wizards' Duel",
  description = "Sling spells, counter counters, and bring your rival's life to nothing.",
  players = 2,
  options = {
    { key = "life", label = "Starting life", number = { min = 1, max = 100 }, default = 20 },
    { key = "clock", label = "Seconds on each clock", number = { min = 10, max = 3600 }, default = 180 },
    { key = "response_time", label = "Seconds to answer a card", number = { min = 1, max = 60 }, default = 5 },
    cards.option,
  },
  layout = require("layout"),
  play = play,
}
