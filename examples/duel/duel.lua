local clocks = require("moonhall.clocks")
local decks = require("moonhall.decks")
local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- The state of a duel, and what cards can do to it. Each room has its own copy of this file.
---@class Duel
---@field room Room
---@field players Duelist[]
---@field clock Clock
---@field cheapest_response number
---@field played Card[] In this turn.
local duel = {}

local SECONDS_PER_MOVE = 5

---@class Duelist: Player
---@field foe Duelist
---@field deck Deck
---@field fatigue integer
---@field controller Duelist? Who plays this turn for them.
---@field triggers table<Relic, Trigger>
---@field shown DuelSeat

--- What everyone sees of a player.
---@class DuelSeat
---@field seat Player
---@field life integer
---@field mana integer
---@field hand integer
---@field deck integer
---@field relics Relic[]
---@field discards Card[]
---@field badges Text[]
---@field flag_falls_at? number While their clock runs, when it will run out.

---@class Relic: Card

---@class Damage: Event
---@field source Duelist?
---@field target Duelist
---@field amount integer
---@field card Card?

---@param room Room
---@param cards Card[]
function duel.begin(room, cards)
  duel.room, duel.players, duel.clock = room, room.players, clocks.new(room, room.options.clock, SECONDS_PER_MOVE)
  room.public.seats, room.public.stack, room.public.clocks = {}, {}, duel.clock.left
  duel.cheapest_response = math.huge
  for _, card in ipairs(cards) do
    if card.kind == "response" then duel.cheapest_response = math.min(duel.cheapest_response, card.cost) end
  end
  for _, p in ipairs(duel.players) do
    p.foe, p.deck = duel.players[3 - p.seat], decks.new(room, cards)
    p.fatigue, p.triggers, p.private.hand = 0, {}, {}
    p.shown = {
      seat = p, life = room.options.life, mana = 0, hand = 0, deck = #cards,
      relics = {}, discards = p.deck.discards, badges = {},
    }
    room.public.seats[p.seat] = p.shown
  end
end

---@param cards Card[]
---@return Text[]
function duel.names(cards) return lists.map(cards, function(card) return card.name end) end

---@param p Duelist
---@param why string A template, with `{who}`.
function duel.lose(p, why)
  local reason = text(why, { who = p })
  duel.room.public.phase, duel.room.public.turn = text("Game over"), nil
  duel.room:log(reason)
  duel.room:finish({ winners = { p.foe }, reason = reason })
end

events.define("damage", {
  ---@param damage Damage
  main = function(damage)
    local p, card = damage.target, damage.card
    p.shown.life = math.max(0, p.shown.life - damage.amount)
    local line = card and "{who} takes {n} damage from {card}." or "{who} takes {n} damage from an empty deck."
    duel.room:log(line, { who = p, n = damage.amount, card = card and card.name })
    duel.room:send("damage", { who = p, amount = damage.amount })
    if p.shown.life == 0 then duel.lose(p, "{who} falls.") end
  end,
})

--- Has a card of `p`'s strike their foe, and returns the damage that got through.
---@param p Duelist
---@param card Card
---@param amount integer
---@return integer
function duel.strike(p, card, amount)
  if amount == 0 then
    duel.room:log("{card} deals no damage.", { card = card.name })
    return 0
  end
  local damage = events.run("damage", { source = p, target = p.foe, amount = amount, card = card })
  return damage.cancelled and 0 or damage.amount
end

---@param p Duelist
---@param amount integer
function duel.heal(p, amount)
  amount = math.min(amount, duel.room.options.life - p.shown.life)
  p.shown.life = p.shown.life + amount
  duel.room:log(amount > 0 and "{who} heals {n}." or "{who} has nothing to heal.", { who = p, n = amount })
end

---@param p Duelist
---@param card Card
function duel.add_to_hand(p, card)
  table.insert(p.private.hand, card)
  p.shown.hand = #p.private.hand
end

---@param p Duelist
---@param card Card
function duel.take_from_hand(p, card)
  lists.remove(p.private.hand, card)
  p.shown.hand = #p.private.hand
end

---@param p Duelist
---@param count integer
function duel.draw(p, count)
  for _ = 1, count do
    local card = p.deck:draw()
    p.shown.deck = p.deck:size()
    if card then
      duel.add_to_hand(p, card)
    else
      p.fatigue = p.fatigue + 1
      events.run("damage", { target = p, amount = p.fatigue })
    end
  end
end

---@param p Duelist
---@param card Card
function duel.discard(p, card)
  p.deck:discard(card)
  duel.room.public.any_discards = true
end

--- Puts a relic into play. It is a copy of its card, so that it has charges of its own.
---@param p Duelist
---@param card Card
function duel.install(p, card)
  local relic = { charges = card.charges }
  for key, value in pairs(card) do relic[key] = value end
  local trigger = card.trigger(p, setmetatable(relic, getmetatable(card)))
  trigger.owner, trigger.label = p, tostring(card.name)
  p.triggers[relic] = events.on(trigger)
  table.insert(p.shown.relics, relic)
end

---@param p Duelist
---@param relic Relic
function duel.destroy(p, relic)
  events.off(p.triggers[relic])
  p.triggers[relic] = nil
  lists.remove(p.shown.relics, relic)
  duel.discard(p, relic)
  duel.room:log("{who}'s {card} breaks.", { who = p, card = relic.name })
end

return duel
