local bot = require("bot")
local duel = require("duel")
local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Casting a card, and the rival's chance to answer it.
local casting = {}

---@class Cast: Event
---@field player Duelist
---@field card Card
---@field target Card? What the card is aimed at.
---@field answers Cast? The cast that a response answers.

events.define("cast", {
  ---@param cast Cast
  main = function(cast)
    if cast.card.kind == "relic" then duel.install(cast.player, cast.card) else cast.card.effect(cast.player, cast) end
  end,
  ---@param cast Cast
  cleanup = function(cast)
    table.remove(duel.room.public.stack)
    if cast.card.kind ~= "relic" or cast.cancelled or cast.interrupted then duel.discard(cast.player, cast.card) end
  end,
})

--- The cards in a player's hand that they can pay for.
---@param p Duelist
---@param responses boolean Whether to list the responses, or all the others.
---@return Card[]
function casting.affordable(p, responses)
  return lists.filter(p.private.hand, function(card)
    return card.cost <= p.shown.mana and (card.kind == "response") == responses
  end)
end

--- This depends only on what everyone can see.
---@param p Duelist
local function may_answer(p) return p.shown.hand > 0 and p.shown.mana >= duel.cheapest_response end

---@param p Duelist
---@param card Card
---@param aim { target: Card?, answers: Cast? }
function casting.cast(p, card, aim)
  duel.take_from_hand(p, card)
  p.shown.mana = p.shown.mana - card.cost
  table.insert(duel.room.public.stack, card)
  table.insert(duel.played, card)
  duel.room.public.played = duel.played
  local line = aim.target and "{who} casts {card} at {target}." or aim.answers and "{who} answers with {card}!" or "{who} casts {card}."
  local words = text(line, { who = p, card = card.name, target = aim.target and aim.target.name })
  duel.room:log(words)
  duel.room:send("cast")
  -- With no window the card never lies on the stack long enough to be seen.
  if not may_answer(p.foe) then duel.room:send("unopposed", { by = p.controller or p, card = card, words = words }) end
  events.run("cast", { player = p, card = card, target = aim.target, answers = aim.answers })
end

-- `hold` keeps the window open as long for a hand with no response as for one that passes.
events.on({
  before = "cast",
  ---@param cast Cast
  when = function(cast) return may_answer(cast.player.foe) end,
  ---@param cast Cast
  run = function(cast)
    local room, foe = duel.room, cast.player.foe
    local phase, choices, seconds = room.public.phase, casting.affordable(foe, true), room.options.response_time
    room.public.phase = text("{who} may answer {card}", { who = foe, card = cast.card.name })
    room.public.ends_at = room:now() + seconds
    -- Only they are told, as it shows what their hand lacks.
    foe.private.chance = text(#choices == 0 and "You cannot answer {card}" or "You may answer {card}", { card = cast.card.name })
    local _, responses = room:race({ foe }, {
      name = "respond", prompt = text("Answer {card}?", { card = cast.card.name }), choices = choices,
      labels = duel.names(choices), timeout = seconds, bot = function() return bot.respond(foe, choices, cast) end,
    }, { hold = seconds })
    room.public.phase, room.public.ends_at, foe.private.chance = phase, nil, nil
    if responses[foe] then casting.cast(foe, responses[foe], { answers = cast }) end
  end,
})

return casting
