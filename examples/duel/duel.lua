local clocks = require("moonhall.clocks")
local decks = require("moonhall.decks")
local events = require("moonhall.events")
local lists = require("moonhall.lists")

--- The state of a duel, and what cards can do to it. Each room has its own copy of this file.
---@class Duel
---@field room Room
---@field players Duelist[]
---@field clock Clock
---@field cheapest_response number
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
---@field life integer
---@field mana integer
---@field hand integer
---@field deck integer
---@field relics Relic[]
---@field discards Card[]
---@field badges string[]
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
      life = room.options.life, mana = 0, hand = 0, deck = #cards, relics = {}, discards = p.deck.discards, badges = {},
    }
    room.public.seats[p.seat] = p.shown
  end
end

--- Logs a line for everyone. Players and cards read as their names.
---@param format string
---@param ... any
function duel.say(format, ...) duel.room:log(format:format(unpack(lists.map({ ... }, tostring)))) end

---@param p Duelist
---@param how string
function duel.lose(p, how)
  local reason = ("%s %s."):format(p.name, how)
  duel.room.public.phase, duel.room.public.turn = "Game over", nil
  duel.room:log(reason)
  duel.room:finish({ winners = { p.foe }, reason = reason })
end

events.define("damage", {
  ---@param damage Damage
  main = function(damage)
    local shown = damage.target.shown
    shown.life = math.max(0, shown.life - damage.amount)
    duel.say("%s takes %s damage from %s.", damage.target, damage.amount, damage.card or "an empty deck")
    if shown.life == 0 then duel.lose(damage.target, "falls") end
  end,
})

--- Has a card of `p`'s strike their foe, and returns the damage that got through.
---@param p Duelist
---@param card Card
---@param amount integer
---@return integer
function duel.strike(p, card, amount)
  if amount == 0 then return 0 end
  local damage = events.run("damage", { source = p, target = p.foe, amount = amount, card = card })
  return damage.cancelled and 0 or damage.amount
end

---@param p Duelist
---@param amount integer
function duel.heal(p, amount)
  amount = math.min(amount, duel.room.options.life - p.shown.life)
  p.shown.life = p.shown.life + amount
  if amount > 0 then duel.say("%s heals %s.", p, amount) end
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

--- Puts a relic into play. It is a copy of its card, so that it has charges of its own.
---@param p Duelist
---@param card Card
function duel.install(p, card)
  local relic = { name = card.name, cost = card.cost, text = card.text, kind = card.kind, charges = card.charges }
  local trigger = card.trigger(p, setmetatable(relic, getmetatable(card)))
  trigger.owner, trigger.label = p, card.name
  p.triggers[relic] = events.on(trigger)
  table.insert(p.shown.relics, relic)
end

---@param p Duelist
---@param relic Relic
function duel.destroy(p, relic)
  events.off(p.triggers[relic])
  p.triggers[relic] = nil
  lists.remove(p.shown.relics, relic)
  p.deck:discard(relic)
  duel.say("%s's %s breaks.", p, relic)
end

return duel
